"""The board's picture as one HTML file that needs no network."""

from svmviz.data.dataset import Dataset
from svmviz.plots.figure import scene_figure
from svmviz.plots.palette import LIGHT
from svmviz.plots.scene import Scene


def figure_html(scene: Scene, data: Dataset) -> str:
    figure = scene_figure(scene, data, LIGHT, size=min(12, max(4, 40 / (1 + len(data)) ** 0.25)))
    figure.update_layout(font_size=16, margin={"l": 90, "r": 30, "t": 70, "b": 80})
    return str(
        figure.to_html(include_plotlyjs=True, default_height="96vh", config={"displaylogo": False})
    )
