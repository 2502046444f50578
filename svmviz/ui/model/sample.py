"""The tab in which a typed sample is put to each pair's vote."""

import numpy as np
import streamlit as st

from svmviz.analysis.expansion import Ballot, ballot, vote_table
from svmviz.arrays import Floats
from svmviz.ui.model.tables import show_text_table
from svmviz.ui.widgets import as_text
from svmviz.wording import count, vector
from svmviz.work.fit import Fit

MAX_BOXES = 14


def sample_tab(fit: Fit) -> None:
    inputs, result = st.columns([2, 3], gap="large")
    with inputs:
        sample = _typed_sample(fit)
    with result:
        if not np.isfinite(sample).all():
            st.info("Give every feature a value.", icon=":material/info:")
            return
        try:
            votes = ballot(fit, sample)
        except ValueError as error:
            st.warning(str(error), icon=":material/info:")
            return
        _verdict(votes)
        show_text_table(vote_table(fit, votes.decisions), visible_rows=10)
        if fit.settings.scaling != "none" and len(sample) <= MAX_BOXES:
            st.caption(f"After scaling, the model sees x = {vector(fit.scaler.apply(sample))}.")


def _typed_sample(fit: Fit) -> Floats:
    data = fit.data
    st.caption("Type a sample in the data's own units, or start from a row and change it.")
    first = int(data.held_out.argmax())
    row = st.number_input("Start from row", 0, len(data) - 1, first, width=160)
    start = data.X[row].tolist()
    # The boxes start afresh when the row or the features change.
    key = f"model-sample-{hash((row, data.feature_names, *start))}"
    if len(start) > MAX_BOXES:
        table = {"Feature": data.feature_names, "Value": start}
        edited = st.data_editor(table, key=key, disabled=["Feature"], hide_index=True)
        return np.array(edited["Value"], dtype=float)
    columns = st.columns(2, gap="xsmall")
    steps = 10 ** np.floor(np.log10(np.where((span := np.ptp(data.X, axis=0)) > 0, span, 1)) - 1)
    return np.array(
        [
            columns[i % 2].number_input(
                as_text(name),
                value=start[i],
                step=float(steps[i]),
                format="%g",
                key=f"{key}-{i}",
                persist_state="session",
            )
            for i, name in enumerate(data.feature_names)
        ]
    )


def _verdict(votes: Ballot) -> None:
    st.subheader(f"Predicted: {as_text(votes.leaders[0])}")
    if len(votes.votes) > 2:
        ranked = sorted(votes.votes.items(), key=lambda each: -each[1])
        st.markdown(as_text(" · ".join(f"{name}: {count(n, 'vote')}" for name, n in ranked)))
    if len(votes.leaders) > 1:
        st.info(
            f"The vote is tied between {as_text(', '.join(votes.leaders))}. The first class wins, "
            "as in scikit-learn. LIBSVM and e1071 take the first in their own label order.",
            icon=":material/info:",
        )
