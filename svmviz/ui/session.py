"""One user's work. It lives in Streamlit's session state, which is the only truth."""

import uuid
from collections import defaultdict
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

import streamlit as st

from svmviz.data.builtin import Source
from svmviz.export.document import SavedScene
from svmviz.views.boards import BOARDS
from svmviz.wording import count
from svmviz.work.edits import Adjust
from svmviz.work.fit import Fitter
from svmviz.work.history import History
from svmviz.work.setup import PLAYGROUND, Setup


@dataclass(eq=False)
class Session:
    """histories: by board, for those with points of their own.

    board: the board last shown or opened. wanted_page: a page to switch to on this run.
    recipe: the last built-in set's size, noise and seed, which outlast edits to its points.
    """

    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    histories: dict[str, History] = field(default_factory=dict)
    scenes: tuple[SavedScene, ...] = ()
    scene_index: int | None = None
    board: str = PLAYGROUND
    wanted_page: str | None = None
    recipe: Source | None = None
    deleted_scene: SavedScene | None = None
    selected: tuple[int, ...] = ()
    aspects: dict[str, float] = field(default_factory=dict)
    dark: bool = False
    running: Lock = field(default_factory=Lock)
    messages: list[str] = field(default_factory=list)
    fitters: defaultdict[str, defaultdict[str, Fitter]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(Fitter))
    )

    def history(self, board: str = PLAYGROUND) -> History:
        opening = BOARDS[board].opening
        if opening is None:
            return self.history(PLAYGROUND)
        if board not in self.histories:
            self.histories[board] = History(opening())
        return self.histories[board]

    def show(self, board: str) -> None:
        self.board, self.wanted_page = board, BOARDS[board].page

    def open(self, scene: SavedScene) -> None:
        """Put a scene on its board, as a step that can be undone, and go there."""
        board = scene.board if scene.board in BOARDS else PLAYGROUND
        self.history(board).change(scene.setup)
        self.show(board)

    def open_scene(self, index: int) -> None:
        self.scene_index = index
        self.open(self.scenes[index])

    def step(self, by: int) -> None:
        """To the next or previous saved scene or, if there are none, part of a lesson."""
        if self.scenes:
            index = 0 if self.scene_index is None else self.scene_index + by
            if 0 <= index < len(self.scenes):
                self.open_scene(index)
            return
        siblings, part = self._siblings(), self._part + by
        if not 0 <= part < BOARDS[self.board].parts:
            index = siblings.index(self.board) + by
            if not 0 <= index < len(siblings):
                return
            self.show(siblings[index])
            # Wherever a rehearsal left the lesson, the keys go through all of it.
            part = 0 if by > 0 else BOARDS[self.board].parts - 1
        if part != self._part:
            history = self.history(self.board)
            history.change(Adjust(knobs={"step": part}).apply(history.setup))

    @property
    def _part(self) -> int:
        if BOARDS[self.board].parts == 1:
            return 0
        return round(self.history(self.board).setup.display.knobs.get("step", 0))

    def _siblings(self) -> list[str]:
        return [name for name in BOARDS if BOARDS[name].page == BOARDS[self.board].page]

    @property
    def caption(self) -> str:
        """Where `step` has got to, or nothing if there is nowhere to step."""
        if self.scene_index is not None:
            name = self.scenes[self.scene_index].name
            return f"{self.scene_index + 1}/{len(self.scenes)}  {name}"
        if self.scenes:
            return count(len(self.scenes), "scene")
        siblings = self._siblings()
        return f"{siblings.index(self.board) + 1}/{len(siblings)}" if len(siblings) > 1 else ""


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session(dark=st.context.theme.type == "dark")
    return st.session_state["session"]


def setup() -> Setup:
    """The data and settings that every page shares."""
    return current().history().setup


def change(new: Setup) -> None:
    """Replace them, as one step of undo. Call this from a callback, or rerun afterwards."""
    current().history().change(new)


def change_settings(**changes: Any) -> None:
    change(setup().with_settings(**changes))


def change_display(**changes: Any) -> None:
    change(setup().with_display(**changes))
