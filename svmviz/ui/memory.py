"""Giving memory back to the system once users have left."""

import ctypes
import gc
import platform
import time
from collections.abc import Iterator
from contextlib import contextmanager

QUIET_SECONDS = 3.0
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
_LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_under_way: list[None] = []
_last_work = [time.perf_counter()]


@contextmanager
def busy() -> Iterator[None]:
    """Work for a user, which a collection must not hold up."""
    _under_way.append(None)
    try:
        yield
    finally:
        _under_way.pop()
        _last_work[0] = time.perf_counter()


def tune_heap() -> None:
    """Call it before threads start: glibc never gives back the end of a thread's own heap."""
    if _LIBC:
        _LIBC.mallopt(M_ARENA_MAX, 1)
        # Each preview needs the room that the last one freed, and new pages are slow to get.
        _LIBC.mallopt(M_MMAP_THRESHOLD, 2**25)
        _LIBC.mallopt(M_TRIM_THRESHOLD, 2**26)


def tidy_when_quiet() -> None:
    """Runs for ever. Ended sessions hold cycles, and glibc keeps freed memory unless asked."""
    while True:
        time.sleep(QUIET_SECONDS)
        if not _under_way and QUIET_SECONDS < time.perf_counter() - _last_work[0] < 600:
            gc.collect()
            if _LIBC:
                _LIBC.malloc_trim(0)
