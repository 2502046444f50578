"""A near-optimal α for many points, from small interior-point solves on groups of them.

A group whose points all lie on one side of the margin acts exactly like one point at its mean,
with their C added up. So: solve for the groups, split those that straddle the margin, repeat.
"""

import numpy as np
from scipy.sparse import csc_array

from svmviz.arrays import Floats, Ints
from svmviz.svm.budget import Budget
from svmviz.svm.interior_point import interior_iterates
from svmviz.svm.smoothing import smoothed_optimum

# Up to this many points are solved without grouping.
DIRECT_POINTS = 1200
MAX_ROUNDS = 14
# So few points in doubt are quicker left to the finish.
IN_DOUBT = 20
# These only find the groups that matter, which takes little accuracy.
ROUGH_ROUNDS = 4


def approximate_optimum(
    features: Floats, y: Floats, C: Floats, budget: Budget, in_doubt: int = IN_DOUBT
) -> tuple[Floats, Floats]:
    """α and the margins y·f, for a soft margin. The roles of a few points are left `in_doubt`."""
    n, rank = features.shape
    if n <= max(DIRECT_POINTS, 4 * rank):
        alpha, w, b = _interior_optimum(features, y, C, 1e-14, budget)
        return alpha, y * (features @ w + b)
    if smoothed := smoothed_optimum(features, y, C, budget):
        return smoothed

    features = np.ascontiguousarray(features)
    groups, alone = _first_groups(features, y), np.zeros(n, bool)
    for done in range(MAX_ROUNDS):
        sizes = np.bincount(groups)
        groups, sizes = (np.cumsum(sizes > 0) - 1)[groups], sizes[sizes > 0]
        summed_C = np.bincount(groups, C).astype(float)
        shares = C / summed_C[groups]
        means = csc_array((shares, groups, np.arange(n + 1))) @ features
        rough = done < ROUGH_ROUNDS
        tolerance = 1e-2 if rough else 1e-14
        shared, w, b = _interior_optimum(
            means, np.sign(np.bincount(groups, y)), summed_C, tolerance, budget
        )
        alpha, margins = shared[groups] * shares, y * (features @ w + b)
        misplaced = np.where(margins < 1, C - alpha, alpha) > 1e-3 * alpha.max()
        doubtful = misplaced & (sizes[groups] > 1) & (np.abs(margins - 1) > 1e-13)
        if not rough and np.count_nonzero(doubtful) <= in_doubt:
            break
        nearest = min(30 + rank // 4, n // 4)
        alone[np.argpartition(np.abs(margins - 1), nearest)[:nearest]] = True
        groups = 2 * groups + (margins < 1)
        groups[alone] = 2 * len(sizes) + np.arange(np.count_nonzero(alone))
    return alpha, margins


def _first_groups(features: Floats, y: Floats) -> Ints:
    """Neighbours of one class: the cells that a few random hyperplanes cut."""
    random = np.random.default_rng(0)
    cuts = 7 if features.shape[1] > 10 else 5
    heights = features @ random.normal(size=(features.shape[1], cuts))
    sides = heights > heights[random.integers(len(y), size=cuts), np.arange(cuts)]
    return 2 * (sides @ 2 ** np.arange(cuts)) + (y > 0)


def _interior_optimum(
    features: Floats, y: Floats, C: Floats, tolerance: float, budget: Budget
) -> tuple[Floats, Floats, float]:
    """Stops at `tolerance`, or sooner once it is plain which points are free."""
    for iterate in interior_iterates(features, y, C, tolerance=tolerance):
        budget.check()
        if iterate.gap < 1e-7:
            room = np.minimum(iterate.alpha, C - iterate.alpha)
            if np.count_nonzero(room > 1e-4 * np.minimum(C, iterate.alpha.max())) <= len(iterate.w):
                break
    return iterate.alpha, iterate.w, iterate.b
