"""A real problem in 57 features: telling spam from other mail."""

import streamlit as st

from svmviz.data.builtin import CATALOGUE
from svmviz.insides.spam import SpamFilter, train_filter
from svmviz.plots.solver_charts import margins_figure, weights_figure
from svmviz.svm.errors import SolveError
from svmviz.ui.figures import show_figure
from svmviz.ui.widgets import as_text, palette, remembered, solving
from svmviz.wording import milliseconds, number, percent

WEIGHTS_SHOWN = 14
SAMPLES = {True: "A random 20%", False: "Every fifth row"}


def spam_section() -> None:
    introduction = st.empty()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        random = st.selectbox(
            "Train on", SAMPLES, format_func=SAMPLES.__getitem__, key="spam-random",
            persist_state="session", width=160,
        )  # fmt: skip
        seed = st.number_input(
            "Seed", 0, 2**32 - 1, disabled=not random, key="spam-seed",
            persist_state="session", width=130,
        )  # fmt: skip
        spam = _trained(seed if random else None)
        if spam is None:
            return
        fit = spam.fit
        for label, value in (
            ("Held-out accuracy", percent(spam.accuracy(held_out=True))),
            ("Training accuracy", percent(spam.accuracy(held_out=False))),
            ("Objective", number(spam.solution.objective, 9)),
            ("b", number(spam.solution.b, 6)),
            ("Solved in", milliseconds(fit.seconds)),
        ):
            st.metric(label, value, width="content")
    introduction.markdown(
        f"A linear SVM with C = 1, trained on {len(fit.train):,} of {len(fit.data):,} emails "
        f"with {len(fit.data.feature_names)} unscaled features, calls a message spam "
        "if sign(b + w·x) is +1. The sidebar does not apply here."
    )

    weights, margins = st.columns([2, 3], gap="medium")
    with weights:
        st.subheader("The largest weights")
        show_figure(weights_figure(spam.largest_weights(WEIGHTS_SHOWN), palette()), key="weights")
        st.caption(
            "A weight is per unit of its feature: mostly, per 1% of a message's words or "
            "characters. So a rare word can have a large weight and seldom matter."
        )
    with margins:
        st.subheader("Margins")
        show_figure(margins_figure(spam, palette()), key="margins")
        (_, blocked), (missed, _) = spam.confusion(held_out=True)
        st.caption(
            f"Left of 0 is a mistake: among those held out, {missed:,} spam messages get through "
            f"and {blocked:,} good ones are blocked. {int(spam.solution.free.sum())} free support "
            "vectors sit exactly at 1. The end bars hold all that lies beyond them."
        )
    st.caption(as_text(f"Data: {CATALOGUE['spam'].credit}"))


def _trained(seed: int | None) -> SpamFilter | None:
    try:
        with solving() as budget:
            return remembered("spam", (seed,), lambda: train_filter(seed, budget))
    except SolveError as error:
        st.warning(as_text(str(error)), icon=":material/info:")
        return None
