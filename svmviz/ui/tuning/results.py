"""The model's results on the test rows."""

from statistics import fmean

import streamlit as st

from svmviz.analysis.evaluation import accuracy, confusion, roc_curves
from svmviz.arrays import Bools
from svmviz.plots.evaluation import confusion_figure, mistakes_scene, roc_figure
from svmviz.ui.figures import show_figure
from svmviz.ui.thumbnail import show_key, show_thumbnail
from svmviz.ui.tuning.controls import USUAL_TEST_PERCENT, hold_out
from svmviz.ui.widgets import as_text, fitted, palette
from svmviz.wording import count, percent
from svmviz.work.fit import Fit
from svmviz.work.setup import Setup

HEIGHT = 330


def show_results(setup: Setup) -> None:
    fit = fitted(setup.model_data, setup.settings, "tuning")
    if fit is None:
        return
    _accuracies(fit)
    held_out = fit.data.held_out
    judged, kind = (held_out, "test") if held_out.any() else (~held_out, "training")
    points, matrix, curves = st.columns([6, 5, 5])
    with points:
        st.markdown(f"**Mistakes on the {kind} rows**")
        _mistakes(setup, fit, judged)
    with matrix:
        st.markdown(f"**Confusion matrix, {kind} rows**")
        figure = confusion_figure(*confusion(fit, judged), palette())
        show_figure(figure, key="confusion", height=HEIGHT)
    with curves:
        st.markdown(f"**ROC, {kind} rows**")
        _roc(fit, judged)


def _accuracies(fit: Fit) -> None:
    held_out = fit.data.held_out
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        for kind, rows in (("Training", ~held_out), ("Test", held_out)):
            if rows.any():
                label = f"{kind} accuracy, {count(int(rows.sum()), 'row')}"
                st.metric(label, percent(accuracy(fit, rows)), width="content")
        st.metric("Support vectors", f"{len(fit.model.support):,}", width="content")
        if not held_out.any():
            label = f"Hold out {USUAL_TEST_PERCENT}% for testing"
            st.button(label, type="primary", on_click=hold_out, args=(USUAL_TEST_PERCENT,))
            st.caption("A model always looks better on the rows it was trained on.")


def _mistakes(setup: Setup, fit: Fit, judged: Bools) -> None:
    features = len(fit.data.feature_names)
    shown = fit.data if features == 2 else setup.board_data
    show_thumbnail(mistakes_scene(fit, shown, judged), shown, key="mistakes", height=HEIGHT)
    show_key(shown, "red ring: a mistake")
    if features != 2:
        st.caption(f"The model uses {count(features, 'feature')}, so it has no boundary to draw.")


def _roc(fit: Fit, judged: Bools) -> None:
    curves, pairs = roc_curves(fit, judged), fit.model.pairs
    if not curves:
        st.info("A ROC curve needs test rows from two classes that the model was trained on.")
        return
    show_figure(roc_figure(curves, palette()), key="roc", height=HEIGHT)
    positive = (
        f"The positive class is {as_text(fit.data.classes[pairs[0].positive])}."
        if len(pairs) == 1
        else "Each pair is judged on its own two classes, with the second positive. "
        f"Their mean area is {fmean(curve.area for curve in curves):.3f}."
    )
    st.caption(f"{positive} The dot is the model's own threshold, f = 0.")
