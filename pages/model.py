"""Read the fitted model: its functions, each tool's layout, code, and the vote on a sample."""

import streamlit as st

from svmviz.ui import session
from svmviz.ui.model.code import code_tab
from svmviz.ui.model.functions import functions_tab
from svmviz.ui.model.header import choices, summary
from svmviz.ui.model.sample import sample_tab
from svmviz.ui.model.tools import tools_tab
from svmviz.ui.widgets import fitted

TABS = {
    "Decision functions": functions_tab,
    "As each tool prints it": tools_tab,
    "Code": code_tab,
    "Try a sample": sample_tab,
}

setup = session.setup()
choices(setup)
# The container keeps the tabs in one place, whatever is said above them.
with st.container():
    fit = fitted(setup.model_data, setup.settings, "model")
    if fit:
        summary(fit)
if fit:
    tabs = st.tabs(list(TABS), key="model-tab", on_change="rerun")
    for tab, show in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab:
                show(fit)
