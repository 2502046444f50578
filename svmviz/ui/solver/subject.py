"""The two-class problem that a section works on."""

import streamlit as st

from svmviz.insides.replay import chosen_pair
from svmviz.svm.multiclass import Pair
from svmviz.ui import session
from svmviz.ui.widgets import as_text, bound, fitted
from svmviz.views.parts import pair_titles
from svmviz.wording import count
from svmviz.work.fit import Fit


def current_pair() -> tuple[Fit, Pair] | None:
    """The board's points, with a picker if there are many classes; or None, with the reason."""
    setup = session.setup()
    fit = fitted(setup.board_data, setup.settings, "solver")
    if fit is None:
        return None
    pair, titles = chosen_pair(fit, setup.display.focus), pair_titles(fit.data)
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(titles) > 1:
            bound(
                st.selectbox,
                "Pair",
                (pair.negative, pair.positive),
                lambda focus: session.change_display(focus=focus),
                key="solver-pair",
                options=list(titles),
                format_func=titles.get,
                label_visibility="collapsed",
                width=240,
            )
        negative, positive = (as_text(fit.data.classes[c]) for c in (pair.negative, pair.positive))
        features = " and ".join(map(as_text, fit.data.feature_names))
        scaled = "" if setup.settings.scaling == "none" else ", scaled"
        st.caption(
            f"{count(len(pair.rows), 'training point')} in {features}{scaled}. "
            f"y = −1 for “{negative}” and +1 for “{positive}”."
        )
    return fit, pair
