"""Scenes for small pictures."""

from svmviz.data.dataset import Dataset
from svmviz.data.scaling import Scaler
from svmviz.plots.scene import Scene
from svmviz.plots.solved import inseparable_scene, solved_scene
from svmviz.svm.errors import NotSeparableError, SolveError
from svmviz.work.display import Layer, View
from svmviz.work.fit import Fit

LAYERS: tuple[Layer, ...] = ("boundary", "margins", "shading", "support")


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def small_scene(
    data: Dataset, result: Fit | SolveError | None = None, linear: bool = False
) -> Scene:
    """A fit in two features, or why there is none, or else only a frame for the points.

    Each axis is stretched to its own feature, since room is short. `linear` is the kernel's kind.
    """
    window = View.around(data.X, Scaler.fitted("unit", data.X).scale).changed(unit=None)
    if isinstance(result, Fit):
        return solved_scene(result, window, LAYERS)
    if isinstance(result, NotSeparableError):
        return inseparable_scene(data, window, result, linear)
    return Scene(window)
