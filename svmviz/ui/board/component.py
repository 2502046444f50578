"""Mounting one of the modules in static/ as a Streamlit component."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

# Streamlit runs this from a blob, which cannot import by a relative path. The page's own
# address gives the base path, whatever proxy it is behind.
# If new data comes while the module loads, Streamlit mounts both and then cleans up after the
# first, which would take the second away too.
_LOADER = """
const module = await import(new URL("board/{name}.js", location.href));
const latest = new WeakMap();
export default (component) => {{
  latest.set(component.parentElement, component);
  const cleanUp = module.default(component);
  return () => latest.get(component.parentElement) === component && cleanUp?.();
}};
"""


def mount(name: str, *, isolated: bool = True, **options: Any) -> None:
    """An `isolated` component is in a shadow root, out of reach of the page's styles."""
    _component(name, isolated)(**options)


@cache
def _component(name: str, isolated: bool) -> Callable[..., object]:
    loader = _LOADER.format(name=name)
    return st.components.v2.component(f"svmviz_{name}", js=loader, isolate_styles=isolated)
