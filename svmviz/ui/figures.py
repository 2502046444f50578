"""Showing a Plotly figure.

`st.plotly_chart` throws a figure away whenever it changes, draws the new one several times over,
and holds the rest of the page up meanwhile. This draws it once, in place, after the page.
"""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

import plotly
import plotly.graph_objects as go
import streamlit as st
from streamlit.components.v1 import declare_component

from svmviz.ui.board.component import mount


def show_figure(
    figure: go.Figure,
    *,
    key: str,
    height: int = 380,
    on_click: Callable[[float, float], object] | None = None,
) -> None:
    """`on_click` is called with the x and y of a clicked point."""

    def clicked() -> None:
        if on_click and (point := st.session_state[key].get("click")):
            on_click(*point)

    data = {
        "figure": figure.to_json(),
        "height": height,
        "clickable": on_click is not None,
        "library": plotly_address(),
    }
    # Plotly puts its styles in the page's head, which a shadow root would shut out.
    mount("figure", isolated=False, key=key, data=data, height=height, on_click_change=clicked)


@cache
def plotly_address() -> str:
    """Have Streamlit serve the plotly.js that comes with the Python package; return its address."""
    folder = declare_component("plotly", path=str(files(plotly) / "package_data"))
    return f"component/{folder.name}/plotly.min.js?{plotly.__version__}"
