"""A near-optimal α for a kernel of high rank, by pivoting on one batch of points after another.

Σβ = 0 is not imposed on the pivots, but met by moving b between batches. A whole batch is also
charged for (Σβ)², as in an augmented Lagrangian. A large one is solved tile by tile, and b then
takes a Newton step.
"""

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.svm.budget import Budget
from svmviz.svm.gram import KernelGram
from svmviz.svm.pivoting import BoxProblem
from svmviz.svm.problem import Problem
from svmviz.svm.tiles import tiles

CANDIDATES = 400
WHOLE_BATCH = 650
TILE = 350
# A proximal term, relative to the kernel's size. It steadies the pivots and biases nothing.
RIDGE = 1e-9
IDLE_SWEEPS = 6
FEW_CHANGES = 45


def swept(
    problem: Problem, gram: KernelGram, alpha: Floats, budget: Budget
) -> tuple[Floats, Floats]:
    """From any α, one whose roles are nearly all right, and its margins. Σαy is only near 0."""
    state = _State(problem, gram, alpha, budget)
    idle, least_worst, best_dual = 0, np.inf, -np.inf
    while idle < IDLE_SWEEPS and (worst := state.worst()) > max(1e-10, gram.noise(state.beta)):
        try:
            changes = state.sweep(tolerance=worst / 200)
        except np.linalg.LinAlgError:
            break
        # Once the roles are nearly settled the finish is quicker, if the free points fit in it.
        settled = worst < state.scale() * (3e-5 if changes else 1e-3) and changes <= FEW_CHANGES
        if settled and gram.can_factor(state.free):
            break
        # The ridge would hold back an α this large for many sweeps.
        if np.abs(state.beta).max() * state.ridge > 0.05:
            break
        dual = state.dual()
        progress = worst < least_worst / 1.5 or (changes and dual > best_dual * (1 + 1e-12))
        idle = 0 if progress else idle + 1
        least_worst, best_dual = min(worst, least_worst), max(dual, best_dual)
    return np.abs(state.beta), 1 - problem.y * state.excess


class _State:
    """β, and each point's `excess` y − f."""

    def __init__(self, problem: Problem, gram: KernelGram, alpha: Floats, budget: Budget) -> None:
        self._problem, self._gram, self._budget = problem, gram, budget
        self._random, self._size = np.random.default_rng(0), float(gram.diagonal.max())
        self.beta, self.ridge = alpha * problem.y, RIDGE * self._size
        residual = problem.y - gram.scores(self.beta)
        self.b = _likely_b(problem, residual, self.free)
        self.excess = residual - self.b

    @property
    def free(self) -> Bools:
        return self._problem.free(np.abs(self.beta))

    def _pull(self) -> Floats:
        """How far each point breaks its KKT condition; below zero, how far it is from that."""
        rising = self.beta == self._problem.beta_bounds[0]
        return np.where(self.free, np.abs(self.excess), np.where(rising, 1, -1) * self.excess)

    def worst(self) -> float:
        imbalance = abs(self.beta.sum()) / max(self.free.sum(), 1)
        return float(max(self._pull().max(), imbalance))

    def scale(self) -> float:
        """At a small C all of f can lie close to one margin."""
        return min(1.0, float(np.ptp(self._problem.y - self.excess)))

    def dual(self) -> float:
        return float(self.beta @ (self._problem.y + self.excess - self.b)) / 2

    def sweep(self, tolerance: float) -> int:
        """Improve β on one batch, and then b. Returns the number of roles changed."""
        batch, beta = self._batch(), self.beta.copy()
        if len(batch) <= WHOLE_BATCH:
            charge = self._size / min(1.0, float(self._problem.C.max()))
            excess = self.excess[batch] - charge * beta.sum()
            box = self._solved(batch, beta, excess, tolerance, charge)
            changes, rise = box.changes, charge * beta.sum()
        else:
            changes, give, moved = 0, np.zeros(len(beta)), self._gram.running_sum()
            for tile in tiles(self._problem.X[batch], TILE, self._random):
                rows = batch[np.sort(tile)]
                box = self._solved(rows, beta, self.excess[rows] - moved.at(rows), tolerance, 0.0)
                moved.add(rows, beta[rows] - self.beta[rows])
                changes, give[rows] = changes + box.changes, box.give()
            rise = beta.sum() / max(give.sum(), 1 / self._size)
            if not changes:
                beta = np.clip(beta - rise * give, *self._problem.beta_bounds)
        if not np.isfinite(beta).all():
            raise np.linalg.LinAlgError("Rounding errors swamped the pivots.")
        self.beta, self.b = beta, self.b + float(rise)
        self.excess = self._problem.y - self._gram.scores(beta) - self.b
        return changes

    def _solved(
        self, rows: Ints, beta: Floats, excess: Floats, tolerance: float, charge: float
    ) -> BoxProblem:
        """Solve for these rows of `beta`, in place."""
        self._budget.check()
        low, high = self._problem.beta_bounds
        matrix = self._gram.square(rows)
        matrix += charge
        matrix.flat[:: len(rows) + 1] += self.ridge
        box = BoxProblem(matrix, beta[rows], low[rows], high[rows], excess)
        beta[rows] = box.solve(tolerance)
        return box

    def _batch(self) -> Ints:
        """The free points, a sample of the violators, and the points nearest to being violators.

        The very worst violators are all neighbours, and one of them would do the work of all.
        """
        pull, free = self._pull(), self.free
        violators, others = np.flatnonzero((pull > 0) & ~free), np.flatnonzero((pull <= 0) & ~free)
        room = CANDIDATES + int(free.sum()) // 2
        near = others[_least(-pull[others], min(len(violators) + 8, room // 3))]
        lots = self._random.exponential(size=len(violators)) / np.sqrt(pull[violators])
        drawn = violators[_least(lots, room - len(near))]
        return np.concatenate([np.flatnonzero(free), drawn, near])


def _likely_b(problem: Problem, residual: Floats, free: Bools) -> float:
    """What the free points ask for, or else the b of least hinge loss if all C were equal."""
    if free.any():
        return float(np.median(residual[free]))
    middle = np.count_nonzero(problem.y < 0) - np.array([1, 0])
    return float(np.partition(residual, middle)[middle].mean())


def _least(values: Floats, count: int) -> Ints:
    return np.argpartition(values, count)[:count] if count < len(values) else np.arange(len(values))
