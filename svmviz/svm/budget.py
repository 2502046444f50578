"""The time allowed for one piece of work."""

import time
from collections.abc import Callable

from svmviz.svm.errors import TimeLimitError

HEARTBEAT_SECONDS = 0.2


class Budget:
    """A deadline that solvers check between steps.

    `heartbeat` is called with the seconds spent, a few times a second. It may raise to
    abandon the work.
    """

    def __init__(
        self, seconds: float = 60.0, heartbeat: Callable[[float], object] | None = None
    ) -> None:
        self.seconds = seconds
        self._heartbeat = heartbeat
        self._started = time.perf_counter()
        self._next_beat = HEARTBEAT_SECONDS

    @property
    def spent(self) -> float:
        return time.perf_counter() - self._started

    def check(self) -> None:
        spent = self.spent
        if spent > self.seconds:
            raise TimeLimitError(
                f"The time budget of {self.seconds:g} s ran out before the optimum was reached. "
                "Fewer points, scaled features, a smaller γ or a C nearer 1 solve sooner."
            )
        if self._heartbeat and spent > self._next_beat:
            self._next_beat = spent + HEARTBEAT_SECONDS
            self._heartbeat(spent)
