"""Running BLAS on one thread while any solve is under way."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

_blas_lock = threading.Lock()
_blas_limits: list[Any] = []
_blas = cache(ThreadpoolController)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The matrices here are too small to share out. The last solve to end restores the setting."""
    with _blas_lock:
        _blas_limits.append(
            _blas_limits[0] if _blas_limits else _blas().limit(limits=1, user_api="blas")
        )
    try:
        yield
    finally:
        with _blas_lock:
            limit = _blas_limits.pop()
            if not _blas_limits:
                limit.restore_original_limits()
