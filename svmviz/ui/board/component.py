"""Mounting one of the modules in static/ as a Streamlit component."""

from typing import Any

import streamlit as st

# Streamlit runs this from a blob, which cannot import by a relative path. The page's own
# address gives the base path, whatever proxy it is behind.
_LOADER = """
const module = await import(new URL("board/{name}.js", location.href));
export default module.default;
"""


def mount(name: str, **options: Any) -> None:
    st.components.v2.component(f"svmviz_{name}", js=_LOADER.format(name=name))(**options)
