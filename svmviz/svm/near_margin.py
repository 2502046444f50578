"""New roles for the points near the last margin, by the interior-point method.

Where the free points' matrix is nearly singular, a small change of γ or C moves f a little and α
a long way. The finish would take a hundred steps to follow it, and this takes about ten.
"""

from itertools import islice

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.budget import Budget
from svmviz.svm.features import low_rank_features
from svmviz.svm.gram import KernelGram
from svmviz.svm.interior_point import Resumption, interior_iterates
from svmviz.svm.problem import Problem

# The finish is quick on a small set, and the steps cost the cube of the number of free points.
MIN_POINTS = 300
MAX_FREE = 160
MAX_RANK = 3 * MAX_FREE
MAX_STEPS = 30
# How far inside its box each α begins, and the share of the first gap at which roles are plain.
FIRST_ROOM = 0.3
LAST_GAP = 1e-6


def is_upset(problem: Problem, gram: KernelGram, alpha: Floats) -> bool:
    """Whether many of the free points would leave their box if no role changed."""
    free, beta = np.flatnonzero(problem.free(alpha)), alpha * problem.y
    if problem.hard or len(alpha) < MIN_POINTS or not 4 < len(free) <= MAX_FREE:
        return False
    residual = (problem.y - gram.scores(beta))[free]
    step = gram.block(free).newton(np.ones(len(free), bool), residual - residual.mean(), 0.0)
    moved = alpha[free] + problem.y[free] * step
    return int(np.count_nonzero((moved < 0) | (moved > problem.C[free]))) > 3 + len(free) / 10


def resettled(
    problem: Problem, gram: KernelGram, alpha: Floats, distance: Floats, budget: Budget
) -> Floats:
    """A better α, or the same one if the steps lead nowhere. Σαy is only near 0."""
    count = min(int(30 + 1.7 * problem.free(alpha).sum() + len(alpha) / 7), len(alpha))
    rows = np.argpartition(distance, count - 1)[:count]
    y, C, held = problem.y[rows], problem.C[rows], alpha[rows]
    # The usual distance from the margin, and the largest α, scale the two halves of a pair.
    near, size = np.maximum(distance[rows], 1e-300), np.minimum(C, alpha.max())
    usual = max(float(np.median(near)), 1e-12)
    tolerance = max(1e-4 * usual / alpha.max(), 1e-14 * gram.diagonal.max())
    features = low_rank_features(problem.kernel, problem.X[rows], tolerance, MAX_RANK, budget)
    if features is None:
        return alpha
    residual = y - gram.scores(alpha * problem.y)[rows]
    room = FIRST_ROOM * size * np.minimum(usual / near, 1)
    shortfall, product = y * (residual - np.median(residual)), FIRST_ROOM * usual * size
    start = Resumption(held, shortfall, np.clip(held, room, C - room), product)
    for found in islice(interior_iterates(features, y, C, 0.0, start), MAX_STEPS):
        budget.check()
        if found.gap * found.alpha.sum() < LAST_GAP * product.sum():
            surplus = (y * (features @ found.w + found.b) - shortfall) * size / usual
            alpha = alpha.copy()
            at_bound = [found.alpha < surplus, C - found.alpha < -surplus]
            alpha[rows] = np.select(at_bound, [0, C], found.alpha)
            break
    return alpha
