"""The Scene of a fit in two features: boundary, margins, shading, support vectors and slack."""

from collections.abc import Collection, Sequence
from itertools import combinations

import numpy as np

from svmviz.arrays import Floats
from svmviz.data.dataset import Dataset
from svmviz.plots.geometry import contours, convex_hull, grid_axes, straight_line
from svmviz.plots.layers import level_lines
from svmviz.plots.plateaus import steady_grid
from svmviz.plots.scene import TIED, Label, Line, Marks, Ring, Scene, Shading, segments
from svmviz.svm.errors import NotSeparableError
from svmviz.svm.function import Function
from svmviz.svm.multiclass import Pair, vote
from svmviz.wording import number
from svmviz.work.display import LAYERS, Layer, View
from svmviz.work.fit import Fit

# Odd counts, so that a preview's shading can leave out every other line and keep the edges.
GRID = (129, 89)
MAX_SLACK_LABELS = 12
MAX_SLACK_SEGMENTS = 400


def solved_scene(
    fit: Fit,
    window: View,
    layers: Collection[Layer] = LAYERS,
    focus: tuple[int, int] | None = None,
    rival: Sequence[Function] = (),
) -> Scene:
    """One pair in detail if there is only one or one is in focus, else the voted regions.

    `rival` is SVC's f for each pair.
    """
    pair, scene = fit.focused(focus), Scene(window)
    shown = [i for i, each in enumerate(fit.model.pairs) if pair in (None, each)]
    xs, ys = _grid_for(fit, window)
    classes = (pair.negative, pair.positive) if pair else fit.model.classes

    def grids(functions: Sequence[Function]) -> Floats:
        return np.array([drawn_values(fit, functions[i], xs, ys) for i in shown])

    values = grids([each.solution.function for each in fit.model.pairs])
    if pair:
        scene.shading = Shading(
            values[0].astype(np.float32), (pair.negative, pair.positive), "shading" in layers
        )
        scene.faded = tuple(c for c in range(len(fit.data.classes)) if c not in classes)
    else:
        winner, tied = vote(classes, values)
        scene.shading = Shading((winner + TIED * tied).astype(np.uint8), None, "shading" in layers)

    # An indefinite kernel's f can be the same at every point, and yet vary between them.
    flat = pair and pair.solution.flat and (fit.model.kernel.always_psd or np.ptp(values) < 1e-9)
    if rival and "svc" in layers:
        outline = _boundary(xs, ys, grids(rival), len(classes))
        if len(outline) or not flat:
            scene.lines.append(Line(outline, "rival", 7, opacity=0.45, name="SVC"))
    if flat:
        layers = [layer for layer in layers if layer in ("support", "slack")]
    if pair:
        boundary, *margins = level_lines(xs, ys, values[0], (pair.negative, pair.positive))
    else:
        outline = _boundary(xs, ys, values, len(classes))
        boundary, margins = Line(outline, "ink", 2.5, name="boundary"), []
    if "boundary" in layers:
        scene.lines.append(boundary)
    if "margins" in layers:
        scene.lines += margins
    if pair and "w" in layers and fit.model.kernel.name == "linear":
        _add_normal(scene, fit, pair)
    if pair and "slack" in layers:
        _add_slack(scene, fit, pair)
    if "support" in layers:
        scene.marks = support_marks(fit, [fit.model.pairs[i] for i in shown])
    return scene


def drawn_values(fit: Fit, function: Function, xs: Floats, ys: Floats) -> Floats:
    """A function of the scaled features on a grid in the data's units, within single precision."""
    offset, scale = fit.scaler.offset, fit.scaler.scale
    with np.errstate(over="ignore", invalid="ignore"):
        values = steady_grid(function, (xs - offset[0]) / scale[0], (ys - offset[1]) / scale[1])
    return np.clip(values, -1e30, 1e30)


def _grid_for(fit: Fit, window: View) -> tuple[Floats, Floats]:
    """Fine enough that a narrow RBF kernel's islands are not missed."""
    columns, rows = GRID
    if fit.model.kernel.name == "rbf":
        spans = np.array([window.right - window.left, window.top - window.bottom])
        wanted = 2.5 * spans / fit.scaler.scale / fit.model.kernel.sigma
        finest = 4 if len(fit.model.pairs) <= 3 else 1
        columns, rows = np.clip(wanted, GRID, finest * np.array(GRID)).astype(int) | 1
    return grid_axes(window, columns, rows)


def _boundary(xs: Floats, ys: Floats, values: Floats, count: int) -> Floats:
    """The edges of the regions in which one class wins all of its pairs."""
    if count == 2:
        return contours(xs, ys, values[0], (0,))[0]
    lead = np.full((count, *values.shape[1:]), np.inf)
    for (negative, positive), f in zip(combinations(range(count), 2), values, strict=True):
        np.minimum(lead[positive], f, out=lead[positive])
        np.minimum(lead[negative], -f, out=lead[negative])
    gap = np.full((1, 2), np.nan)
    return np.concatenate([np.vstack([contours(xs, ys, each, (0,))[0], gap]) for each in lead])


def support_marks(fit: Fit, pairs: Sequence[Pair]) -> Marks:
    """A point that supports several pairs shows its largest α, and is bound if any is."""
    rings, alpha = np.zeros(len(fit.data), np.intp), np.zeros(len(fit.data))
    for pair in pairs:
        solution = pair.solution
        rows = fit.rows(pair)[solution.support]
        ring = np.where(solution.free[solution.support], Ring.FREE, Ring.BOUND)
        rings[rows] = np.maximum(rings[rows], ring)
        alpha[rows] = np.maximum(alpha[rows], solution.alpha[solution.support])
    return Marks(rings, np.sqrt(alpha / alpha.max()), fit.settings.hard)


def _add_slack(scene: Scene, fit: Fit, pair: Pair) -> None:
    solution, window = pair.solution, scene.window
    points = fit.data.X[fit.rows(pair)]
    short = np.flatnonzero(solution.slack)
    short = short[np.argsort(-solution.slack[short])]
    if fit.model.kernel.name == "linear" and not solution.flat and len(short):
        drawn = short[:: -(-len(short) // MAX_SLACK_SEGMENTS)]
        push = (solution.slack * solution.problem.y)[drawn, None] / solution.w_norm_squared
        ends = points[drawn] + push * solution.w * fit.scaler.scale
        opacity = float(np.clip(30 / len(drawn), 0.2, 0.9))
        lines = segments(points[drawn], ends)
        scene.lines.append(Line(lines, "alert", 1.5, opacity=opacity, name="slack ξ"))
    x, y = points[short].T
    in_view = (window.left < x) & (x < window.right) & (window.bottom < y) & (y < window.top)
    for row in short[in_view][:MAX_SLACK_LABELS]:
        text = f"ξ={number(solution.slack[row], 3 if solution.slack[row] >= 1 else 2)}"
        scene.labels.append(Label(points[row, 0], points[row, 1], text, "alert"))


def _add_normal(scene: Scene, fit: Fit, pair: Pair) -> None:
    """w's direction, and the band's width, towards opposite ends of the visible line."""
    solution, scaler, window = pair.solution, fit.scaler, scene.window
    w = solution.w / scaler.scale
    ends = straight_line(w, solution.b - float(w @ scaler.offset), window)
    if not len(ends) or solution.width is None:
        return
    across = solution.w / solution.w_norm_squared * scaler.scale
    foot, middle = ends[0] + np.array([[0.17], [0.83]]) * (ends[1] - ends[0])
    spans = np.array([window.right - window.left, window.top - window.bottom])
    tip = foot + across * 0.11 / np.hypot(*(across / spans))
    # A band wider than the view is labelled on the line, where the label can be seen.
    edge = middle + across * (np.abs(across / spans).max() < 0.15)
    scene.lines += [
        Line(np.array([foot, tip]), "accent", 2.5, arrows=1),
        Line(np.array([middle - across, middle + across]), "accent", 1.5, arrows=2),
    ]
    scene.labels += [
        Label(tip[0], tip[1], "w", "accent"),
        Label(edge[0], edge[1], f"2/‖w‖ = {number(solution.width, 3)}", "accent"),
    ]


def inseparable_scene(data: Dataset, window: View, error: NotSeparableError, linear: bool) -> Scene:
    """Why there is no hard margin: the points that show it and, for a line, the two hulls."""
    scene = Scene(window)
    if error.rows is not None:
        rings = np.zeros(len(data), np.intp)
        rings[error.rows] = Ring.FLAGGED
        scene.marks = Marks(rings, np.ones(len(data)))
    if linear:
        for label in error.classes or ():
            hull = convex_hull(data.X[(data.labels == label) & ~data.held_out])
            scene.lines.append(Line(hull, label, 2, fill=0.18, name="convex hull"))
    return scene
