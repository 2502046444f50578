"""What a linear SVM's solution fixes, and what it leaves free."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linprog

from svmviz.arrays import Floats
from svmviz.svm.errors import PrecisionError
from svmviz.svm.problem import Role, Solution

ROUNDING = 1e-9


def facing_edges(X: Floats, y: Floats, angles: Floats) -> tuple[Floats, Floats]:
    """Along each direction, where the negative points end and the positive points begin.

    The second minus the first is the widest empty band at right angles to that direction.
    """
    along = X @ np.array([np.cos(angles), np.sin(angles)])
    return along[y < 0].max(axis=0), along[y > 0].min(axis=0)


def separating_turns(X: Floats, y: Floats, best: float) -> Floats:
    """How far the best direction can turn each way, in radians, with a band still fitting."""
    fits, step = np.zeros(2), np.array([-np.pi, np.pi]) / 4
    for _ in range(32):
        below, above = facing_edges(X, y, best + fits + step)
        fits, step = fits + step * (above > below), step / 2
    return fits


@dataclass(frozen=True, eq=False)
class AlphaSegment:
    """Two optimal α at opposite edges of the optimal set. All between them are optimal too.

    `whole` says that there are no others.
    """

    start: Floats
    end: Floats
    whole: bool

    def at(self, share: float) -> Floats:
        # In this form an α that is C at both ends stays exactly C.
        return self.start + share * (self.end - self.start)


def alpha_segment(solution: Solution) -> AlphaSegment | None:
    """Other optimal α for a linear solution, or None if its α is the only one.

    Off the margin the KKT conditions pin α to 0 or C. On it, α may change in any way that keeps
    Σαy·x and Σαy, and stays within its bounds.
    """
    problem, alpha = solution.problem, solution.alpha
    rows = np.flatnonzero(solution.roles == Role.ON_MARGIN)
    if len(rows) < 2:
        return None
    X = problem.X[rows] - problem.X[rows].mean(axis=0)
    kept = np.vstack([X.T / (np.abs(X).max() or 1.0), np.ones(len(rows))]) * problem.y[rows]
    _, sizes, directions = np.linalg.svd(kept, full_matrices=False)
    kept = directions[sizes > ROUNDING * sizes[0]]
    if len(kept) == len(rows):
        return None

    unit = alpha.max()
    bounds = np.column_stack([-alpha[rows], problem.C[rows] - alpha[rows]]) / unit
    # A random cost is constant on the set only if the set is one point.
    cost = np.random.default_rng(0).standard_normal(len(rows))
    ends = []
    for sign in (1, -1):
        found = linprog(sign * cost, A_eq=kept, b_eq=np.zeros(len(kept)), bounds=bounds)
        if not found.success:
            raise PrecisionError("Double precision cannot tell whether α is unique here.")
        end = alpha.copy()
        end[rows] += unit * found.x
        ends.append(np.where(end < ROUNDING * unit, 0, np.minimum(end, problem.C)))
    change = ends[1] - ends[0]
    moved = np.flatnonzero(np.abs(change) > 1e-7 * unit)
    if not len(moved):
        return None
    start, end = ends if change[moved[0]] > 0 else ends[::-1]
    return AlphaSegment(start, end, whole=len(rows) - len(kept) == 1)


def objective_by_offset(solution: Solution, shifts: Floats) -> Floats:
    """The soft margin's objective with w kept and each of `shifts` added to b."""
    problem = solution.problem
    slack = np.maximum(1 - solution.margins - np.outer(shifts, problem.y), 0)
    return solution.w_norm_squared / 2 + slack @ problem.C
