"""Σ βⱼ K(zⱼ, x) at many points x, to rounding error, without ever holding the kernel matrix."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.kernels import UNFELT, Kernel
from svmviz.svm.tiles import tiles

BLOCK_ENTRIES = 2**17


def kernel_sum(kernel: Kernel, vectors: Floats, beta: Floats, points: Floats) -> Floats:
    """Term by term, leaving out those of a narrow Gaussian that are too far away to count."""
    if len(points) * len(beta) < 4 * BLOCK_ENTRIES or not is_narrow(kernel, vectors):
        return _plain_sum(kernel, vectors, beta, points)
    total, coordinates = np.empty(len(points)), np.ascontiguousarray(vectors.T)
    for rows in tiles(points, 200, np.random.default_rng(0)):
        tile = points[rows]
        nearest = np.clip(coordinates, tile.min(axis=0)[:, None], tile.max(axis=0)[:, None])
        felt = np.square(nearest - coordinates).sum(axis=0) < UNFELT / kernel.gamma
        total[rows] = _plain_sum(kernel, vectors[felt], beta[felt], tile)
    return total


def is_narrow(kernel: Kernel, points: Floats) -> bool:
    """Whether each of these points is out of the kernel's reach of most others."""
    # With more features a tile's bounding box shuts out too little.
    boxable = kernel.name == "rbf" and points.shape[1] <= 3
    return boxable and kernel.gamma * points.var(axis=0).max() > UNFELT / 2


def _plain_sum(kernel: Kernel, vectors: Floats, beta: Floats, points: Floats) -> Floats:
    total = np.zeros(len(points))
    if len(beta):
        rows = max(64, BLOCK_ENTRIES // len(beta))
        for start in range(0, len(points), rows):
            total[start : start + rows] = kernel(points[start : start + rows], vectors) @ beta
    return total
