"""The Tuning page's controls: features, test rows, folds and the range of C."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from svmviz.analysis.grid import LOWEST_C, ladder
from svmviz.analysis.validation import FOLDS, Validator
from svmviz.data.split import RARE_ROWS, split
from svmviz.ui import session
from svmviz.ui.studies import or_stop
from svmviz.ui.widgets import bound, remembered, reporting
from svmviz.wording import number
from svmviz.work.setup import Setup

USUAL_TEST_PERCENT = 30
LOWEST_COSTS = ladder(1e-8, 11, (1,))


def hold_out(percent: int) -> None:
    setup = session.setup()
    with reporting():
        data = split(setup.data, percent / 100, st.session_state.get("split-seed", 0))
        session.change(replace(setup, data=data))


def data_controls(setup: Setup) -> None:
    percent = 5 * round(20 * float(setup.data.held_out.sum()) / max(len(setup.data), 1))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound(
            st.slider, "Test rows", min(percent, 90), hold_out, key="split-share",
            min_value=0, max_value=90, step=5, format="%d%%", width=220,
        )  # fmt: skip
        st.number_input(
            "Split seed", 0, 2**32 - 1, key="split-seed", on_change=hold_out, args=(percent,),
            disabled=not percent, persist_state="session", width=130,
        )  # fmt: skip
        if len(setup.data.feature_names) > 2:
            _features(setup)


def _features(setup: Setup) -> None:
    names, features, axes = setup.data.feature_names, setup.display.features, setup.display.axes

    def choose(chosen: list[str]) -> None:
        session.change_display(features=[names.index(name) for name in chosen] or None)

    bound(
        st.multiselect, "Features", [names[index] for index in features or ()], choose,
        key="tuning-features", options=names, placeholder=f"All {len(names)}", wrap=False,
        select_all=False,
    )  # fmt: skip
    label, other = ("Use all", None) if features == axes else ("Use the board's two", axes)
    st.button(label, key="tuning-swap", on_click=lambda: session.change_display(features=other))


def search_controls(setup: Setup, page: Any) -> tuple[Validator, float]:
    """The folds and the lowest C. If the data cannot be folded, `page` says why, and ends."""
    kept: dict[str, Any] = {"persist_state": "session"}
    folds = st.number_input("Folds", 2, RARE_ROWS, FOLDS, key="folds", width=110, **kept)
    lowest = st.selectbox(
        "C from", LOWEST_COSTS, LOWEST_COSTS.index(LOWEST_C), number, "lowest-C", width=110, **kept
    )
    shuffle = st.checkbox(
        "Shuffle folds",
        key="shuffle",
        help="Unshuffled, as in scikit-learn, each fold is a run of neighbouring rows. "
        "Shuffle if the rows are in a meaningful order.",
        **kept,
    )
    inputs = (setup.data, folds, shuffle)
    prepare = partial(remembered, "tuning-folds", inputs, partial(Validator, *inputs))
    with page:
        return or_stop(prepare), lowest
