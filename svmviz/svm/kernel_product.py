"""Kβ on a problem's own points, by whichever way is quickest for their number and the kernel."""

from functools import cached_property

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.band import Band
from svmviz.svm.budget import Budget
from svmviz.svm.fast_sums import FastSum, fast_sum
from svmviz.svm.kernel_rows import MAX_ENTRIES, KernelRows
from svmviz.svm.kernels import Kernel
from svmviz.svm.lattice import LatticeSum, LatticeTotal
from svmviz.svm.sums import is_narrow, kernel_sum

# So few points have a whole kernel matrix of 32 MB, and stored rows beat any fast sum.
FEW_POINTS = 2000
MIN_BAND = 150
# The largest dense system solved at once: 72 MB.
MAX_FACE = 3000


class KernelProduct:
    def __init__(self, kernel: Kernel, X: Floats, rows: KernelRows, budget: Budget) -> None:
        self._kernel, self.X, self._rows, self._budget = kernel, X, rows, budget
        self._narrow, self._sums = is_narrow(kernel, X), 0
        self._band = self.band(np.arange(len(X))) if len(X) <= FEW_POINTS else None
        self._last = (np.zeros(len(X)), np.zeros(len(X)), 0.0)

    def band(self, rows: Ints) -> Band | None:
        """These points' matrix as a band, if that is the quicker way to hold it."""
        if not (self._narrow and len(rows) > MIN_BAND):
            return None
        band = Band(self._kernel.gamma, self.X[rows])
        return band if band.width < len(rows) / 2 or len(rows) > MAX_FACE else None

    @cached_property
    def _fast(self) -> FastSum | None:
        return fast_sum(self._kernel, self.X, self.X, len(self.X) // 3)

    def __call__(self, weights: Floats) -> Floats:
        """As an update of the last answer while that is cheaper and as accurate."""
        last_weights, last_scores, travelled = self._last
        change = weights - last_weights
        travelled += float(np.linalg.norm(change))
        cheaper = 2 * np.count_nonzero(change) < np.count_nonzero(weights)
        if cheaper and travelled <= 3 * np.linalg.norm(weights):
            scores = last_scores + self._times(change)
        else:
            scores, travelled = self._times(weights), float(np.linalg.norm(weights))
        self._last = (weights.copy(), scores, travelled)
        return scores

    def at(self, rows: Ints, beta: Floats) -> Floats:
        support = np.flatnonzero(beta)
        return kernel_sum(self._kernel, self.X[support], beta[support], self.X[rows])

    def running_sum(self) -> "LatticeTotal | RunningSum":
        return self._fast.total() if isinstance(self._fast, LatticeSum) else RunningSum(self)

    def _times(self, beta: Floats) -> Floats:
        if self._band:
            return self._band.times(beta)
        rows, few = np.flatnonzero(beta), len(beta) <= FEW_POINTS
        self._sums += 1
        # Rows cost more than a fast sum the first time, and far less from then on.
        fast = None if few and self._rows.missing(rows) <= 100 * (1 + self._sums) else self._fast
        if fast and len(rows) > fast.worth:
            self._budget.check()
            return fast(rows, beta[rows])
        total, block = np.zeros(len(beta)), 8 * MAX_ENTRIES // len(beta)
        if not fast and (few or not self._narrow):
            (total, rows), block = self._rows.stored_part(beta), max(64, MAX_ENTRIES // len(beta))
        for start in range(0, len(rows), block):
            self._budget.check()
            part = rows[start : start + block]
            total += kernel_sum(self._kernel, self.X[part], beta[part], self.X)
        return total


class RunningSum:
    """Kβ at a few points at a time, while β is built up."""

    def __init__(self, product: KernelProduct) -> None:
        self._product, self._beta = product, np.zeros(len(product.X))

    def add(self, rows: Ints, beta: Floats) -> None:
        self._beta[rows] += beta

    def at(self, rows: Ints) -> Floats:
        return self._product.at(rows, self._beta)
