"""The tab that shows the model as LIBSVM, e1071 and scikit-learn store it."""

import pandas as pd
import streamlit as st

from svmviz.analysis import reading
from svmviz.analysis.layouts import E1071, LIBSVM, SKLEARN, Layout, layout_of
from svmviz.ui.model.tables import rows_that_fit, show_grid, show_text_table
from svmviz.ui.widgets import as_text
from svmviz.work.fit import Fit

TOOLS = {"LIBSVM (MATLAB)": LIBSVM, "e1071 (R)": E1071, "scikit-learn (Python)": SKLEARN}
RHO = "**b = −rho.** `rho` is not the intercept: f(x) = Σ αyK − rho."
NOTES = {
    LIBSVM: (
        RHO,
        "**`Label` is in order of first appearance** in the training rows, not sorted. Only with "
        "the two labels −1 and +1 does +1 always come first.",
        "**The earlier label of a pair is its positive side.**",
        "**`sv_indices` counts the training rows from 1.**",
    ),
    E1071: (
        RHO,
        "**`labels` holds factor levels in order of first appearance** in the training rows. "
        "The earlier one of a pair is its positive side.",
        "**`index` counts the training rows from 1.**",
        "**`svm()` standardises every feature by default** (with n − 1), and `SV` then holds "
        "scaled values. The numbers here are those for `scale = FALSE`.",
    ),
    SKLEARN: (
        "**b = `intercept_`**, with no change of sign.",
        "**`classes_` is sorted.** With two classes the later one is the positive side; with "
        "more, the earlier one of each pair is.",
        "**`support_` counts the training rows from 0.**",
        "**`dual_coef_` has a column for each support vector.** The table shows it transposed.",
    ),
}


def tools_tab(fit: Fit) -> None:
    table, words = st.columns(2, gap="medium")
    with table:
        title = st.segmented_control(
            "Tool",
            TOOLS,
            default=next(iter(TOOLS)),
            required=True,
            key="model-tool",
            label_visibility="collapsed",
            persist_state="session",
        )
        layout = layout_of(fit, TOOLS[title])
        st.code(reading.printout(layout), language=None)
        place = _coefficients(layout)
    with words:
        with st.container(border=True, gap="xsmall"):
            st.markdown(as_text(reading.identify(layout, place)))
            lines = reading.explain(layout, place)
            items = "\n".join(f"- **{as_text(pair)}**. {as_text(text)}" for pair, text in lines)
            st.markdown(items.replace(r" \= ", "&nbsp;=&nbsp;"))
        show_text_table(reading.surface_table(layout), visible_rows=6)
        _notes(layout)


def _coefficients(layout: Layout) -> int:
    """Show the table, and return the place of the chosen support vector."""
    total = len(layout.support)
    table = pd.DataFrame(reading.coefficient_table(layout, rows_that_fit(2 * len(layout.order))))
    shown = f"The first {len(table):,} of {total:,} support vectors. " if len(table) < total else ""
    st.caption(f"{shown}Click a row to have it explained.")
    # A new key drops a selection that was made in another table.
    key = f"model-rows-{hash((layout.tool, layout.support.tobytes()))}"
    state = show_grid(table, 10, key=key, on_select="rerun", selection_mode="single-cell")
    return state.selection.cells[0][0] if state.selection.cells else 0


def _notes(layout: Layout) -> None:
    names = layout.fit.data.classes
    meanings = zip(layout.labels, layout.order, strict=True)
    notes = [
        "Labels: " + as_text(", ".join(f"{label} is {names[c]}" for label, c in meanings)) + ".",
        *NOTES[layout.tool],
    ]
    if any(surface.positive != surface.pair.positive for surface in layout.surfaces):
        notes.append("The other tabs make a pair's later class positive, which can flip f's sign.")
    st.markdown("\n".join(f"- {note}" for note in notes))
