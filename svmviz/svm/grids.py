"""Kernel sums at every point of a grid, where the kernel factors by axis."""

import math

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.kernels import UNFELT, Kernel, gaussian
from svmviz.svm.sums import kernel_sum
from svmviz.svm.tiles import tiles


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
    """tanh t = 1 − 2/(1 + e²ᵗ), and the exponential factors by axis unless it would overflow."""
    across = 2 * (kernel.gamma * np.outer(xs, vectors[:, 0]) + kernel.coef0)
    up = 2 * kernel.gamma * np.outer(ys, vectors[:, 1])
    if not 1 < max(np.abs(across).max(initial=0), np.abs(up).max(initial=0)) < 640:
        points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        return kernel_sum(kernel, vectors, beta, points).reshape(len(ys), len(xs))
    grid, terms = np.empty((len(ys), len(xs))), np.empty(across.shape)
    np.exp(across, out=across)
    for row, fall in zip(grid, np.exp(-up), strict=True):
        np.divide(1, np.add(across, fall, out=terms), out=terms).dot(fall * beta, out=row)
    return beta.sum() - 2 * grid
