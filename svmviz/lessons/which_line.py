"""Lesson 1: many lines separate the points, and one leaves the most room."""

import numpy as np

from svmviz.analysis.perceptron import MAX_UPDATES, perceptron_runs
from svmviz.data.builtin import Source
from svmviz.lessons.drawing import Case, Grip, Rule, chart, curve, formula, marker
from svmviz.lessons.lesson import Lesson, Step
from svmviz.plots.geometry import grid_axes, straight_line
from svmviz.plots.layers import DASHED
from svmviz.plots.scene import Dots, Label, Line, Scene, Shading, joined, segments
from svmviz.views.frame import Control, Frame, Slider, Stage, Table, Text
from svmviz.wording import count, number, percent
from svmviz.work.setup import Setup

ENDS = (Grip("one end", 0.34, 0.9), Grip("other end", 0.58, 0.1))
INPUT = Grip("input", 0.8, 0.15)
MAX_RUNS = 40


def own_line(case: Case) -> Rule:
    """The line through the two grips, with ‖w‖ = 1, facing so that it gets most points right."""
    start, end = (grip.at(case.stage) for grip in ENDS)
    angle = np.arctan2(*(end - start)[::-1])
    w = np.array([-np.sin(angle), np.cos(angle)])
    rule = Rule(w, -float(w @ start))
    return rule.times(1 if np.sign(case.y * rule(case.X)).sum() >= 0 else -1)


def _own_frame(case: Case, rule: Rule, *, band: bool) -> Frame:
    """The user's line, with circles round its mistakes or, if it makes none, with its band."""
    margins, window = case.y * rule(case.X), case.stage.window
    if band and margins.min() > 0:
        scene = case.band(rule, margins.min())
        scene.lines.append(case.circled(margins == margins.min()))
    else:
        line = Line(straight_line(rule.w, rule.b, window), "ink", 2.5)
        scene = Scene(window, lines=[line, case.circled(margins <= 0, "alert")])
    return Frame(scene, handles=[grip.handle(case.stage) for grip in ENDS])


def _neuron(stage: Stage) -> Frame:
    case = Case(stage)
    rule, x, pair = own_line(case), INPUT.at(stage), case.pair
    frame, total = _own_frame(case, rule, band=False), float(rule(x))
    grid = np.stack(np.meshgrid(*grid_axes(stage.window, 80, 60)), axis=-1)
    steep = 80 / (stage.window.right - stage.window.left)
    outputs = np.clip(steep * rule(grid), -1, 1).astype(np.float32)
    frame.scene.shading = Shading(outputs, (pair.negative, pair.positive))
    frame.scene.labels.append(Label(x[0], x[1], "input x", "accent"))
    frame.handles.append(INPUT.handle(stage))

    sign, label = (1, pair.positive) if total >= 0 else (-1, pair.negative)
    terms = zip(("x₁", "x₂", "bias"), (*x, 1), (*rule.w, rule.b), strict=True)
    rows = tuple(
        (name, number(value, 3), number(weight, 3), number(value * weight, 3))
        for name, value, weight in terms
    )
    reach = max(float(np.abs(rule(case.X)).max()), abs(total))
    jump = curve(np.array([-reach, 0, 0, reach]), np.array([-1.0, -1, 1, 1]), "muted")
    frame.panel = [
        Table(rows, ("", "input", "weight", "product")),
        formula(f"sign(w·x + b) = sign({number(total, 3)}) = {'+1' if sign > 0 else '−1'}"),
        chart([jump], [marker(total, sign, label)], "w·x + b", "output", 140),
        Text(f"So x is classed {stage.data.classes[label]}."),
    ]
    return frame


def _run_count(stage: Stage) -> int:
    return round(stage.knob("runs", 12, 1, MAX_RUNS))


def _runs_slider(stage: Stage) -> list[list[Control]]:
    return [[Slider("knobs", "runs", "Runs", _run_count(stage), 1, MAX_RUNS, step=1, play=True)]]


def _perceptrons(stage: Stage) -> Frame:
    case, shown = Case(stage), _run_count(stage)
    runs = perceptron_runs(*case.corners, MAX_RUNS)
    finished = np.flatnonzero(runs.finished[:shown])
    rules = [Rule(runs.w[run], runs.b[run]) for run in finished]
    lines = [straight_line(rule.w, rule.b, stage.window) for rule in rules]
    scene = Scene(stage.window, lines=[Line(joined(lines), "muted", 1.3, opacity=0.7)])
    negative, positive = (stage.data.classes[c] for c in (case.pair.negative, case.pair.positive))
    labels = Text(f"A point's label y is −1 for {negative} and +1 for {positive}.", "muted")
    frame = Frame(scene, panel=[formula("on a mistake: w ← w + yx, b ← b + y"), labels])
    if rules:
        scene.lines.append(Line(lines[-1], "accent", 2.5, name=f"run {finished[-1] + 1}"))
        widths = np.array([rule.width(*case.corners) for rule in rules])
        tops = np.column_stack([finished + 1, widths])
        bars = Line(segments(tops * (1, 0), tops), "muted", 2)
        best = 2 / case.best.norm
        limit = Line(np.array([(0, best), (shown + 1, best)]), "accent", 1.5, DASHED, name="best")
        least, most = number(widths.min(), 2), number(widths.max(), 2)
        spread = f"None of these lines makes a mistake, yet their margins go from {least} to {most}"
        if least == most:
            spread = f"No mistakes, and a margin of {least}"
        frame.panel += [
            formula(f"run {finished[-1] + 1}: {rules[-1]} = 0"),
            chart([bars, limit], [Dots(tops, "ink", 3)], "run", "margin"),
            Text(f"{spread}. The margin is the width of the empty band centred on a line."),
        ]
    if late := shown - len(rules):
        note = f"Not drawn: {count(late, 'run')} still learning after {MAX_UPDATES} updates."
        frame.panel.append(Text(f"{note} The thinner the gap, the longer it takes.", "muted"))
    return frame


def _scored(stage: Stage) -> Frame:
    case = Case(stage)
    rule = own_line(case)
    frame = _own_frame(case, rule, band=True)
    width, best = rule.width(case.X, case.y), 2 / case.best.norm
    if width > 0:
        share = 1.0 if width > best * (1 - 1e-9) else width / best
        frame.panel = [
            formula(
                "margin = 2 × distance to nearest point",
                f"= 2 × {number(width / 2, 3)} = {number(width, 3)}",
            ),
            Table((("Your margin", number(width, 3)), ("The widest possible", number(best, 3)))),
            Text(f"Score: {percent(share)} of the best.", "good" if share > 0.95 else "heading"),
        ]
    else:
        mistakes = count(int((case.y * rule(case.X) <= 0).sum()), "point")
        frame.panel = [Text(f"No score yet: your line gets {mistakes} wrong.", "warning")]
    return frame


def _revealed(stage: Stage) -> Frame:
    case, scored = Case(stage), _scored(stage)
    rule = own_line(case)
    best = formula(f"{case.best} = 0", f"margin = {number(2 / case.best.norm, 3)}")
    scene, margins = case.band(case.best, 1), case.solution.margins
    scene.lines.append(case.circled(margins <= 1 + 1e-7))
    frame = Frame(scene, panel=[best, *scored.panel[-2:]])
    own = straight_line(rule.w, rule.b, stage.window)
    frame.scene.lines.append(Line(own, "accent", 2, name="your line"))
    frame.handles = scored.handles
    return frame


def two_clusters() -> Setup:
    return Setup.opening(Source(name="blobs", size=24, noise=0.2, seed=4), hard=True)


WHICH_LINE = Lesson(
    "Which line?",
    "Which line should separate the classes?",
    (
        Step(
            "A neuron",
            "One neuron weighs its inputs, adds b and answers with the sign. The answer flips "
            "along a straight line. Drag the two grips on the line, then drag the input across it. "
            "Any mistakes are circled.",
            _neuron,
        ),
        Step(
            "Many lines",
            "The perceptron nudges the line after each mistake, and stops as soon as it makes "
            "none. Each run starts somewhere else, and so stops somewhere else.",
            _perceptrons,
            _runs_slider,
        ),
        Step(
            "Your line",
            "A line that grazes a point may get the next, similar point wrong. The margin is the "
            "width of the empty band centred on the line. Drag the grips to widen it.",
            _scored,
        ),
        Step(
            "The best",
            "The support vector machine picks the line with the widest band. The circled points "
            "touch it: drag one inwards and the band gives way. Drag any other and nothing moves, "
            "until that point reaches the band.",
            _revealed,
        ),
    ),
    two_clusters,
    "which-line",
    grips=(*ENDS, INPUT),
)
