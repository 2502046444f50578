"""The Lessons page: the picker, the lesson's link, and what goes under its board."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import pandas as pd
import streamlit as st

from svmviz.lessons.catalogue import LESSONS
from svmviz.lessons.drawing import Case
from svmviz.lessons.duality import kkt_room
from svmviz.lessons.gram import gram_matrices
from svmviz.lessons.lesson import Extra, require_moderate
from svmviz.lessons.lifting import lifted_space, surface_space
from svmviz.lessons.points import MAX_BORROWED, borrowed
from svmviz.lessons.soft_margin import trade_by_cost
from svmviz.plots.space import Space
from svmviz.plots.teaching import gram_figure, space_figure, spectrum_figure, trade_figure
from svmviz.svm.errors import SolveError
from svmviz.svm.problem import Role
from svmviz.ui import keeper, session
from svmviz.ui.board.show import stage_of
from svmviz.ui.figures import show_figure
from svmviz.ui.sharing import share_button
from svmviz.ui.widgets import as_text, bound, palette, reporting, solving
from svmviz.views.frame import Stage
from svmviz.work.settings import KERNEL_TITLES
from svmviz.work.setup import Setup

LINK_PARAMETER = "lesson"


def current_lesson() -> str:
    """The lesson to show, which is then kept in the address.

    A new address wins; then the board that a scene, a key or the picker opened; then the last.
    """
    work, linked = session.current(), st.query_params.get(LINK_PARAMETER)
    last = st.session_state.get("last-lesson")
    if linked and linked not in LESSONS:
        st.toast("That link names no lesson, so here is another.", icon=":material/info:")
    # A quick second key or click is sent before the browser has heard of the last new address.
    acted = keeper.delivery() is not None or (work.board in LESSONS and work.board != last)
    is_new = linked != last and not (last and acted)
    wishes = (linked if is_new else None, work.board, last, *LESSONS)
    name = next(wish for wish in wishes if wish and wish in LESSONS)
    work.board = st.session_state["last-lesson"] = name
    if linked != name:
        st.query_params[LINK_PARAMETER] = name
    return name


def lesson_sidebar(name: str) -> None:
    titles = {each: f"{i}\\. {LESSONS[each].title}" for i, each in enumerate(LESSONS, 1)}
    with st.sidebar:
        show = session.current().show
        bound(st.radio, "Lesson", name, show, key="lesson", options=titles, format_func=titles.get)
        st.button(
            "Use my points",
            icon=":material/input:",
            width="stretch",
            help="Copies the playground's training points: the pair of classes in focus, or else "
            f"the first two, and at most {MAX_BORROWED} points. They are scaled if the playground "
            "scales them, or if the two ranges differ widely.",
            on_click=_use_playground_points,
            args=(name,),
        )
        st.button(
            "Reset",
            icon=":material/restart_alt:",
            width="stretch",
            help="Brings back the lesson's own points and settings. You can undo it.",
            on_click=lambda: _start(name, LESSONS[name].points()),
        )
        share_button(name)
        st.caption("Scroll down for the mathematics.")


def _use_playground_points(name: str) -> None:
    work = session.current()
    with reporting():
        setup, sentence = borrowed(work.history(name).setup, session.setup())
        _start(name, setup)
        work.messages.append(sentence)


def _start(name: str, setup: Setup) -> None:
    """Put other points on a lesson's board, and stay at its step."""
    history = session.current().history(name)
    history.change(LESSONS[name].started(setup, history.setup.display.knobs.get("step", 0)))


def lesson_details(name: str) -> None:
    """The derivation, and the step's table or figures where it has some."""
    lesson, stage = LESSONS[name], stage_of(name)
    step = lesson.steps[lesson.step_index(stage)]
    # The board has already said why, if there is no solution.
    with st.container(), suppress(SolveError), solving() as budget:
        if step.extra:
            require_moderate(stage)
            EXTRAS[step.extra](step.staged(replace(stage, budget=budget)))
    with st.container(width=820):
        st.subheader("The mathematics")
        st.markdown(lesson.derivation)


def _point_table(stage: Stage) -> None:
    case = Case(stage)
    solution, room = case.solution, kkt_room(case.solution)
    table = {
        "row": case.rows,
        "x₁": case.X[:, 0],
        "x₂": case.X[:, 1],
        "y": case.y.astype(int),
        "α": solution.alpha,
        "y·f": solution.margins,
        "ξ": solution.slack,
        "α·(y·f − 1 + ξ)": solution.alpha * room,
        "place": [Role(role).words for role in solution.roles],
    }
    st.subheader("Point by point")
    figures = st.column_config.NumberColumn(format="%.5g")
    formats = dict.fromkeys(list(table)[1:-1], figures)
    st.dataframe(pd.DataFrame(table), hide_index=True, column_config=formats)


def _trade(stage: Stage) -> None:
    stage.fit()
    st.subheader("The trade, across C")
    show_figure(trade_figure(trade_by_cost(stage), stage.settings.C, palette()), key="trade")


def _turnable(stage: Stage, space: Space) -> None:
    st.subheader("Drag to turn it")
    show_figure(space_figure(space, stage.data.classes, palette()), key="space", height=560)


def _gram_matrices(stage: Stage) -> None:
    matrices = gram_matrices(stage)
    st.subheader("All four Gram matrices, and their eigenvalues")
    for column, (name, gram) in zip(st.columns(len(matrices)), matrices.items(), strict=True):
        with column:
            st.markdown(as_text(KERNEL_TITLES[name]), text_alignment="center")
            show_figure(gram_figure(gram.entries, palette()), key=f"gram-{name}", height=230)
            show_figure(spectrum_figure(gram.eigenvalues, palette()), key=f"λ-{name}", height=240)


EXTRAS: dict[Extra, Callable[[Stage], None]] = {
    "points": _point_table,
    "trade": _trade,
    "lift": lambda stage: _turnable(stage, lifted_space(stage, 1)),
    "surface": lambda stage: _turnable(stage, surface_space(stage)),
    "grams": _gram_matrices,
}
