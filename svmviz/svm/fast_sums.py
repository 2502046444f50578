"""Kernel sums that do not go term by term, and the choice among them."""

import math
from dataclasses import replace

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.chebyshev import interpolation, nodes_for_gaussian, nodes_for_pole
from svmviz.svm.features import exact_features, has_exact_features, monomial_signs
from svmviz.svm.grids import gaussian_grid
from svmviz.svm.kernels import PRODUCTS_PER_VALUE, Kernel
from svmviz.svm.lattice import Lattice, LatticeSum
from svmviz.svm.polar import PolarSum

# Up to this many, a Chebyshev grid is quicker than the lattice.
FEW_NODES = 3600
# In kernel values, for each point of a sparse set.
LATTICE_COST = 500
# Pairs of cos mθ and sin mθ held at once: 256 MB.
MAX_WAVES = 2**24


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


class MonomialSum:
    """A polynomial with a negative coef0 has no real features, but it has their products."""

    worth = 0

    def __init__(self, mirrored: Kernel, points: Floats, vectors: Floats) -> None:
        self._points = exact_features(mirrored, points)
        self._vectors = self._points if vectors is points else exact_features(mirrored, vectors)
        self._signs = monomial_signs(mirrored.degree, points.shape[1])

    def __call__(self, rows: Ints, beta: Floats) -> Floats:
        return self._points @ (beta @ self._vectors[rows] * self._signs)


# Each is quicker than a plain sum of more than `worth` terms.
FastSum = GaussianSum | LatticeSum | MonomialSum | PolarSum


def fast_sum(kernel: Kernel, points: Floats, vectors: Floats, terms: int) -> FastSum | None:
    """A quicker way to sum `terms` of the `vectors` at these points, if there is one."""
    plain, sites = len(points) * terms, len(points) + terms
    if plain < 50_000:
        return None
    if kernel.name == "poly" and kernel.coef0 < 0:
        return _monomial_sum(kernel, points, vectors)
    if points.shape[1] > 2:
        return None
    if points.shape[1] == 1:
        flat, others = (np.pad(each, ((0, 0), (0, 1))) for each in (points, vectors))
        return fast_sum(kernel, flat, flat if vectors is points else others, terms)
    if kernel.name == "rbf":
        nodes = [nodes_for_gaussian(kernel.gamma, float(np.ptp(axis))) for axis in points.T]
        cost = (math.prod(nodes) / PRODUCTS_PER_VALUE + sum(nodes)) * sites
        if math.prod(nodes) > FEW_NODES and LATTICE_COST * sites <= plain:
            lattice = Lattice(kernel.gamma, np.vstack([points, vectors]))
            if lattice.fits:
                return LatticeSum(lattice, points, vectors)
        if max(nodes) <= 320 and cost <= plain:
            return GaussianSum(kernel.gamma, points, vectors, nodes)
    if kernel.name == "sigmoid":
        far, reach = (float(np.hypot(*each.T).max()) for each in (points, vectors))
        # tanh has poles at ±iπ/2, which set how fast its series converge.
        pole = complex(abs(kernel.coef0), math.pi / 2) / max(kernel.gamma * far * reach, 1e-3)
        rings, modes = nodes_for_pole(2 * pole - 1), nodes_for_pole(pole)
        cost = 2 * rings**2 * modes + (2 * rings / PRODUCTS_PER_VALUE + 1) * modes * sites
        if modes * (sites + rings**2) <= MAX_WAVES and cost <= plain:
            return PolarSum(kernel, points, vectors, rings, modes)
    return None


def _monomial_sum(kernel: Kernel, points: Floats, vectors: Floats) -> MonomialSum | None:
    """None if the monomials are too many, or far larger than the kernel values they add up to."""
    mirrored = replace(kernel, coef0=-kernel.coef0)
    if not has_exact_features(mirrored, points.shape[1]):
        return None
    farthest = vectors[[np.square(vectors).sum(axis=1).argmax()]]
    terms, values = (np.abs(each(farthest, points)).max() for each in (mirrored, kernel))
    return MonomialSum(mirrored, points, vectors) if terms <= 100 * values else None
