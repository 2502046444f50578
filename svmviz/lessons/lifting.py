"""Maps from the plane into three dimensions, and the spaces that the kernel lesson shows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.data.dataset import Dataset
from svmviz.lessons.points import training_points
from svmviz.plots.geometry import contours
from svmviz.plots.plateaus import steady_grid
from svmviz.plots.space import Space, padded_box, plane_in_box
from svmviz.svm.errors import NotSeparableError
from svmviz.svm.problem import Solution
from svmviz.views.frame import Stage
from svmviz.work.settings import Settings

SHEET_NODES = 49


@dataclass(frozen=True)
class Lift:
    """A feature map φ, and the kernel that gives φ(x)·φ(z) without it.

    `worked` is the kernel's formula, with a gap for each of the numbers that `terms` gives.
    """

    title: str
    names: tuple[str, str, str]
    features: Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]
    formula: str
    worked: str
    terms: Callable[[Floats, Floats], tuple[Any, ...]]
    kernel: Callable[[Floats, Floats], Any]

    def __call__(self, X: Floats) -> Floats:
        return np.stack(self.features(X[..., 0], X[..., 1]), axis=-1)


LIFTS = (
    Lift(
        "Bowl",
        ("x₁", "x₂", "x₁² + x₂²"),
        lambda x1, x2: (x1, x2, x1**2 + x2**2),
        "x·z + ‖x‖²‖z‖²",
        "{} + {} × {}",
        lambda x, z: (x @ z, x @ x, z @ z),
        lambda x, z: x @ z + (x @ x) * (z @ z),
    ),
    Lift(
        "Saddle",
        ("x₁", "x₂", "x₁x₂"),
        lambda x1, x2: (x1, x2, x1 * x2),
        "x·z + (x₁x₂)(z₁z₂)",
        "{} + {} × {}",
        lambda x, z: (x @ z, x.prod(), z.prod()),
        lambda x, z: x @ z + x.prod() * z.prod(),
    ),
    Lift(
        "Squares",
        ("x₁²", "x₂²", "√2·x₁x₂"),
        lambda x1, x2: (x1**2, x2**2, np.sqrt(2) * x1 * x2),
        "(x·z)²",
        "{}²",
        lambda x, z: (x @ z,),
        lambda x, z: (x @ z) ** 2,
    ),
)


def chosen_lift(stage: Stage) -> Lift:
    return LIFTS[round(stage.knob("map", 0, 0, len(LIFTS) - 1))]


def lifted_solution(stage: Stage) -> Solution:
    """The linear SVM on φ(x): with a hard margin if there is one, else with the stage's C."""
    lift, data = chosen_lift(stage), training_points(stage.data)
    lifted = replace(data, X=lift(data.X), feature_names=lift.names)
    try:
        fit = stage.fit(Settings(hard=True), lifted, "lifted")
    except NotSeparableError:
        fit = stage.fit(Settings(C=stage.settings.C), lifted, "lifted softly")
    return fit.model.pairs[0].solution


def _floor(data: Dataset) -> tuple[Floats, Floats, Floats]:
    """The two axes of a grid under the points, and its nodes."""
    xs, ys = np.linspace(*padded_box(data.X, 0.06), SHEET_NODES).T
    return xs, ys, np.stack(np.meshgrid(xs, ys), axis=-1)


def _raised(X: Floats, heights: Floats | float) -> Floats:
    return np.stack(np.broadcast_arrays(X[..., 0], X[..., 1], heights), axis=-1)


def _lifted_box(points: Floats, sheet: Floats) -> tuple[Floats, Floats]:
    """Round the points; but where they are all but level, a box so thin would shred the sheet."""
    level = np.ptp(points, axis=0) < 0.1 * np.ptp(sheet, axis=0)
    low, high = np.where(level, padded_box(np.vstack([points, sheet]), 0), padded_box(points, 0.06))
    return low, high


def lifted_space(stage: Stage, share: float) -> Space:
    """The points, the sheet and the cut, at this share of the way from the floor to φ(x)."""
    lift, data, solution = chosen_lift(stage), training_points(stage.data), lifted_solution(stage)
    xs, ys, nodes = _floor(data)
    flat_low, flat_high = nodes[0, 0], nodes[-1, -1]
    sheet = lift(nodes)
    low, high = _lifted_box(lift(data.X), sheet.reshape(-1, 3))

    def moved(X: Floats) -> Floats:
        spread = low[:2] + (X - flat_low) / (flat_high - flat_low) * (high - low)[:2]
        return (1 - share) * _raised(spread, low[2]) + share * lift(X)

    cut = contours(xs, ys, sheet @ solution.w + solution.b, (0,))[0]
    plane = plane_in_box(solution.w, solution.b, low, high) if share == 1 else np.empty((0, 3))
    names = lift.names if share else ("x₁", "x₂", "")
    return Space(low, high, names, moved(data.X), data.labels, moved(nodes), moved(cut), plane)


def surface_space(stage: Stage) -> Space:
    """The decision function as a landscape, with the plane f = 0."""
    data, function = training_points(stage.data), stage.fit().model.pairs[0].solution.function
    xs, ys, nodes = _floor(data)
    heights = steady_grid(function, xs, ys)
    points = _raised(data.X, function(data.X))
    bottom, top = padded_box(np.append(points[:, 2], [-1, 1])[:, None], 0.25)
    low, high = np.append(nodes[0, 0], bottom), np.append(nodes[-1, -1], top)
    cut = _raised(contours(xs, ys, heights, (0,))[0], 0.0)
    plane = plane_in_box(np.array([0.0, 0, 1]), 0, low, high)
    names = ("x₁", "x₂", "f(x)")
    return Space(low, high, names, points, data.labels, _raised(nodes, heights), cut, plane)
