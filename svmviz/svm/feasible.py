"""Turning an approximate α into one that keeps 0 ≤ α ≤ C and Σαy = 0 exactly."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.problem import Problem


def snapped(alpha: Floats, C: Floats, margins: Floats) -> Floats:
    """Put each α on its bound if it is nearer to that than its point is to the margin.

    At the optimum one of the two distances is zero, so this needs no fixed threshold.
    """
    alpha = np.clip(alpha, 0, C)
    size = alpha.max()
    alpha[alpha < size * np.minimum(margins - 1, 1e-2)] = 0
    return np.where(C - alpha < size * np.minimum(1 - margins, 1e-2), C, alpha)


def rounded(alpha: Floats, C: Floats, keep: int) -> Floats:
    """Put every α on its nearer bound, but for the `keep` that are farthest from one."""
    nearer = np.where(alpha > C / 2, C, 0.0)
    kept = np.argsort(-np.abs(alpha - nearer))[:keep]
    nearer[kept] = alpha[kept]
    return nearer


def pooled(alpha: Floats, problem: Problem) -> Floats:
    """Copies of a point can share α in any way. Give it to as few as will hold it, as SVC does."""
    free = np.flatnonzero(problem.free(alpha))
    keys = np.column_stack([problem.X[free], problem.y[free]])
    order = np.lexsort(keys.T)
    first = np.append(True, np.diff(keys[order], axis=0).any(axis=1))
    if first.all():
        return alpha
    rows, group = free[order], np.cumsum(first) - 1
    total = np.bincount(group, alpha[rows])[group]
    ahead = np.arange(len(rows)) - np.flatnonzero(first)[group]
    room = np.minimum(problem.C[rows], total)
    alpha = alpha.copy()
    alpha[rows] = np.clip(total - ahead * room, 0, room)
    return alpha


def without_dust(alpha: Floats, problem: Problem) -> Floats:
    """Put on its bound each α that only rounding keeps off it."""
    dust = 1e-9 * alpha.max()
    tidied = np.where(alpha < dust, 0, np.where(problem.C - alpha < dust, problem.C, alpha))
    if np.array_equal(tidied, alpha):
        return alpha
    return balanced(tidied, problem.y, problem.C, np.zeros(len(alpha)))


def balanced(alpha: Floats, y: Floats, C: Floats, distance: Floats) -> Floats:
    """Restore Σαy = 0, with the free points if they can, then those nearest the margin."""
    alpha = alpha.copy()
    excess = float(alpha @ y)
    rounding = 1e-15 * float(alpha.sum())
    direction = -np.sign(excess) * y
    room = np.where(direction < 0, alpha, np.minimum(C - alpha, alpha.max()))
    free = (alpha > 0) & (alpha < C)
    free_room = float(room[free].sum())
    if free_room > abs(excess):
        alpha[free] += direction[free] * room[free] * (abs(excess) / free_room)
    elif abs(excess) > rounding:
        order = np.argsort(np.where(free, -1, distance), kind="stable")
        still_needed = abs(excess) - (np.cumsum(room[order]) - room[order])
        still_needed[still_needed <= rounding] = 0
        alpha[order] += direction[order] * np.minimum(still_needed, room[order])
    return np.clip(alpha, 0, C)
