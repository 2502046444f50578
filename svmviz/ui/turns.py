"""Page runs take turns, in the order that they came.

Threads that share the GIL spend their time handing it over, and a full hall then falls ever
further behind. No turn can hold the others up for long: once it is overdue, the next begins.
"""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, get_ident, local

from svmviz.svm.budget import Budget

TURN_SECONDS = 0.15
# Long work goes on between the turns of others, at least this much at a time.
SLICE_SECONDS = 0.06
MAX_PAUSE_SECONDS = 0.3


class Turns:
    """The thread at the head of the queue has the turn."""

    def __init__(self) -> None:
        self._queue: deque[int] = deque()
        self._changed, self._due = Condition(), 0.0
        self._own = local()

    def take(self) -> None:
        thread = get_ident()
        with self._changed:
            self._queue.append(thread)
            if len(self._queue) == 1:
                self._begin()
            while thread in self._queue and self._queue[0] != thread:
                if time.perf_counter() < self._due:
                    self._changed.wait(self._due - time.perf_counter())
                else:
                    self._queue.popleft()
                    self._begin()
        self._own.resumed = time.perf_counter()

    def leave(self) -> None:
        with self._changed:
            if self._queue and self._queue[0] == get_ident():
                self._queue.popleft()
                self._begin()

    def give_way(self) -> float:
        """After a slice of work, wait a while for the queue to empty. Returns the seconds."""
        began = time.perf_counter()
        if began - getattr(self._own, "resumed", 0.0) < SLICE_SECONDS:
            return 0.0
        self.leave()
        with self._changed:
            self._changed.wait_for(self._is_clear, MAX_PAUSE_SECONDS)
        self._own.resumed = time.perf_counter()
        return time.perf_counter() - began

    def _is_clear(self) -> bool:
        return not self._queue or time.perf_counter() > self._due

    def _begin(self) -> None:
        self._due = time.perf_counter() + TURN_SECONDS
        self._changed.notify_all()


turns = Turns()


@contextmanager
def in_turn() -> Iterator[None]:
    turns.take()
    try:
        yield
    finally:
        turns.leave()


class CourteousBudget(Budget):
    """Lets other users' runs go between its steps, off its clock."""

    def check(self) -> None:
        super().check()
        self._started += turns.give_way()
