"""Rows of the kernel matrix, computed when first wanted and kept while there is room."""

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.kernels import Kernel
from svmviz.svm.sums import BLOCK_ENTRIES

# Entries allowed in the stored rows, or in low-rank features: 128 MB.
MAX_ENTRIES = 2**24


class KernelRows:
    def __init__(self, kernel: Kernel, X: Floats) -> None:
        self._kernel, self._X = kernel, X
        capacity = min(len(X), MAX_ENTRIES // len(X))
        # Memory that is never written to is never taken.
        self._store = np.empty((capacity, len(X)))
        self._slots = np.full(len(X), -1)
        self._owners = np.zeros(capacity, np.intp)
        self._stored = 0

    def follow(self, kernel: Kernel, X: Floats) -> bool:
        """Become the rows for X, if the kernel is the same and only a few points have moved."""
        if kernel != self._kernel or X.shape != self._X.shape:
            return False
        moved = np.flatnonzero((X != self._X).any(axis=1))
        if len(moved) > len(X) // 8:
            return False
        self._X = X
        owners, rows = self._owners[: self._stored], kernel(X[moved], X)
        self._store[: len(owners), moved] = rows[:, owners].T
        slots = self._slots[moved]
        self._store[slots[slots >= 0]] = rows[slots >= 0]
        return True

    def row(self, index: int) -> Floats:
        """When the store is full, the oldest row makes way."""
        if self._slots[index] < 0:
            slot = self._stored % len(self._store)
            if self._stored > slot:
                self._slots[self._owners[slot]] = -1
            self._store[slot] = self._kernel(self._X[index : index + 1], self._X)
            self._slots[index], self._owners[slot] = slot, index
            self._stored += 1
        return self._store[self._slots[index]].copy()

    def missing(self, rows: Ints) -> int:
        return int(np.count_nonzero(self._slots[rows] < 0))

    def stored_part(self, beta: Floats) -> tuple[Floats, Ints]:
        """Kβ over the rows that are stored or fit in the store, and the rows left over."""
        missing = np.flatnonzero((beta != 0) & (self._slots < 0))
        if self._stored + len(missing) <= len(self._store):
            count = max(8, BLOCK_ENTRIES // len(beta))
            for start in range(0, len(missing), count):
                rows = missing[start : start + count]
                slots = self._stored + np.arange(len(rows))
                self._store[slots[0] : slots[-1] + 1] = self._kernel(self._X[rows], self._X)
                self._slots[rows], self._owners[slots] = slots, rows
                self._stored += len(rows)
            missing = missing[:0]
        return beta[self._owners[: self._stored]] @ self._store[: self._stored], missing

    def square(self, rows: Ints) -> Floats:
        """The matrix on `rows`, as both its rows and its columns."""
        slots = self._slots[rows]
        missing = slots < 0
        if missing.mean() > 0.5:
            return self._kernel(self._X[rows], self._X[rows])
        square = self._store.take(np.maximum(slots, 0)[:, None] * len(self._X) + rows)
        square[missing] = self._kernel(self._X[rows[missing]], self._X[rows])
        return square
