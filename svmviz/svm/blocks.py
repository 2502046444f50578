"""A few points' part of the Gram matrix, and Newton steps on it that keep Σβ fixed."""

import numpy as np

from svmviz.arrays import EPS, Bools, Floats, Ints
from svmviz.svm.band import Band
from svmviz.svm.square import Square


class FeatureBlock:
    """Some points' part of a Gram matrix, as their features."""

    def __init__(self, features: Floats) -> None:
        self.features = features - features.mean(axis=0)

    def times(self, step: Floats) -> Floats:
        return self.features @ (step @ self.features)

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

    def __init__(self, matrix: Square | Band) -> None:
        self._matrix, self.times = matrix, matrix.times
        self._system: _System | None = None

    def newton(self, moving: Bools, residual: Floats, tolerance: float) -> Floats:
        """The step that levels `residual`. From call to call, points may only stop moving."""
        system = self._system
        if system is None or not system.worth_keeping(moving):
            system = self._system = _System(self._matrix, np.flatnonzero(moving))
        return system.solve(moving[system.rows], residual)


class _System:
    """A Cholesky factor LLᵀ that outlasts the fixing of a few of its variables.

    Each constraint aᵀstep = 0 is met by projecting L⁻¹a out between the two triangular solves,
    at O(m²) where a new factor would cost O(m³).
    """

    def __init__(self, matrix: Square | Band, rows: Ints) -> None:
        self.rows, self._moving = rows, np.ones(len(rows), bool)
        matrix, ridge = matrix.among(rows), 4 * EPS * len(rows) ** 0.5 * matrix.size
        while (factor := matrix.cholesky(ridge)) is None:
            ridge *= 30
        self._factor = factor
        total = factor.forward(np.ones(len(rows)))
        self._barred = total[None] / np.linalg.norm(total)

    def worth_keeping(self, moving: Bools) -> bool:
        return len(self.rows) > 60 and int(moving.sum()) > 0.8 * len(self.rows)

    def solve(self, moving: Bools, residual: Floats) -> Floats:
        stopped = np.flatnonzero(self._moving & ~moving)
        if len(stopped):
            units = np.zeros((len(moving), len(stopped)))
            units[stopped, np.arange(len(stopped))] = 1
            barred = _orthonormal(self._allowed(self._factor.forward(units))).T
            self._barred, self._moving = np.vstack([self._barred, barred]), moving
        wanted = np.zeros(len(moving))
        wanted[moving] = residual
        middle = self._allowed(self._factor.forward(wanted))
        return self._factor.backward(middle)[moving]

    def _allowed(self, values: Floats) -> Floats:
        # Once is not enough when nearly all of a vector is removed.
        for _ in range(2):
            values = values - self._barred.T @ (self._barred @ values)
        return values


def _orthonormal(columns: Floats) -> Floats:
    """Most often there is one, and QR's overhead would be a third of the step."""
    return columns / np.linalg.norm(columns) if columns.shape[1] == 1 else np.linalg.qr(columns)[0]


Block = FeatureBlock | KernelBlock
