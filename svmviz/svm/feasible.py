"""Turning an approximate α into one that keeps 0 ≤ α ≤ C and Σαy = 0 exactly."""

import numpy as np

from svmviz.arrays import Floats


def snapped(alpha: Floats, C: Floats, margins: Floats) -> Floats:
    """Put each α on its bound if it is nearer to that than its point is to the margin.

    At the optimum one of the two distances is zero, so this needs no fixed threshold.
    """
    alpha = np.clip(alpha, 0, C)
    size = alpha.max()
    alpha[alpha < size * np.minimum(margins - 1, 1e-2)] = 0
    return np.where(C - alpha < size * np.minimum(1 - margins, 1e-2), C, alpha)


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
