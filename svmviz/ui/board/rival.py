"""Running SVC in the background, so that it never holds up the board."""

import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait

from svmviz.analysis.comparison import Comparison, compare
from svmviz.work.fit import Fit

# Most runs end within this, and so arrive with the first picture.
PATIENCE_SECONDS = 0.06
LARGE_ROWS = 5000


def _lower_priority() -> None:
    # Only Linux gives each thread a priority of its own.
    if sys.platform == "linux":
        os.nice(15)


# Large runs queue apart, so that no small one waits behind them.
_small_runs = ThreadPoolExecutor(3, "svc")
_large_runs = ThreadPoolExecutor(2, "large-svc", _lower_priority)


class Rival:
    """One session's latest SVC run. It has at most one under way, as SVC cannot be stopped."""

    def __init__(self) -> None:
        self._fit: Fit | None = None
        self._run: Future[Comparison] | None = None
        self.waiting = False

    def __call__(self, fit: Fit) -> Comparison | str:
        if fit is not self._fit and (not self._run or self._run.cancel() or self._run.done()):
            runs = _large_runs if len(fit.train) > LARGE_ROWS else _small_runs
            self._fit, self._run = fit, runs.submit(compare, fit)
        self.waiting = not (self.finished(PATIENCE_SECONDS) and fit is self._fit)
        if self.waiting or not self._run:
            return "SVC is still running."
        if error := self._run.exception():
            return f"SVC failed on this problem: {str(error).partition('.')[0]}."
        return self._run.result()

    def finished(self, timeout: float) -> bool:
        return not self._run or bool(wait([self._run], timeout).done)
