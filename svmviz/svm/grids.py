"""Kernel sums at every point of a grid, where the kernel factors by axis."""

import math

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.kernels import UNFELT, Kernel, gaussian
from svmviz.svm.tiles import tiles

# e to this power, times any β, is within double precision.
MAX_RISE = 400.0


def gaussian_grid(gamma: float, vectors: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
    """The Gaussian factors by axis, so a whole grid is one matrix product. The axes must rise.

    A narrow one is summed for a few neighbours at a time, on the part of the grid that they reach.
    """
    grid, reach = np.zeros((len(ys), len(xs))), math.sqrt(UNFELT / (gamma or 1e-300))
    if not len(beta):
        return grid
    narrow = 16 * reach**2 < (xs[-1] - xs[0]) * (ys[-1] - ys[0])
    for block in tiles(vectors, 100 if narrow else 2048, np.random.default_rng(0)):
        near = vectors[block]
        columns, rows = (
            slice(*np.searchsorted(axis, (at.min() - reach, at.max() + reach)))
            for axis, at in zip((xs, ys), near.T, strict=True)
        )
        across = gaussian(np.square(xs[columns, None] - near[:, 0]), gamma)
        up = gaussian(np.square(ys[rows, None] - near[:, 1]), gamma)
        grid[rows, columns] += (up * beta[block]) @ across.T
    return grid


def sigmoid_grid(kernel: Kernel, vectors: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
    """tanh t = 1 − 2/(1 + e²ᵗ), and the exponential factors by axis. That is coarse near t = 0.

    A steep one would overflow, so each band of rows is taken from its own first row.
    """
    across = 2 * (kernel.gamma * np.outer(xs, vectors[:, 0]) + kernel.coef0)
    up = 2 * kernel.gamma * np.outer(ys, vectors[:, 1])
    grid, terms = np.empty((len(ys), len(xs))), np.empty(across.shape)
    step = np.abs(np.diff(up, axis=0)).max(initial=1e-9)
    band = int(min(MAX_RISE / step + 1, len(ys)))
    for first in range(0, len(ys), band):
        # What is clipped stays saturated all through the band.
        base = np.exp(np.clip(across + up[first], -MAX_RISE - UNFELT, MAX_RISE + UNFELT))
        falls = np.exp(up[first] - up[first : first + band])
        for row, fall in zip(grid[first : first + band], falls, strict=True):
            np.divide(1, np.add(base, fall, out=terms), out=terms).dot(fall * beta, out=row)
    return beta.sum() - 2 * grid
