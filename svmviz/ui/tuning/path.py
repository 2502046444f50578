"""The C path's four figures."""

from functools import partial

import streamlit as st

from svmviz.analysis.path import CPath
from svmviz.analysis.validation import Trial
from svmviz.plots.path import PathFigures
from svmviz.ui import session
from svmviz.ui.figures import show_figure
from svmviz.ui.studies import in_instalments, show_notes
from svmviz.ui.tuning.controls import search_controls
from svmviz.ui.widgets import bound, palette, remembered
from svmviz.wording import number
from svmviz.work.setup import Setup

HEIGHT = 222


def _use(C: float, _: float) -> None:
    session.change_settings(hard=False, C=C)


def show_path(setup: Setup) -> None:
    controls, page = st.container(horizontal=True, vertical_alignment="bottom"), st.container()
    with controls:
        validator, lowest_C = search_controls(setup, page)
        # The path is the same whichever C is in use.
        trial = Trial(setup.settings, setup.display.features).changed(hard=False, C=lowest_C)
        inputs = (validator, trial, lowest_C)
        path = remembered("tuning-path", inputs, partial(CPath, *inputs))
        pair = _pair(path, setup)
        relative = st.checkbox("α as a share of C", True, key="relative", persist_state="session")
        slot = st.empty()
    with in_instalments(path, slot, "Following C"), page:
        figures = PathFigures(path, setup.settings.cost, palette())
        left, right = st.columns(2)
        with left.container(gap=None):
            show_figure(figures.errors(), key="path-errors", height=HEIGHT, on_click=_use)
            show_figure(figures.support(), key="path-support", height=HEIGHT, on_click=_use)
        with right.container(gap=None):
            show_figure(figures.margin(pair), key="path-margin", height=HEIGHT, on_click=_use)
            show_figure(figures.alphas(pair, relative), key="path-alphas", height=HEIGHT)
        show_notes(["Click a dot to use its C.", *validator.notes, *_gaps(path)])


def _pair(path: CPath, setup: Setup) -> int:
    """The index of the pair of classes in focus, which the board shares."""
    focus = setup.display.focus
    shown = focus if focus in path.pairs else path.pairs[-1]
    if len(path.pairs) > 1:
        bound(
            st.selectbox, "Margin and α of", shown, lambda new: session.change_display(focus=new),
            key="path-pair", options=path.pairs, width=220,
            format_func=lambda pair: setup.data.pair_name(*pair),
        )  # fmt: skip
    return path.pairs.index(shown)


def _gaps(path: CPath) -> list[str]:
    notes = []
    if failures := path.failures():
        costs = ", ".join(number(C) for C, _ in failures)
        notes.append(f"No result at C = {costs}. {failures[0][1].reason}")
    if path.lacks_width():
        notes.append("The margin has no width where w = 0 or the kernel is indefinite.")
    return notes
