"""The top of the Model page: the features, the classic experiment and a summary."""

import numpy as np
import streamlit as st

from svmviz.analysis.classic import TRAINING_ROWS, classic_experiment
from svmviz.ui import session
from svmviz.ui.widgets import bound
from svmviz.wording import count, number
from svmviz.work.fit import Fit
from svmviz.work.setup import Setup


def choices(setup: Setup) -> None:
    names = setup.data.feature_names

    def choose(chosen: list[str]) -> None:
        session.change_display(features=[names.index(name) for name in chosen] or None)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound(
            st.multiselect,
            "Features in the model",
            [names[index] for index in setup.display.features or ()],
            choose,
            key="model-features",
            options=names,
            placeholder=f"All {len(names)} features. Choose some to fit on those alone.",
        )
        st.button(
            "Classic iris experiment",
            icon=":material/school:",
            on_click=lambda: session.change(classic_experiment(session.setup())),
            help=f"Train on the first {TRAINING_ROWS} rows of each species, with features scaled "
            "to [0, 1], C = 2 and the RBF kernel with γ = 1. Undo on the board takes it back.",
        )


def summary(fit: Fit) -> None:
    model, test = fit.model, fit.data.held_out
    each = "one SVM" if len(model.pairs) == 1 else f"{len(model.pairs)} SVMs, one for each pair"
    parts = [
        f"**{len(model.classes)} classes**: {each}",
        f"**{count(len(model.support), 'support vector')}** among "
        f"{count(len(fit.train), 'training row')}",
    ]
    if test.any():
        right = np.count_nonzero((fit.predicted == fit.data.labels)[test])
        parts.append(f"**{right:,} of {count(int(test.sum()), 'test row')}** right")
    st.markdown(" &nbsp;·&nbsp; ".join(parts))
    eigenvalues = [e for p in model.pairs if (e := p.solution.negative_eigenvalue) is not None]
    if eigenvalues:
        st.warning(
            f"The kernel matrix has a negative eigenvalue ({number(min(eigenvalues), 3)}), so the "
            "problem is not convex. This is a local solution (a KKT point), and others may exist.",
            icon=":material/info:",
        )
