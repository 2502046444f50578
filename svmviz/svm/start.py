"""Where a cold solve begins: a quick approximate solution, by the method that suits it."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.aggregation import IN_DOUBT, approximate_optimum
from svmviz.svm.budget import Budget
from svmviz.svm.certificate import middle_offset
from svmviz.svm.feasible import balanced, pooled, rounded, snapped
from svmviz.svm.features import narrowed
from svmviz.svm.finish import finish
from svmviz.svm.gram import Gram, KernelGram
from svmviz.svm.problem import Problem
from svmviz.svm.sketch import sketched_alpha
from svmviz.svm.smo import smo_steps
from svmviz.svm.sweeps import swept
from svmviz.svm.working_set import WORKING_SET

# With fewer support vectors than this, pivoting alone finds them sooner.
WORTH_SKETCHING = 200
SMALL_RANK = 40


@dataclass(frozen=True)
class Start:
    """A feasible α, and each point's distance |yf − 1| from the margin (−1 if it just moved)."""

    alpha: Floats
    distance: Floats


def row_keys(rows: Floats) -> Floats:
    """One number for each row, which another row has only if it is a copy or by a rare chance."""
    return (rows * np.log(np.arange(2, rows.shape[1] + 2) + np.pi)).sum(axis=1)


def cold_start(problem: Problem, gram: Gram, convex: bool, budget: Budget) -> Start:
    n = len(problem.y)
    if not convex:
        return _smo_start(problem, gram, budget)
    if n <= WORKING_SET:
        return Start(np.zeros(n), np.zeros(n))
    if isinstance(gram, KernelGram):
        return _kernel_start(problem, gram, budget)
    if problem.hard:
        # No α is held at an upper bound, so the active set is small and quick to grow.
        found = finish(problem, gram, np.zeros(n), budget)
        return _from_scores(problem, found.alpha, found.scores)
    alpha, margins = approximate_optimum(narrowed(gram.features), problem.y, problem.C, budget)
    return _from_margins(problem, snapped(alpha, problem.C, margins), margins)


def _kernel_start(problem: Problem, gram: KernelGram, budget: Budget) -> Start:
    """Some cheap way finds most of the points at α = C, and pivoting settles the rest."""
    (n, dimensions), keys = problem.X.shape, row_keys(np.column_stack([problem.X, problem.y]))
    if len(np.unique(keys)) < 0.8 * n and (start := _merged_start(problem, keys, budget)):
        return start
    alpha = np.zeros(n)
    if problem.hard:
        return swept_start(problem, gram, alpha, budget)
    C = max(float(problem.C.max()), 1)
    # Where f lies level with the margin only exact features will do, and so few are cheap.
    if (features := gram.low_rank(1e-5 / C, max_rank=SMALL_RANK)) is not None:
        return _low_rank_start(problem, features, budget, IN_DOUBT)
    support = _expected_support(problem, gram)
    # Low-rank features cost about rank³, and pivoting goes by the number of support vectors.
    sketchable = (problem.kernel.name, dimensions) == ("rbf", 2) and support > WORTH_SKETCHING
    max_rank = int((13 if sketchable and C < 10 else 20) * support ** (1 / 3))
    features = gram.low_rank(3e-3 / C, max_rank)
    if features is not None:
        alpha = _low_rank_start(problem, features, budget, 5 * IN_DOUBT).alpha
    elif sketchable:
        alpha = sketched_alpha(problem, budget)
    elif dimensions > 10:
        # With many features the matrix is well conditioned, and SMO's small steps go far.
        start = _smo_start(problem, gram, budget)
        if gram.can_factor(problem.free(start.alpha)):
            return start
        alpha = start.alpha
    return swept_start(problem, gram, alpha, budget)


def _low_rank_start(problem: Problem, features: Floats, budget: Budget, in_doubt: int) -> Start:
    alpha, margins = approximate_optimum(features, problem.y, problem.C, budget, in_doubt)
    alpha = rounded(snapped(alpha, problem.C, margins), problem.C, keep=features.shape[1] + 1)
    return _from_margins(problem, alpha, margins)


def _merged_start(problem: Problem, keys: Floats, budget: Budget) -> Start | None:
    """Copies of a point act as one, with their C added up. Rounded measurements have many."""
    _, first, group, sizes = np.unique(keys, True, True, True)
    X, y, C = problem.X[first], problem.y[first], problem.C[first] * sizes
    if not (np.array_equal(X[group], problem.X) and np.array_equal(y[group], problem.y)):
        return None
    merged = Problem(X, y, C, problem.kernel)
    gram = KernelGram(merged, budget)
    found = finish(merged, gram, cold_start(merged, gram, True, budget).alpha, budget)
    shared = np.where((found.alpha == C)[group], problem.C, (found.alpha / sizes)[group])
    return _from_scores(problem, pooled(shared, problem), found.scores[group])


def swept_start(problem: Problem, gram: KernelGram, alpha: Floats, budget: Budget) -> Start:
    return _from_margins(problem, *swept(problem, gram, alpha, budget))


def _expected_support(problem: Problem, gram: KernelGram) -> float:
    n = len(problem.y)
    rows = np.random.default_rng(0).permutation(n)[:200]
    likeness = gram.square(rows) - gram.diagonal[rows] / 2
    np.fill_diagonal(likeness, -np.inf)
    # Support vectors are where neighbours disagree, or wherever a small C needs many.
    mixed = np.mean(problem.y[rows] != problem.y[rows[likeness.argmax(axis=1)]])
    return float(min(1.5 * mixed * n + 50 / problem.C.min(), n))


def _from_margins(problem: Problem, alpha: Floats, margins: Floats) -> Start:
    distance = np.abs(margins - 1)
    return Start(balanced(alpha, problem.y, problem.C, distance), distance)


def _from_scores(problem: Problem, alpha: Floats, scores: Floats) -> Start:
    offset = middle_offset(problem, alpha * problem.y, scores)
    return Start(alpha, np.abs(problem.y * (scores + offset) - 1))


def _smo_start(problem: Problem, gram: Gram, budget: Budget) -> Start:
    beta, residual = np.zeros(len(problem.y)), problem.y
    for step in islice(smo_steps(problem, gram), 3 * len(beta) + 1000):
        budget.check()
        beta, residual = step.beta, step.residual
        if problem.hard and step.length * np.abs(gram.diagonal).max() > 1e11:
            break
    return _from_scores(problem, np.abs(beta), problem.y - residual)
