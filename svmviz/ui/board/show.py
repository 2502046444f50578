"""Putting a board on the page, with the frame for the session's committed state."""

from dataclasses import replace

import streamlit as st

from svmviz.data.dataset import MAX_CLASSES, MAX_ROWS
from svmviz.plots.palette import DARK, LIGHT, SHAPES
from svmviz.ui import keeper, session
from svmviz.ui.board.component import mount
from svmviz.ui.board.rival import Rival
from svmviz.ui.board.wire import pack
from svmviz.ui.turns import turns
from svmviz.ui.widgets import solving
from svmviz.views.boards import BOARDS
from svmviz.views.frame import Stage
from svmviz.work.display import USUAL_ASPECT
from svmviz.work.edits import spare_class_names
from svmviz.work.setup import PLAYGROUND

_PALETTES = {"light": LIGHT, "dark": DARK}


def _rival() -> Rival:
    return st.session_state.setdefault("rival", Rival())


def stage_of(name: str) -> Stage:
    """The committed state of a board. Its `fit` shares the board's own, at no further cost."""
    work = session.current()
    setup = work.history(name).setup
    window = setup.display.view.window(work.aspects.get(name, USUAL_ASPECT))
    return Stage(
        setup.board_data,
        setup.settings,
        setup.display,
        window,
        fitters=work.fitters[name],
        rival=_rival(),
    )


def show_board(name: str, *, above: int = 0) -> None:
    """`above` is the height in pixels that the page uses over the board."""
    work, rival = session.current(), _rival()
    work.board, rival.waiting = name, False
    history = work.history(name)
    with solving(slot=st.container(key="board-progress").empty()) as budget:
        stage = replace(stage_of(name), budget=budget)
        frame = BOARDS[name].draw(stage)

    data = stage.data
    state = {
        "board": name,
        "session": work.id,
        "acknowledged": keeper.progress().acknowledged,
        "restored": keeper.progress().restored,
        "title": history.setup.title,
        "source": history.setup.source,
        "xy": data.X,
        "labels": data.labels,
        "heldOut": data.held_out,
        "classes": data.classes,
        "spareClasses": spare_class_names(data.classes)[: MAX_CLASSES - len(data.classes)],
        "featureNames": data.feature_names,
        "settings": stage.settings,
        "display": stage.display,
        "aspect": work.aspects.get(name, USUAL_ASPECT),
        "selected": work.selected if name == PLAYGROUND else (),
        "canUndo": history.can_undo,
        "canRedo": history.can_redo,
        "caption": work.caption,
        "above": above,
        "maxPoints": MAX_ROWS,
        "palettes": _PALETTES,
        "shapes": SHAPES,
        "frame": frame,
    }
    mount("board", key=f"board-{BOARDS[name].page}", data=pack(state))


def wait_for_rival() -> None:
    """Call this last on a page: it redraws once a slow SVC ends, unless new input comes first."""
    rival = _rival()
    if rival.waiting:
        pulse = st.empty()
        turns.leave()
        while not rival.finished(0.05):
            pulse.empty()
        st.rerun()
