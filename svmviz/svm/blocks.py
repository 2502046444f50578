"""A few points' part of the Gram matrix, and Newton steps on it that keep Σβ fixed."""

import numpy as np
from scipy.linalg import lapack

from svmviz.arrays import EPS, Bools, Floats, Ints
from svmviz.svm.features import narrowed


class FeatureBlock:
    """Some points' part of a Gram matrix, as their features."""

    def __init__(self, features: Floats) -> None:
        self.features = features - features.mean(axis=0)

    def times(self, step: Floats) -> Floats:
        return self.features @ (step @ self.features)

    def factor(self) -> Floats:
        return narrowed(self.features)

    def newton(self, moving: Bools, residual: Floats, tolerance: float) -> Floats:
        """The step that levels `residual` or, if none can, one that gains at no curvature."""
        features = self.features[moving]
        basis, sizes, _ = np.linalg.svd(features - features.mean(axis=0), full_matrices=False)
        rank = min(int(np.count_nonzero(sizes > 8 * EPS * sizes[0] + 1e-140)), len(features) - 1)
        basis, sizes = basis[:, :rank], sizes[:rank]
        along = residual @ basis
        rest = residual - basis @ along
        if rank < len(features) - 1 and np.ptp(rest) > max(tolerance, 1e-13 * np.ptp(residual)):
            return rest - basis @ (rest @ basis)
        return basis @ (along / sizes**2)


class KernelBlock:
    """Some points' part of a Gram matrix, as kernel values."""

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix
        self._system: _System | None = None

    def times(self, step: Floats) -> Floats:
        return self.matrix @ step

    def factor(self) -> Floats:
        """Features of the matrix's positive part, which bounds an indefinite one from above."""
        values, vectors = np.linalg.eigh(_centred(self.matrix))
        kept = values > 8 * EPS * np.abs(values).max()
        return vectors[:, kept] * np.sqrt(values[kept])

    def newton(self, moving: Bools, residual: Floats, tolerance: float) -> Floats:
        """The step that levels `residual`. From call to call, points may only stop moving."""
        system = self._system
        if system is None or not system.worth_keeping(moving):
            system = self._system = _System(self.matrix, np.flatnonzero(moving))
        return system.solve(moving[system.rows], residual)


class _System:
    """A Cholesky factor LLᵀ that outlasts the fixing of a few of its variables.

    Each constraint aᵀstep = 0 is met by projecting L⁻¹a out between the two triangular solves,
    at O(m²) where a new factor would cost O(m³).
    """

    def __init__(self, matrix: Floats, rows: Ints) -> None:
        self.rows, self._moving = rows, np.ones(len(rows), bool)
        size = float(np.abs(matrix.diagonal()).max()) or 1.0
        ridge = 4 * EPS * len(rows) ** 0.5 * size
        if len(rows) < len(matrix):
            matrix = matrix.take(rows, axis=0).take(rows, axis=1)
        while True:
            # A constant changes nothing where Σstep = 0, and fills the gap that centring leaves.
            system = _centred(matrix, size / len(rows))
            system.flat[:: len(rows) + 1] += ridge
            self._factor, failed = lapack.dpotrf(
                system.T, lower=True, overwrite_a=True, clean=False
            )
            if not failed:
                break
            ridge *= 30
        total = self._forward(np.ones(len(rows)))
        self._barred = total[None] / np.linalg.norm(total)

    def worth_keeping(self, moving: Bools) -> bool:
        return len(self.rows) > 60 and int(moving.sum()) > 0.8 * len(self.rows)

    def solve(self, moving: Bools, residual: Floats) -> Floats:
        stopped = np.flatnonzero(self._moving & ~moving)
        if len(stopped):
            units = np.zeros((len(moving), len(stopped)))
            units[stopped, np.arange(len(stopped))] = 1
            barred = np.linalg.qr(self._allowed(self._forward(units)))[0].T
            self._barred, self._moving = np.vstack([self._barred, barred]), moving
        wanted = np.zeros(len(moving))
        wanted[moving] = residual
        middle = self._allowed(self._forward(wanted))
        return lapack.dtrtrs(self._factor, middle, lower=True, trans=1)[0][moving]

    def _forward(self, values: Floats) -> Floats:
        return lapack.dtrtrs(self._factor, values, lower=True)[0]

    def _allowed(self, values: Floats) -> Floats:
        # Once is not enough when nearly all of a vector is removed.
        for _ in range(2):
            values = values - self._barred.T @ (self._barred @ values)
        return values


def _centred(matrix: Floats, constant: float = 0.0) -> Floats:
    means = matrix.mean(axis=0)
    centred = matrix - means
    centred -= (means - means.mean() - constant)[:, None]
    return centred


Block = FeatureBlock | KernelBlock
