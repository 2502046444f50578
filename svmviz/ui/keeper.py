"""The link between the browser and the session: edits come in, and a copy of the work goes out.

The browser resends each numbered message until it is acknowledged, so none is lost, and hands
its copy to any new session, so a reload or a restart loses nothing.
"""

from dataclasses import dataclass, field, replace
from functools import partial
from threading import Lock
from typing import Annotated, Any, Literal

import streamlit as st
from pydantic import Field, TypeAdapter

from svmviz.export.document import SavedScene, from_token, to_token
from svmviz.record import Record, RowIndex
from svmviz.ui import session
from svmviz.ui.ahead import browser_loads
from svmviz.ui.board.component import mount
from svmviz.ui.widgets import remembered, reporting
from svmviz.views.boards import BOARDS
from svmviz.work.edits import Edit, RowEdit

# A browser tab's storage holds about 5 MB.
MAX_KEPT_VALUES = 150_000
LINK_PARAMETER = "s"


class _Travel(Record):
    kind: Literal["undo", "redo"]


class _Step(Record):
    kind: Literal["step"]
    by: Literal[-1, 1]


class _Select(Record):
    kind: Literal["select"]
    rows: tuple[RowIndex, ...] = Field(max_length=1)


class _Resize(Record):
    kind: Literal["resize"]
    aspect: float = Field(ge=0.05, le=20)


_ACTION: TypeAdapter[Any] = TypeAdapter(
    Annotated[Edit | _Travel | _Step | _Select | _Resize, Field(discriminator="kind")]
)


class _Message(Record):
    """`points` is how many the board had when the action was taken."""

    number: int
    board: str
    points: int
    action: dict[str, Any]


class _Copy(Record):
    boards: list[str] = Field(max_length=len(BOARDS))
    scenes: str
    scene_index: int | None = Field(ge=0)


class _Outbox(Record):
    session: str
    dark: bool
    restore: _Copy | None
    messages: list[_Message]


@dataclass
class Progress:
    """How far this session has got with the browser's messages, and the link it was opened by."""

    acknowledged: int = 0
    restored: bool = False
    link: list[SavedScene] = field(default_factory=list)
    # A new run can begin before the one that it replaces has stopped.
    lock: Lock = field(default_factory=Lock)


def progress() -> Progress:
    return st.session_state.setdefault("keeper-progress", Progress())


def keep(page: str) -> None:
    """Open any link in the address, and mount the browser's side. Call it first on every run."""
    work, state = session.current(), progress()
    if token := st.query_params.get(LINK_PARAMETER):
        # From here on a reload should bring back the user's work, not the link's.
        del st.query_params[LINK_PARAMETER]
        with reporting():
            state.link = from_token(token)
            work.open(state.link[0])

    boards = [
        remembered(
            f"kept-{name}", (history.setup,), partial(_token, SavedScene("", history.setup, name))
        )
        for name, history in work.histories.items()
    ]
    data = {
        "session": work.id,
        "acknowledged": state.acknowledged,
        "restored": state.restored,
        "dark": work.dark,
        "page": page,
        "ahead": browser_loads(),
        "copy": {
            "boards": boards,
            "scene_index": work.scene_index,
            "scenes": remembered("kept-scenes", work.scenes, partial(_token, *work.scenes)),
        },
    }
    mount("keeper", key="keeper", data=data, on_outbox_change=_receive)


def _token(*scenes: SavedScene) -> str:
    return to_token([_small_enough(scene) for scene in scenes]) if scenes else ""


def _small_enough(scene: SavedScene) -> SavedScene:
    setup = scene.setup
    if setup.source or setup.data.X.size <= MAX_KEPT_VALUES:
        return scene
    narrow = replace(
        setup,
        data=setup.board_data,
        title=f"{setup.title} (two features only: load the file again for the rest)",
        display=setup.display.changed(axes=(0, 1), features=None),
    )
    return replace(scene, setup=narrow)


def delivery() -> object:
    """The browser's outbox if that is what started this run, or else None."""
    return st.session_state.get("keeper", {}).get("outbox")


def _receive() -> None:
    work, state, sent = session.current(), progress(), delivery()
    # A message that comes with a change of page is dropped by Streamlit; it will be resent.
    if sent is None:
        return
    with state.lock, reporting():
        outbox = _Outbox.model_validate(sent)
        if outbox.session != work.id:
            return
        work.dark = outbox.dark
        restoring = outbox.restore is not None and not state.restored
        if outbox.restore and restoring:
            state.restored = True
            _restore(work, outbox.restore)
        for message in outbox.messages:
            if message.number > state.acknowledged:
                with reporting():
                    _act(work, message)
                state.acknowledged = message.number
        if restoring and state.link:
            work.open(state.link[0])


def _restore(work: session.Session, copy: _Copy) -> None:
    what = "browser's copy of your work"
    for token in copy.boards:
        with reporting():
            scene = from_token(token, what)[0]
            if scene.board in BOARDS:
                work.history(scene.board).setup = scene.setup
    if copy.scenes:
        with reporting():
            work.scenes = tuple(from_token(copy.scenes, what))
            if copy.scene_index is not None and copy.scene_index < len(work.scenes):
                work.scene_index = copy.scene_index


def _act(work: session.Session, message: _Message) -> None:
    if message.board not in BOARDS:
        raise ValueError("The board sent a message for a board that does not exist.")
    history = work.history(message.board)
    match action := _ACTION.validate_python(message.action):
        case _Travel(kind="undo"):
            history.undo()
        case _Travel():
            history.redo()
        case _Step():
            work.step(action.by)
        case _Select():
            work.selected = action.rows
        case _Resize():
            work.aspects[message.board] = action.aspect
        case RowEdit() if message.points != len(history.setup.data):
            raise ValueError("The points changed under that edit, so it was not applied.")
        case _:
            history.change(action.apply(history.setup))
