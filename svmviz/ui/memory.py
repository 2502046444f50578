"""Giving memory back to the system once users have left."""

import ctypes
import gc
import sys
import time

from svmviz.ui.turns import seconds_idle

QUIET_SECONDS = 3.0


def tidy_when_quiet() -> None:
    """Runs for ever. Ended sessions hold cycles, and glibc keeps freed memory unless asked."""
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
    while True:
        time.sleep(QUIET_SECONDS)
        if QUIET_SECONDS < seconds_idle() < 600:
            gc.collect()
            if trim:
                trim(0)
