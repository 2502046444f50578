"""The board's picture as one HTML file that needs no network."""

from svmviz.data.dataset import Dataset
from svmviz.plots.figure import scene_figure
from svmviz.plots.palette import LIGHT
from svmviz.plots.scene import Scene


def figure_html(scene: Scene, data: Dataset) -> str:
    figure = scene_figure(scene, data, LIGHT, size=11 if len(data) <= 300 else 5)
    figure.update_layout(font_size=16, margin_t=70)
    return str(figure.to_html(include_plotlyjs=True, config={"displaylogo": False}))
