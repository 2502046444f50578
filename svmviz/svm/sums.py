"""Σ βⱼ K(zⱼ, x) at many points x, to rounding error, without ever holding the kernel matrix."""

import math

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.chebyshev import interpolation, nodes_for_gaussian
from svmviz.svm.kernels import PRODUCTS_PER_VALUE, UNFELT, Kernel, gaussian
from svmviz.svm.lattice import Lattice, LatticeSum
from svmviz.svm.polar import PolarSum
from svmviz.svm.tiles import tiles

BLOCK_ENTRIES = 2**17
MAX_CHEBYSHEV_NODES = 3600
# In kernel values, for each point of a sparse set.
LATTICE_COST = 500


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
        return _plain_sum(kernel, vectors, beta, points).reshape(len(ys), len(xs))
    grid, terms = np.empty((len(ys), len(xs))), np.empty(across.shape)
    np.exp(across, out=across)
    for row, fall in zip(grid, np.exp(-up), strict=True):
        np.divide(1, np.add(across, fall, out=terms), out=terms).dot(fall * beta, out=row)
    return beta.sum() - 2 * grid


class GaussianSum:
    """In two dimensions, a sum of Gaussians follows from its values on a Chebyshev grid."""

    def __init__(self, gamma: float, points: Floats, vectors: Floats, nodes: list[int]) -> None:
        self._gamma, self.worth = gamma, math.prod(nodes) / PRODUCTS_PER_VALUE
        self._across, self._up = map(interpolation, points.T, nodes)
        self._vectors = vectors

    def __call__(self, rows: Ints, beta: Floats) -> Floats:
        across, up = self._across, self._up
        centred = self._vectors[rows] - (across.centre, up.centre)
        values = gaussian_grid(self._gamma, centred, beta, across.nodes, up.nodes)
        series = up.to_series @ values @ across.to_series.T
        return np.einsum("ij,ij->j", series @ across.basis.T, up.basis.T)


# Each is quicker than a plain sum of more than `worth` terms.
FastSum = GaussianSum | LatticeSum | PolarSum


def fast_sum(kernel: Kernel, points: Floats, vectors: Floats, terms: int) -> FastSum | None:
    """A quicker way to sum `terms` of the `vectors` at these points, if there is one."""
    plain, sites = len(points) * terms, len(points) + terms
    if points.shape[1] != 2 or plain < 50_000:
        return None
    if kernel.name == "rbf":
        nodes = [nodes_for_gaussian(kernel.gamma, float(np.ptp(axis))) for axis in points.T]
        cost = (math.prod(nodes) / PRODUCTS_PER_VALUE + sum(nodes)) * sites
        if math.prod(nodes) <= MAX_CHEBYSHEV_NODES:
            return GaussianSum(kernel.gamma, points, vectors, nodes) if cost <= plain else None
        lattice = Lattice(kernel.gamma, np.vstack([points, vectors]))
        if lattice.fits and LATTICE_COST * sites <= plain:
            return LatticeSum(lattice, points, vectors)
    if kernel.name == "sigmoid":
        far, reach = (float(np.hypot(*each.T).max()) for each in (points, vectors))
        # tanh has poles at ±iπ/2, which set how fast its series converge.
        clearance = math.pi / 2 / max(kernel.gamma * far * reach, 1e-3)
        rings, modes = (int(36 / math.asinh(k * clearance)) + 2 for k in (2, 1))
        cost = 2 * rings**2 * modes + (2 * rings / PRODUCTS_PER_VALUE + 1) * modes * sites
        if modes <= 240 and cost <= plain:
            return PolarSum(kernel, points, vectors, rings, modes)
    return None
