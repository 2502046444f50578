"""Lesson 5: w is always unique; b and α need not be."""

import numpy as np

from svmviz.analysis.uniqueness import alpha_segment, objective_by_offset
from svmviz.data.builtin import Source
from svmviz.lessons.drawing import Case, Rule, chart, curve, formula, marker, rounded
from svmviz.lessons.duality import (
    MAX_ROWS_SHOWN,
    alpha_sums,
    margin_controls,
    row_labels,
    short_table,
)
from svmviz.lessons.lesson import Lesson, Step
from svmviz.lessons.margins import Turning, turn_controls
from svmviz.plots.geometry import straight_line
from svmviz.plots.layers import alpha_marks
from svmviz.plots.scene import Line
from svmviz.svm.problem import Role
from svmviz.views.frame import Block, Control, Frame, Slider, Stage, Text
from svmviz.views.parts import cost_slider
from svmviz.wording import number, percent, vector
from svmviz.work.setup import Setup


def _turned(stage: Stage) -> Frame:
    case = Case(stage)
    turning = Turning(case)
    low, high = (1.25 * turning.limits() + (-1e-6, 1e-6)).tolist()
    turn = stage.knob("turn", 0.3 * high, low, high)
    turns = np.union1d(np.linspace(low, high, 120), [0, turn])
    widths = np.maximum(turning.widths(turns), 0)
    width, best = float(widths[np.searchsorted(turns, turn)]), 2 / case.best.norm
    rule = turning.rule(turn)
    scene, margins = case.band(rule, width / 2), case.y * rule(case.X)
    ghost = straight_line(case.best.w, case.best.b, stage.window)
    scene.lines.insert(0, Line(ghost, "muted", 1.2, (2, 4), name="the best line"))
    if width > 0:
        scene.lines.append(case.circled(margins <= width / 2 * (1 + 1e-7)))
        share = percent(1.0 if turn == 0 else width / best)
        verdict = Text(f"This band is {share} as wide as the best.", "body" if turn else "good")
    else:
        scene.lines.append(case.circled(margins <= 0, "alert"))
        verdict = Text("At this angle no line separates the classes.", "warning")
    panel: list[Block] = [
        chart([curve(turns, widths, "accent")], [marker(turn, width)], "turn (°)", "widest band"),
        formula(f"width at {number(turn, 3)}° = {number(width)}", f"width at 0° = {number(best)}"),
        verdict,
        Text("If two different w were best, their average would be shorter still.", "muted"),
    ]
    return Frame(scene, [turn_controls(turn, low, high)], panel)


def _slid(stage: Stage) -> Frame:
    case = Case(stage)
    solution = case.solution
    low, high = solution.b_interval
    reach = max(1.5 * (high - low), 0.1) if low < high else 0.5
    share = stage.knob("slide", 0, -1, 1)
    shifts = np.union1d(np.linspace(-reach, reach, 41), [low - solution.b, high - solution.b])
    shift = share * reach
    objective = float(objective_by_offset(solution, np.array([shift]))[0])
    rule = Rule(case.best.w, case.best.b + shift)
    scene = case.band(rule, 1)
    scene.lines.append(case.circled(case.y * rule(case.X) < 1 - 1e-9, "muted"))
    lines = [curve(solution.b + shifts, objective_by_offset(solution, shifts), "muted")]
    if solution.b_is_unique:
        verdict = Text(
            f"Only b = {number(case.best.b)} is optimal here: a point on the margin pins it. "
            "A lower C often frees it."
        )
    else:
        lines.append(curve(np.array([low, high]), np.full(2, solution.objective), "accent", "", 4))
        strip = case.best.strip((high - low) / 2, stage.window)
        scene.lines[0] = Line(strip, "accent", 1, fill=0.25, name="every optimal line")
        ends = f"{number(low, 6)} to {number(high, 6)}"
        verdict = Text(f"No support vector is free, and any b from {ends} is optimal.", "good")
    excess = rounded(objective - solution.objective, 1e3 * solution.objective)
    panel: list[Block] = [
        chart(lines, [marker(rule.b, objective)], "b", "objective"),
        formula(
            f"w = {vector(case.best.w)},  b = {number(rule.b)}",
            f"½‖w‖² + C·Σξ = {number(objective, 6)}",
            f"= the minimum + {number(excess, 2)}",
        ),
        verdict,
    ]
    return Frame(scene, [[Slider("knobs", "slide", "Slide the band", share, -1, 1)]], panel)


def _shifted(stage: Stage) -> Frame:
    case = Case(stage)
    solution, segment = case.solution, alpha_segment(case.solution)
    share = stage.knob("shift", 0.5, 0, 1)
    start, end = (segment.start, segment.end) if segment else (solution.alpha, solution.alpha)
    alpha = segment.at(share) if segment else start
    touching = np.flatnonzero(solution.roles == Role.ON_MARGIN)
    rows: list[tuple[str, ...]] = [
        (str(case.rows[i]), *(number(each[i], 3) for each in (alpha, start, end)))
        for i in touching[:MAX_ROWS_SHOWN]
    ]
    w, balance = alpha_sums(case, alpha)
    if segment is None:
        verdict = Text("Here α is unique: the points on the margin have no load to trade.")
    elif segment.whole:
        verdict = Text("Every α on this slider is optimal, and there are no others.", "good")
    else:
        verdict = Text("Every α on this slider is optimal, and there may be others.", "good")
    table = short_table(("row on margin", "α", "from", "to"), rows, len(touching))
    sums = formula(
        f"Σ αyx = {vector(w)}",
        f"Σ αy = {number(balance)},  Σα = {number(alpha.sum())}",
    )
    frame = case.frame([table] if rows else [])
    frame.panel += [sums, verdict]
    frame.facts = None
    largest = max(start.max(), end.max())
    frame.scene.marks = alpha_marks(solution.problem, alpha, case.rows, len(stage.data), largest)
    frame.scene.labels += row_labels(case, touching, alpha)
    frame.controls = [[Slider("knobs", "shift", "Shift α", share, 0, 1, disabled=segment is None)]]
    return frame


def cost_controls(stage: Stage) -> list[list[Control]]:
    return [[cost_slider(stage.settings)]]


def _opening() -> Setup:
    return Setup.opening(Source(name="islr"), C=0.1)


UNIQUENESS = Lesson(
    "Is the answer unique?",
    "Is there a second, equally good answer?",
    (
        Step(
            "Turn the band",
            "It is sometimes said that the band can be turned to a second position that is just "
            "as wide. Try it, on any points. The width has a single peak: the best w is unique.",
            _turned,
        ),
        Step(
            "b can slide",
            "With a soft margin w is still unique, but b may not be. If every α is 0 or C, "
            "sliding the band can save as much slack in one class as it costs in the other. "
            "The circled points have slack.",
            _slid,
            cost_controls,
            hard=False,
        ),
        Step(
            "α can shift",
            "When more points touch the margin than it takes to hold it, they can often share the "
            "load in many ways, like the four legs of a table. The line stays where it is.",
            _shifted,
            margin_controls,
            hard=None,
        ),
    ),
    _opening,
    "uniqueness",
    soft_step=1,
)
