"""Showing a Scene as a small still picture, and the key that a group of them shares."""

from html import escape

import numpy as np
import streamlit as st

from svmviz.data.dataset import Dataset
from svmviz.plots.palette import SHAPES
from svmviz.plots.scene import Scene
from svmviz.plots.thumbnail import clipped
from svmviz.ui.board.component import mount
from svmviz.ui.board.wire import pack
from svmviz.ui.widgets import palette

# SHAPES, as characters.
GLYPHS = "●▲■◆▼✚✖⬟★⬢"
# The height at which marks are as large as the board's.
FULL_SIZE_HEIGHT = 330


def show_thumbnail(scene: Scene, data: Dataset, *, key: str, height: int) -> None:
    """`data` has the Scene's two features."""
    picture = {
        "scene": scene,
        "xy": data.X,
        "labels": data.labels,
        "heldOut": data.held_out,
        "featureNames": [clipped(name, 28) for name in data.feature_names],
        "look": {"palette": palette(), "shapes": SHAPES, "scale": height / FULL_SIZE_HEIGHT},
        "height": height,
    }
    mount("thumbnail", key=key, data=pack(picture), height=height)


def show_key(data: Dataset, *remarks: str) -> None:
    """Each class's mark and name, then `remarks` on the other marks."""
    colours = palette()
    entries = [
        f'<span><span style="color:{colours.classes[label]}">{GLYPHS[label]}</span> '
        f"<bdi>{escape(clipped(data.classes[label], 30))}</bdi></span>"
        for label in np.unique(data.labels)
    ]
    if data.held_out.any():
        remarks += ("hollow: test rows",)
    entries += [f'<span style="color:{colours.muted}">{text}</span>' for text in remarks]
    style = "display:flex; flex-wrap:wrap; column-gap:1em; font-size:0.9rem"
    st.html(f'<div style="{style}">{"".join(entries)}</div>')
