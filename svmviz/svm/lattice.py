"""Sums of narrow Gaussians in two dimensions, by way of a regular lattice.

exp(−γ‖x − z‖²) is (4γ/π) ∫ exp(−2γ‖x − u‖²) exp(−2γ‖u − z‖²) du, and the trapezoid rule gives
that integral to rounding error. So each term is spread on the nodes u around it, and each point
reads the nodes around itself, at a cost that does not grow with the number of its neighbours.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.kernels import gaussian

# In units of 1/√γ. Both the rule's error and what lies over REACH nodes away are below e⁻³⁶.
SPACING = 0.25
REACH = 17
MAX_NODES = 2**22
# With fewer points to a cell, the loop over cells costs more than its products.
POINTS_PER_CELL = 60
MAX_CELL = 64


class Lattice:
    """Nodes around all of `points`. Their places are exact, so no digits are lost on the way."""

    def __init__(self, gamma: float, points: Floats) -> None:
        fraction, exponent = math.frexp(SPACING / math.sqrt(gamma))
        self.gamma, self.spacing = gamma, math.ldexp(math.floor(256 * fraction), exponent - 8)
        low, high = (np.floor(end / self.spacing) for end in (points.min(0), points.max(0)))
        self.first, self.shape = low - REACH, high - low + 2 * REACH + MAX_CELL + 1

    @property
    def fits(self) -> bool:
        return bool(self.shape.prod() <= MAX_NODES and np.abs(self.first).max() < 2**44)


class LatticeSum:
    worth = 70

    def __init__(self, lattice: Lattice, points: Floats, vectors: Floats) -> None:
        self._points = _Footprints(lattice, points)
        self._vectors = self._points if vectors is points else _Footprints(lattice, vectors)

    def __call__(self, rows: Ints, beta: Floats) -> Floats:
        total = self.total()
        total.add(rows, beta)
        return total.at(None)

    def total(self) -> "LatticeTotal":
        return LatticeTotal(self._points, self._vectors)


class LatticeTotal:
    """A sum that can be read while its terms are still being added."""

    def __init__(self, points: "_Footprints", vectors: "_Footprints") -> None:
        self._points, self._vectors, self._grid = points, vectors, np.zeros(points.shape)

    def add(self, rows: Ints, beta: Floats) -> None:
        self._vectors.spread(self._grid, rows[beta != 0], beta[beta != 0])

    def at(self, rows: Ints | None) -> Floats:
        """At these rows of the points, or at all."""
        return self._points.read(self._grid, rows)


class _Footprints:
    """Each point's Gaussian along each axis. The points of one cell share a window of nodes."""

    def __init__(self, lattice: Lattice, points: Floats) -> None:
        self.shape = tuple(lattice.shape.astype(int))
        nodes = (np.floor(points / lattice.spacing) - lattice.first - REACH).astype(np.intp)
        for cell in (8, 16, 32, MAX_CELL):
            corners = nodes // cell * cell
            keys = corners[:, 0] * self.shape[1] + corners[:, 1]
            if len(np.unique(keys)) * POINTS_PER_CELL <= len(points):
                break
        order = np.argsort(keys)
        self._keys, self._places, self._width = keys[order], np.argsort(order), cell + 2 * REACH
        offsets = (corners[order] + lattice.first) * lattice.spacing - points[order]
        distances = offsets.T.copy()[:, :, None] + lattice.spacing * np.arange(self._width)
        self._values = gaussian(np.square(distances, out=distances), 2 * lattice.gamma)
        self._weight = 4 * lattice.gamma * lattice.spacing**2 / math.pi

    def spread(self, grid: Floats, rows: Ints, beta: Floats) -> None:
        order = np.argsort(self._places[rows])
        places = self._places[rows[order]]
        across, up = self._values.take(places, axis=1)
        across *= self._weight * beta[order, None]
        for part, window in self._cells(self._keys[places]):
            grid[window] += across[part].T @ up[part]

    def read(self, grid: Floats, rows: Ints | None) -> Floats:
        keys, values, back = self._keys, self._values, self._places
        if rows is not None:
            places, back = np.unique(self._places[rows], return_inverse=True)
            keys, values = keys[places], values.take(places, axis=1)
        total, (across, up) = np.empty(len(keys)), values
        for part, window in self._cells(keys):
            np.vecdot(across[part] @ grid[window], up[part], out=total[part])
        return total[back]

    def _cells(self, keys: Ints) -> Iterator[tuple[slice, tuple[slice, slice]]]:
        """Each run of one cell in these sorted keys, and its window."""
        starts = np.flatnonzero(np.diff(keys, prepend=-1)).tolist()
        for start, end in pairwise([*starts, len(keys)]):
            i, j = divmod(int(keys[start]), self.shape[1])
            yield slice(start, end), (slice(i, i + self._width), slice(j, j + self._width))
