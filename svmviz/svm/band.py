"""A narrow Gaussian's matrix, which is a band if the points are in order along one direction."""

import math
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.linalg import blas, lapack

from svmviz.arrays import Floats, Ints
from svmviz.svm.kernels import UNFELT, gaussian


class Band:
    """Nothing is computed until `width` has shown that it is worth it."""

    size = 1.0

    def __init__(self, gamma: float, points: Floats) -> None:
        self._gamma, self._points = gamma, points
        centred = points - points.mean(axis=0)
        along = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -1]
        self._order = np.argsort(along)
        along = along[self._order]
        ends = np.searchsorted(along, along + math.sqrt(UNFELT / gamma), side="right")
        self.width = int((ends - np.arange(len(along))).max())

    def __len__(self) -> int:
        return len(self._points)

    @cached_property
    def _diagonals(self) -> Floats:
        """In LAPACK's layout: column i has point i's values with itself and those after it."""
        squared = np.zeros((len(self), self.width))
        for axis in self._points[self._order].T:
            apart = sliding_window_view(np.append(axis, axis[1 : self.width]), self.width)
            apart = apart - axis[:, None]
            squared += np.square(apart, out=apart)
        return gaussian(squared, self._gamma).T

    def times(self, vector: Floats) -> Floats:
        product = np.empty(len(vector))
        ordered = vector[self._order]
        product[self._order] = blas.dsbmv(self.width - 1, 1.0, self._diagonals, ordered, lower=True)
        return product

    def among(self, rows: Ints) -> "Band":
        return self if len(rows) == len(self) else Band(self._gamma, self._points[rows])

    def cholesky(self, ridge: float) -> "BandFactor | None":
        """Of the matrix with `ridge` added to its diagonal, if that is positive definite."""
        diagonals = self._diagonals.copy(order="F")
        diagonals[0] += ridge
        factor, failed = lapack.dpbtrf(diagonals, lower=True, overwrite_ab=True)
        return None if failed else BandFactor(factor, self._order)


class BandFactor:
    def __init__(self, factor: Floats, order: Ints) -> None:
        self._factor, self._order = factor, order

    def forward(self, values: Floats) -> Floats:
        """L⁻¹values."""
        return lapack.dtbtrs(self._factor, values[self._order], uplo="L")[0]

    def backward(self, values: Floats) -> Floats:
        """L⁻ᵀvalues."""
        solved = np.empty(len(values))
        solved[self._order] = lapack.dtbtrs(self._factor, values, uplo="L", trans="T")[0]
        return solved
