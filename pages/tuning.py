"""Judging a model on rows it has not seen, and choosing C and γ."""

import streamlit as st

from svmviz.ui import session
from svmviz.ui.tuning.controls import data_controls
from svmviz.ui.tuning.grid import show_grid
from svmviz.ui.tuning.path import show_path
from svmviz.ui.tuning.results import show_results

VIEWS = {"Train and test": show_results, "C × γ grid": show_grid, "C path": show_path}

setup = session.setup()
data_controls(setup)
tabs = st.tabs(list(VIEWS), key="tuning-view", on_change="rerun")
for tab, show in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            show(setup)
