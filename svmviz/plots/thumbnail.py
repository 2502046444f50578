"""Small figures of a Scene, and the one key that a group of them shares."""

from dataclasses import replace
from html import escape

import numpy as np
import plotly.graph_objects as go

from svmviz.data.dataset import Dataset
from svmviz.plots.figure import scene_figure
from svmviz.plots.palette import Palette
from svmviz.plots.scene import Scene
from svmviz.plots.solved import inseparable_scene, solved_scene
from svmviz.svm.errors import NotSeparableError, SolveError
from svmviz.work.display import Layer, View
from svmviz.work.fit import Fit, scaler_for
from svmviz.work.settings import Settings

# The palette's SHAPES, as characters.
GLYPHS = "●▲■◆▼✚✖⬟★⬢"
LAYERS: tuple[Layer, ...] = ("boundary", "margins", "shading", "support")


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def small_scene(data: Dataset, settings: Settings, result: Fit | SolveError | None) -> Scene:
    """A fit in two features, or why there is none, or else only a frame for the points.

    Each axis is stretched to its own feature, since room is short.
    """
    window = View.around(data.X, scaler_for(data, settings.changed(scaling="unit")).scale)
    window = window.changed(unit=None)
    if isinstance(result, Fit):
        return solved_scene(result, window, LAYERS)
    if isinstance(result, NotSeparableError):
        return inseparable_scene(data, window, result, settings.kernel == "linear")
    return Scene(window)


def thumbnail(scene: Scene, data: Dataset, palette: Palette, size: float = 6) -> go.Figure:
    """`size` is a point's diameter in pixels; a crowd is drawn smaller."""
    data = replace(data, feature_names=tuple(clipped(name, 28) for name in data.feature_names))
    figure = scene_figure(scene, data, palette, size * (1 if len(data) <= 300 else 0.65))
    # Set one by one: update_layout would take as long as building the figure.
    figure.layout.showlegend = False
    figure.layout.margin = {"l": 40, "r": 4, "t": 4, "b": 36}
    for axis in (figure.layout.xaxis, figure.layout.yaxis):
        axis.title.standoff = 4
        axis.fixedrange = True
    return figure


def key_html(data: Dataset, palette: Palette, *remarks: str) -> str:
    """Each class's mark and name, then `remarks`."""
    entries = [
        f'<span style="color:{palette.classes[label]}">{GLYPHS[label]}</span>&nbsp;'
        f"<bdi>{escape(clipped(data.classes[label], 30))}</bdi>"
        for label in np.unique(data.labels)
    ]
    entries += [f'<span style="color:{palette.muted}">{escape(text)}</span>' for text in remarks]
    return f'<div style="font-size:0.9rem">{"&emsp;".join(entries)}</div>'
