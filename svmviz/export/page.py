"""The board's picture as one HTML file that needs no network."""

from dataclasses import replace

import numpy as np

from svmviz.data.dataset import Dataset
from svmviz.plots.figure import scene_figure
from svmviz.plots.palette import LIGHT
from svmviz.plots.scene import Scene


def figure_html(scene: Scene, data: Dataset) -> str:
    size = min(15, max(4, 42 / (1 + len(data)) ** 0.25))
    if scene.bare:
        # Its dots are the points, seen from elsewhere: the flat ones would be a second copy.
        dots = [replace(each, name=data.classes[int(each.colour)]) for each in scene.dots]
        scene, data = replace(scene, dots=dots), data.take(np.zeros(len(data), bool))
    figure = scene_figure(scene, data, LIGHT, size)
    axis = {"visible": not scene.bare, "title": {"standoff": 8}}
    figure.update_layout(
        font_size=16,
        margin={"l": 70, "r": 30, "t": 50, "b": 60},
        legend={"x": 0.5, "xanchor": "center"},
        xaxis=axis,
        yaxis=axis,
    )
    return str(
        figure.to_html(include_plotlyjs=True, default_height="96vh", config={"displaylogo": False})
    )
