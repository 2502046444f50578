"""Scenes of a solver under way: its current boundary, and the small charts beside the board."""

from dataclasses import replace

import numpy as np

from svmviz.analysis.estimate import Estimate
from svmviz.arrays import Floats
from svmviz.insides.walks import Move, Objectives
from svmviz.plots.geometry import grid_axes
from svmviz.plots.layers import alpha_marks, chart_window, level_lines
from svmviz.plots.scene import Dots, Label, Line, Scene
from svmviz.plots.solved import drawn_values, solved_scene
from svmviz.svm.multiclass import Pair
from svmviz.svm.problem import Solution
from svmviz.work.display import View
from svmviz.work.fit import Fit

MAX_CHART_DOTS = 300


def estimate_scene(
    fit: Fit, pair: Pair, estimate: Estimate, window: View, least: float = 0
) -> Scene:
    """An unfinished f, over a trace of the solution's boundary.

    Only an α above the share `least` of the largest has a ring.
    """
    classes = (pair.negative, pair.positive)
    scene = solved_scene(fit, window, ("boundary", "shading"), classes)
    assert scene.shading
    axes = grid_axes(window, *scene.shading.values.shape[::-1])
    values = drawn_values(fit, estimate.function, *axes)
    scene.shading = replace(scene.shading, values=values.astype(np.float32))
    goal = "a local solution" if pair.solution.local else "optimum"
    scene.lines = [
        replace(line, colour="rival", width=7, opacity=0.45, name=goal) for line in scene.lines
    ]
    scene.lines += level_lines(*axes, values, classes, "f = 0 now")
    ringed = estimate.alpha * (estimate.alpha > least * estimate.alpha.max())
    scene.marks = alpha_marks(pair.solution.problem, ringed, fit.rows(pair), len(fit.data))
    return scene


def box_scene(move: Move, C: Floats) -> Scene:
    """The pair's box and constraint line. A box far larger than the move is shown in part."""
    reach = max(move.before.max(), move.after.max())
    side = np.where(6 * reach >= C, C, 1.5 * reach)
    low = np.clip(move.peak, -0.6 * side, 0) - 0.15 * side
    # Labels go to the right of their points, so that side has more room.
    high = np.clip(move.peak, side, 1.6 * side) + side * (0.4, 0.2)
    right, top = np.minimum(C, 2 * high)
    box = np.array([[0, 0], [right, 0], [right, top], [0, top], [0, 0]])
    # Both α move by the same amount, so the line runs at 45° one way or the other.
    along = np.sign(move.peak - move.before) * 2 * (high - low).max()
    peak = move.before + np.clip(move.peak - move.before, -np.abs(along), np.abs(along))
    scene = Scene(chart_window(low[0], high[0], low[1], high[1]))
    scene.lines = [
        Line(box, "muted", 1.5, fill=0.12),
        Line(np.array([move.before - along, move.before + along]), "ink", 1, (4, 3)),
        Line(np.array([move.before, move.after]), "accent", 2.5, arrows=1),
    ]
    scene.dots = [Dots(move.before[None], "muted", 3.5), Dots(move.after[None], "accent", 3.5)]
    scene.labels = [_label(move.after, "after", "accent"), _label(move.before, "before", "muted")]
    if move.clipped:
        scene.lines.append(Line(np.array([move.after, peak]), "alert", 2, (2, 3)))
        scene.dots.append(Dots(peak[None], "alert", 3.5))
        scene.labels.insert(0, _label(peak, "peak", "alert"))
    return scene


def complementarity_scene(pair: Pair, estimate: Estimate, C: Floats) -> Scene:
    """Each point's α/C against its y·f, and the step on which all of them lie at the optimum."""
    every = slice(None, None, -(-len(C) // MAX_CHART_DOTS))
    points = np.column_stack([np.clip(estimate.margins, -0.9, 2.9), estimate.alpha / C])[every]
    positive = pair.solution.problem.y[every] > 0
    scene = Scene(chart_window(-1, 3, -0.1, 1.1))
    scene.lines = [Line(np.array([[-1.0, 1], [1, 1], [1, 0], [3, 0]]), "rival", 5, opacity=0.45)]
    scene.dots = [
        Dots(points[~positive], pair.negative, 3),
        Dots(points[positive], pair.positive, 3),
    ]
    return scene


def objectives_scene(path: Objectives, step: int, now: Estimate, solution: Solution) -> Scene:
    """The objectives up to `step`, with the rest of the way faint."""
    last, goal = max(int(path.steps[-1]), 1), solution.objective
    curves = [("dual", "accent", path.dual, now.certificate.dual)]
    if solution.local:
        top = 1.25 * max(goal, float(path.dual.max()))
    else:
        top = 2.5 * goal
        curves.append(("primal", "alert", path.primal, now.certificate.primal))
    scene = Scene(chart_window(-0.03 * last, 1.03 * last, -0.05 * top, top))
    scene.lines.append(Line(np.array([[0, goal], [last, goal]]), "rival", 5, opacity=0.45))
    earlier = path.steps < step
    for name, colour, values, value in curves:
        past = np.append(path.steps[earlier], step), np.append(values[earlier], value)
        whole, so_far = _curve(path.steps, values, top), _curve(*past, top)
        scene.lines += [Line(whole, colour, 1.2, opacity=0.3), Line(so_far, colour, 2)]
        if -0.05 * top <= value <= top:
            scene.dots.append(Dots(so_far[-1:], colour, 3.5))
        height = 0.12 if name == "dual" else 0.85
        scene.labels.append(Label(0.72 * last, height * top, name, colour))
    return scene


def _label(point: Floats, text: str, colour: str) -> Label:
    return Label(point[0], point[1], text, colour)


def _curve(steps: np.ndarray, values: Floats, top: float) -> Floats:
    """Infinite values leave a gap, and huge ones are brought within what a canvas can draw."""
    heights = np.where(np.isfinite(values), np.clip(values, -100 * top, 100 * top), np.nan)
    return np.column_stack([steps, heights])
