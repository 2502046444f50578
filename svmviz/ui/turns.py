"""Sharing one interpreter fairly between many users' previews and page runs.

Threads that each give up the GIL for every small NumPy call spend their time handing it over. So
previews go one at a time, and wait a moment for page runs, which cannot be skipped as they can.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from anyio import to_thread

# Work that takes longer than these is slow anyway, and must not hold anyone else up.
QUICK_PREVIEW_SECONDS = 0.05
QUICK_RUN_SECONDS = 0.2
MAX_DEFERRAL_SECONDS = 0.012

_lane = asyncio.Lock()
_run_starts: list[float] = []
_last_work = [time.perf_counter()]


def seconds_idle() -> float:
    return 0.0 if _run_starts else time.perf_counter() - _last_work[0]


@contextmanager
def page_run() -> Iterator[None]:
    started = time.perf_counter()
    _run_starts.append(started)
    try:
        yield
    finally:
        _run_starts.remove(started)
        _last_work[0] = time.perf_counter()


def _quick_run_under_way() -> bool:
    return time.perf_counter() - max(_run_starts[:], default=-1e9) < QUICK_RUN_SECONDS


async def in_turn(preview: Callable[[], bytes]) -> bytes:
    """Run a preview off the event loop, after those that came before it."""
    async with _lane:
        _last_work[0] = time.perf_counter()
        patience = _last_work[0] + MAX_DEFERRAL_SECONDS
        while _quick_run_under_way() and time.perf_counter() < patience:
            await asyncio.sleep(0.002)
        running = asyncio.ensure_future(to_thread.run_sync(preview))
        await asyncio.wait([running], timeout=QUICK_PREVIEW_SECONDS)
    return await running
