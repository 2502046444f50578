"""The current setup, with undo and redo."""

from dataclasses import replace

from svmviz.work.display import Display
from svmviz.work.setup import Setup

MAX_STEPS = 200
MAX_BYTES = 64 * 2**20


class History:
    """Points, features and settings are undone. The view, layers and knobs are not steps."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        # Each step is the other setup, and whether the change also moved the view.
        self._past: list[tuple[Setup, bool]] = []
        self._future: list[tuple[Setup, bool]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, setup: Setup) -> None:
        old, self.setup = self.setup, setup
        if old.data is setup.data and _choices(old) == _choices(setup):
            return
        self._past.append((old, old.display.view != setup.display.view))
        self._future.clear()
        del self._past[:-MAX_STEPS]
        while len(self._past) > 5 and self._bytes_held() > MAX_BYTES:
            del self._past[0]

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, source: list[tuple[Setup, bool]], other: list[tuple[Setup, bool]]) -> None:
        if not source:
            return
        setup, moved_view = source.pop()
        other.append((self.setup, moved_view))
        now = self.setup.display
        self.setup = setup if moved_view else replace(setup, display=_seen_as(setup.display, now))

    def _bytes_held(self) -> int:
        return sum({id(setup.data.X): setup.data.X.nbytes for setup, _ in self._past}.values())


def _seen_as(display: Display, now: Display) -> Display:
    return display.changed(view=now.view, layers=now.layers, knobs=now.knobs)


def _choices(setup: Setup) -> tuple[object, ...]:
    return setup.settings, setup.display.axes, setup.display.features
