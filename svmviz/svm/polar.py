"""Sums of the sigmoid kernel in two dimensions, in polar coordinates.

x·z = rs cos(θ − φ), so the kernel is a Fourier series in θ − φ, whose coefficients are
interpolated in r and s.
"""

import numpy as np
from scipy.fft import dct, next_fast_len

from svmviz.arrays import Floats, Ints
from svmviz.svm.chebyshev import interpolation
from svmviz.svm.kernels import PRODUCTS_PER_VALUE, Kernel


class PolarSum:
    def __init__(
        self, kernel: Kernel, points: Floats, vectors: Floats, rings: int, modes: int
    ) -> None:
        # With no coef0 the kernel is an odd function: the even modes vanish, and a quarter turn
        # gives the rest.
        stride = 1 if kernel.coef0 else 2
        count = next_fast_len(-(-modes // stride), real=True)
        orders = range(stride - 1, stride * count, stride)
        self.worth = 2 * rings * count / PRODUCTS_PER_VALUE
        self._points = _Places(points, rings, orders)
        self._vectors = self._points if vectors is points else _Places(vectors, rings, orders)
        cosines = np.cos(np.pi / stride * (np.arange(count) + 0.5) / count)
        self._table = np.empty((rings, rings, count))
        for ring, radius in enumerate(self._points.radii):
            # Between the same points the table is symmetric.
            known = ring if vectors is points else 0
            values = kernel.of_products(np.outer(radius * self._vectors.radii[known:], cosines))
            self._table[ring, known:] = dct(values, type=2 * stride, overwrite_x=True)
            self._table[ring, :known] = self._table[:known, ring]
        self._scales = np.where(np.array(orders) > 0, 1, 0.5) / count

    def __call__(self, rows: Ints, beta: Floats) -> Floats:
        source, target = self._vectors, self._points
        moments = source.radial.basis[rows].T * beta @ source.waves[rows]
        moments = (source.radial.to_series.T @ moments).view(complex) * self._scales
        parts = [
            np.einsum("ijm,jm->im", self._table, part.copy())
            for part in (moments.real, moments.imag)
        ]
        series = target.radial.to_series @ np.stack(parts, axis=-1).reshape(len(moments), -1)
        return np.vecdot(target.waves @ series.T, target.radial.basis)


class _Places:
    """`waves` are cos mθ and sin mθ, side by side for each m, shape (points, 2 × orders)."""

    def __init__(self, points: Floats, rings: int, orders: range) -> None:
        self.radial = interpolation(np.hypot(*points.T), rings)
        self.radii = self.radial.centre + self.radial.nodes
        turn = np.exp(1j * np.arctan2(points[:, 1:], points[:, :1]))
        waves = np.empty((len(points), len(orders)), complex)
        waves[:, :1], stride, done = turn**orders.start, turn**orders.step, 1
        # Doubling the filled columns is quicker than a running product.
        while done < len(orders):
            more = min(done, len(orders) - done)
            np.multiply(waves[:, :more], stride, out=waves[:, done : done + more])
            stride, done = stride * stride, done + more
        self.waves = waves.view(float)
