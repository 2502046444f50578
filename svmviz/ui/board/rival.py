"""Running SVC in the background, so that it never holds up the board."""

from concurrent.futures import Future, ThreadPoolExecutor, wait

from svmviz.analysis.comparison import Comparison, compare
from svmviz.work.fit import Fit

# Most runs end within this, and so arrive with the first picture.
PATIENCE_SECONDS = 0.06
_workers = ThreadPoolExecutor(3, "svc")


class Rival:
    """One session's latest SVC run. It has at most one under way, as SVC cannot be stopped."""

    def __init__(self) -> None:
        self._fit: Fit | None = None
        self._run: Future[Comparison] | None = None
        self.waiting = False

    def __call__(self, fit: Fit) -> Comparison | str:
        if fit is not self._fit and (not self._run or self._run.cancel() or self._run.done()):
            self._fit, self._run = fit, _workers.submit(compare, fit)
        self.waiting = not (self.finished(PATIENCE_SECONDS) and fit is self._fit)
        if self.waiting or not self._run:
            return "SVC is still running."
        if error := self._run.exception():
            return f"SVC failed on this problem: {str(error).partition('.')[0]}."
        return self._run.result()

    def finished(self, timeout: float) -> bool:
        return not self._run or bool(wait([self._run], timeout).done)
