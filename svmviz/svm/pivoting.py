"""Principal pivoting: an active-set method that frees or fixes one point at a time, cheaply.

It is quick where hundreds of points are free, but rounding errors build up in it. So it only
finds the roles, and the finish makes the answer exact.
"""

import numpy as np
from scipy.linalg import lapack

from svmviz.arrays import Floats


class _Tableau:
    """A matrix M with its first `free` rows F swept out, and later pivots kept as factors.

    Column j says how the free β, and the other points' scores, answer a change in βⱼ:
    it holds M_FF⁻¹M_Fj in the free rows and the Schur complement in the rest.
    """

    def __init__(self, matrix: Floats, free: int, max_pivots: int) -> None:
        if free:
            factor, failed = lapack.dpotrf(matrix[:free, :free], lower=True)
            if failed:
                raise np.linalg.LinAlgError("The free points' matrix is singular.")
            inverse = lapack.dpotri(factor, lower=True, overwrite_c=True)[0]
            inverse += np.tril(inverse, -1).T
            answers = inverse @ matrix[:free, free:]
            matrix[free:, free:] -= matrix[free:, :free] @ answers
            matrix[:free, free:], matrix[free:, :free] = answers, answers.T
            matrix[:free, :free] = -inverse
        self._start, self.diagonal = matrix, matrix.diagonal().copy()
        self._factors, self._scales = np.empty((max_pivots, len(matrix))), np.empty(max_pivots)
        self.pivots = 0

    def column(self, j: int) -> Floats:
        factors = self._factors[: self.pivots]
        return self._start[j] - (factors[:, j] * self._scales[: self.pivots]) @ factors

    def times(self, vector: Floats) -> Floats:
        factors = self._factors[: self.pivots]
        return vector @ self._start - (factors @ vector * self._scales[: self.pivots]) @ factors

    def pivot(self, j: int, column: Floats) -> None:
        """Free a fixed point, or fix a free one."""
        self.diagonal -= np.square(column) / column[j]
        self.diagonal[j] = -1 / column[j]
        # The new factor alone defines row j. Subtracting the old row would lose digits.
        self._start[j] = self._start[:, j] = self._factors[: self.pivots, j] = 0
        self._factors[self.pivots], self._scales[self.pivots] = column, 1 / column[j]
        self._factors[self.pivots, j] = -1 if column[j] > 0 else 1
        self.pivots += 1


class BoxProblem:
    """max rᵀΔ − ½ΔᵀMΔ with low ≤ β + Δ ≤ high. The free points come first; M is overwritten."""

    def __init__(
        self, matrix: Floats, beta: Floats, low: Floats, high: Floats, residual: Floats
    ) -> None:
        free = (low < beta) & (beta < high)
        self.beta, self.changes = beta.copy(), 0
        self._low, self._high, self._residual = low, high, residual.copy()
        self._tableau = _Tableau(matrix, int(free.sum()), max_pivots=3 * len(beta))
        # As floats, these mask a vector in one multiplication.
        self._free = free.astype(float)
        self._way_in = np.where(free, 0.0, np.where(beta > low, -1.0, 1.0))

    def solve(self, tolerance: float) -> Floats:
        """β once no residual is off by more than `tolerance`, or as many roles changed as exist."""
        self._level_free_points()
        while self.changes < len(self.beta):
            pull = self._residual * self._way_in
            gains = np.where(pull > tolerance, pull * pull / self._tableau.diagonal, 0)
            entering = int(gains.argmax())
            if not gains[entering] > 0:
                break
            self._admit(entering)
        return np.clip(self.beta, self._low, self._high)

    def give(self) -> Floats:
        """How far each β would fall if every residual fell by one."""
        return -self._tableau.times(self._free) * self._free

    def _level_free_points(self) -> None:
        unmet = self._residual * self._free
        self._residual -= unmet
        column = self._tableau.times(unmet)
        while (blocked := self._advance(column, -column * self._free, 1.0)) is not None:
            row, length = blocked
            column *= 1 - length
            unmet *= 1 - length
            self._fix(row, column)
            column[row] += unmet[row]
            self._residual[row] = unmet[row]

    def _admit(self, j: int) -> None:
        """Move βⱼ off its bound until its residual is spent or it reaches the other bound."""
        way = self._way_in[j]
        column = way * self._tableau.column(j)
        while True:
            direction = -column * self._free
            direction[j] = way
            blocked = self._advance(column, direction, self._residual[j] / column[j])
            if blocked is None:
                self._tableau.pivot(j, way * column)
                self._free[j], self._way_in[j], self._residual[j] = 1, 0, 0
            if blocked is None or blocked[0] == j:
                self.changes += 1
                return
            self._fix(blocked[0], column)

    def _advance(self, column: Floats, direction: Floats, best: float) -> tuple[int, float] | None:
        """Step by `best`, or else to the first bound in the way: then its row, and the length."""
        bound = np.where(direction > 0, self._high, self._low)
        reach = (bound - self.beta) / direction
        reach[direction == 0] = np.inf
        row = int(reach.argmin())
        length = min(best, reach[row])
        self.beta += length * direction
        self._residual -= length * (column - column * self._free)
        if not length < best:
            return None
        self.beta[row], self._way_in[row] = bound[row], -1 if direction[row] > 0 else 1
        return row, length

    def _fix(self, row: int, column: Floats) -> None:
        """Take a point out of the free set, and bring `column` up to date."""
        own = self._tableau.column(row)
        share = column[row] / own[row]
        column -= share * own
        column[row] = -share
        self._tableau.pivot(row, own)
        self._free[row] = 0
        self.changes += 1
