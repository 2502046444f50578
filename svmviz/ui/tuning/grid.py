"""The C × γ heatmap and the best cell in it."""

import streamlit as st

from svmviz.analysis.grid import Grid, choices
from svmviz.analysis.validation import Failure, Trial
from svmviz.plots.grid import describe, grid_figure
from svmviz.ui import session
from svmviz.ui.figures import show_figure
from svmviz.ui.studies import in_instalments, show_notes
from svmviz.ui.tuning.controls import search_controls
from svmviz.ui.widgets import as_text, palette
from svmviz.wording import count, percent
from svmviz.work.settings import KERNEL_TITLES
from svmviz.work.setup import Setup


def _apply(cell: Trial) -> None:
    session.change_settings(**choices(cell))


def show_grid(setup: Setup) -> None:
    heatmap, side = st.columns([3, 1])
    with side.container(horizontal=True):
        validator, lowest_C = search_controls(setup, heatmap)
    grid = Grid(validator, Trial(setup.settings, setup.display.features), lowest_C)
    summary = side.container()
    with in_instalments(grid, side.empty(), "Cross-validating"):
        with heatmap:
            st.markdown(
                f"**{validator.folds}-fold accuracy, {KERNEL_TITLES[grid.kernel]} kernel**"
                "&emsp;:gray[Click a cell to use it.]"
            )
            show_figure(
                grid_figure(grid, setup.settings, palette()),
                on_click=lambda column, row: _apply(grid.cells[round(row)][round(column)]),
                key="grid",
                height=480,
            )
            show_notes(validator.notes)
        with summary:
            _summary(grid, setup)


def _summary(grid: Grid, setup: Setup) -> None:
    if best := grid.best():
        cell, score = best
        label = "Best so far" if grid.pending() else "Best"
        st.metric(f"★ {label}", percent(score.mean))
        st.markdown(describe(cell.settings))
        st.button("Use the best", type="primary", on_click=_apply, args=(cell,))
        st.caption("The best of many scores is a little lucky. Judge it on the test rows.")
    st.caption(f"In use: {describe(setup.settings)}")
    failed = [each for row in grid.outcomes() for each in row if isinstance(each, Failure)]
    if failed:
        st.caption(f"✕ No score for {count(len(failed), 'cell')}. {as_text(failed[0].reason)}")
