"""What the first picture can do without, loaded before the page that needs it is opened."""

import gc
import time
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import streamlit as st

import svmviz.ui
from svmviz.ui.figures import plotly_address

HEAD_START_SECONDS = 1.5
# Streamlit fetches each kind of element's code when it first shows one. These are the heavy ones.
HEAVY_ELEMENTS = ("DataFrame",)


@cache
def browser_loads() -> dict[str, object]:
    """Addresses for the browser to load in a lull."""
    site = Path(st.__file__).parent / "static"
    files = [file for name in HEAVY_ELEMENTS for file in site.glob(f"static/js/{name}.*.js")]
    modules = [file.relative_to(site).as_posix() for file in files]
    return {"plotly": plotly_address(), "modules": modules}


def import_other_pages() -> None:
    """For a thread of its own, once the first page's modules are in."""
    time.sleep(HEAD_START_SECONDS)
    for module in walk_packages(svmviz.ui.__path__, "svmviz.ui."):
        import_module(module.name)
    # As at the start, so that full collections do not walk every object of these libraries.
    gc.collect()
    gc.freeze()
