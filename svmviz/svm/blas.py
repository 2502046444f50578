"""Running BLAS on one thread: the matrices here are too small to share out."""

from contextlib import AbstractContextManager
from functools import cache

import scipy.linalg  # noqa: F401  SciPy has a BLAS of its own, which must be loaded to be found.
from threadpoolctl import ThreadpoolController

# Finding the libraries takes longer than a small solve.
_libraries = cache(ThreadpoolController)


def one_blas_thread() -> AbstractContextManager[object]:
    return _libraries().limit(limits=1, user_api="blas")
