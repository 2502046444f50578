"""A small kernel matrix held whole, as it acts on steps whose sum is zero."""

import numpy as np
from scipy.linalg import lapack

from svmviz.arrays import EPS, Floats, Ints


class Square:
    """`size` is the scale of its values."""

    def __init__(self, values: Floats) -> None:
        self._values, self.size = values, float(np.abs(values.diagonal()).max()) or 1.0

    def times(self, vector: Floats) -> Floats:
        return self._values @ vector

    def among(self, rows: Ints) -> "Square":
        whole = len(rows) == len(self._values)
        return self if whole else Square(self._values.take(rows, axis=0).take(rows, axis=1))

    def cholesky(self, ridge: float) -> "SquareFactor | None":
        """Of the matrix with `ridge` added to its diagonal, if that is positive definite."""
        count = len(self._values)
        # A constant changes nothing where Σstep = 0, and fills the gap that centring leaves.
        system = self._centred(self.size / count)
        system.flat[:: count + 1] += ridge
        factor, failed = lapack.dpotrf(system.T, lower=True, overwrite_a=True, clean=False)
        return None if failed else SquareFactor(factor)

    def features(self) -> Floats:
        """Of the matrix's positive part, which bounds an indefinite one from above."""
        values, vectors = np.linalg.eigh(self._centred(0.0))
        kept = values > 8 * EPS * np.abs(values).max()
        return vectors[:, kept] * np.sqrt(values[kept])

    def _centred(self, constant: float) -> Floats:
        means = self._values.sum(axis=0) / len(self._values)
        centred = self._values - means
        centred -= (means - means.sum() / len(means) - constant)[:, None]
        return centred


class SquareFactor:
    def __init__(self, factor: Floats) -> None:
        self._factor = factor

    def forward(self, values: Floats) -> Floats:
        """L⁻¹values."""
        return lapack.dtrtrs(self._factor, values, lower=True)[0]

    def backward(self, values: Floats) -> Floats:
        """L⁻ᵀvalues."""
        return lapack.dtrtrs(self._factor, values, lower=True, trans=1)[0]
