"""Lessons 2 and 3: the scale of (w, b) is free, and fixing it turns the problem into a QP."""

import numpy as np

from svmviz.analysis.uniqueness import facing_edges, separating_turns
from svmviz.arrays import Floats
from svmviz.lessons.drawing import Case, Rule, chart, curve, formula, marker
from svmviz.lessons.lesson import Lesson, Step
from svmviz.lessons.which_line import two_clusters
from svmviz.plots.geometry import straight_line
from svmviz.plots.scene import Label, Line
from svmviz.svm.errors import PrecisionError
from svmviz.views.frame import Button, Control, Frame, Slider, Stage, Table, Text
from svmviz.wording import number, vector
from svmviz.work.edits import Adjust

LEAST_K, GREATEST_K = 0.1, 10.0
# Towards the angle at which the band closes, ‖w‖ grows without limit.
USABLE_TURN = 0.6


class Turning:
    """The widest band at each angle, measured in degrees from the best one."""

    def __init__(self, case: Case) -> None:
        self._centre = case.corners[0].mean(axis=0)
        self._points = case.corners[0] - self._centre, case.corners[1]
        self.best = float(np.arctan2(*case.solution.w[::-1]))

    def limits(self) -> Floats:
        return np.degrees(separating_turns(*self._points, self.best))

    def widths(self, turns: Floats) -> Floats:
        below, above = facing_edges(*self._points, self.best + np.radians(turns))
        return above - below

    def rule(self, turn: float) -> Rule:
        """The middle of that band, with ‖w‖ = 1."""
        angle = self.best + np.radians(turn)
        middle = np.mean(facing_edges(*self._points, np.array([angle])))
        w = np.array([np.cos(angle), np.sin(angle)])
        return Rule(w, -float(middle + w @ self._centre))


def _k(stage: Stage) -> float:
    return stage.knob("k", 3, LEAST_K, GREATEST_K)


def _k_slider(stage: Stage) -> list[list[Control]]:
    return [[Slider("knobs", "k", "Multiply by k", _k(stage), LEAST_K, GREATEST_K, log=True)]]


def _equations(case: Case, rule: Rule, width_name: str) -> Frame:
    """The band with its width, and the equations of its three lines."""
    margins = case.y * rule(case.X)
    level = float(margins.min())
    sides = (number(-level, 3), "0", f"+{number(level, 3)}")
    scene = case.band(rule, level, [f"w·x + b = {side}" for side in sides])
    scene.lines.append(case.circled(margins <= level * (1 + 1e-7)))
    ends = straight_line(rule.w, rule.b, scene.window)
    if len(ends):
        low, high = ends[np.argsort(ends[:, 1])]
        middle, across = low + 0.3 * (high - low), level * rule.w / rule.norm**2
        text = f"{width_name} = {number(2 * level / rule.norm, 3)}"
        scene.lines.append(
            Line(np.array([middle - across, middle + across]), "accent", 2, arrows=2)
        )
        # A label goes to the right of its place, which from this end is outside the band.
        x, y = middle + np.copysign(1, across[0]) * across
        scene.labels.append(Label(x, y, text, "accent"))
    return Frame(scene, panel=[formula(*(f"{rule} = {side}" for side in sides))])


def _multiplied(stage: Stage) -> Frame:
    case, k = Case(stage), _k(stage)
    rule = case.best.times(k)
    rho, width = rule.rho(case.X, case.y), rule.width(case.X, case.y)
    frame = _equations(case, rule, "ρ/‖w‖")
    ks = np.array([LEAST_K, GREATEST_K])
    ends = [case.best.times(each) for each in ks]
    lines = [
        curve(ks, np.array([end.rho(case.X, case.y) for end in ends]), "alert", "ρ"),
        curve(ks, np.array([end.width(case.X, case.y) for end in ends]), "accent", "ρ/‖w‖"),
    ]
    frame.panel += [
        formula(
            f"ρ = 2·min y(w·x + b) = {number(rho, 3)}",
            f"ρ/‖w‖ = {number(rho, 3)} / {number(rule.norm, 3)} = {number(width, 3)}",
        ),
        chart(lines, [marker(k, rho, "alert"), marker(k, width, "accent")], "k", "margin"),
        Text("Any separating line can have as large a ρ as you like. So maximise ρ/‖w‖."),
    ]
    return frame


def _any_scale(stage: Stage) -> Frame:
    case = Case(stage)
    rule = case.best.times(_k(stage))
    rho, frame = rule.rho(case.X, case.y), _equations(case, rule, "ρ/‖w‖")
    frame.panel += [
        formula("maximise ρ/‖w‖", "so that every y(w·x + b) ≥ ρ/2"),
        formula(
            f"ρ = {number(rho, 3)},  ‖w‖ = {number(rule.norm, 3)}",
            f"ρ/‖w‖ = {number(rho / rule.norm, 3)}",
        ),
    ]
    return frame


def _divided(stage: Stage) -> Frame:
    case = Case(stage)
    before = case.best.times(_k(stage))
    half = before.rho(case.X, case.y) / 2
    after = before.times(1 / half)
    frame = _equations(case, after, "ρ/‖w‖")
    both = [(*rule.w, rule.b, rule.rho(case.X, case.y) / 2) for rule in (before, after)]
    rows = tuple(
        (name, number(old, 3), number(new, 3))
        for name, old, new in zip(("w₁", "w₂", "b", "ρ/2"), *both, strict=True)
    )
    frame.panel += [
        Table(rows, ("", "before", f"÷ {number(half, 3)}")),
        Text("Whatever k you start from, you end at the same w and b."),
    ]
    return frame


def _width(stage: Stage) -> Frame:
    case = Case(stage)
    rule = case.best
    frame = _equations(case, rule, "2/‖w‖")
    frame.panel += [
        formula("maximise 2/‖w‖", "so that every y(w·x + b) ≥ 1"),
        formula(
            f"‖w‖ = ‖{vector(rule.w, 3)}‖ = {number(rule.norm, 3)}",
            f"width = 2 / {number(rule.norm, 3)} = {number(2 / rule.norm, 3)}",
        ),
    ]
    return frame


def turn_controls(turn: float, low: float, high: float) -> list[Control]:
    return [
        Slider("knobs", "turn", "Turn the band (°)", turn, low, high),
        Button("Best", Adjust(knobs={"turn": 0}), turn == 0),
    ]


def _smallest_norm(stage: Stage) -> Frame:
    case = Case(stage)
    turning = Turning(case)
    low, high = (USABLE_TURN * turning.limits()).tolist()
    turn = stage.knob("turn", 0, low, high)
    turns = np.union1d(np.linspace(low, high, 80), [0, turn])
    widths = turning.widths(turns)
    if not (low < high and widths.min() > 0):
        raise PrecisionError("The gap between the classes is too thin to turn a band in.")
    width = float(widths[np.searchsorted(turns, turn)])
    rule = turning.rule(turn).times(2 / width)
    frame = _equations(case, rule, "2/‖w‖")
    frame.controls = [turn_controls(turn, low, high)]
    costs = curve(turns, 2 / widths**2, "accent")
    frame.panel += [
        formula("minimise ½‖w‖²", "so that every y(w·x + b) ≥ 1"),
        Table(
            (
                ("2/‖w‖", number(width), number(2 / case.best.norm)),
                ("½‖w‖²", number(rule.norm**2 / 2), number(case.solution.objective)),
            ),
            ("", "this band", "the solver's"),
        ),
        chart([costs], [marker(turn, rule.norm**2 / 2)], "turn (°)", "½‖w‖²", 180),
    ]
    return frame


TWO_MARGINS = Lesson(
    "Functional and geometric margin",
    "Does a larger w·x + b mean a safer line?",
    (
        Step(
            "Multiply",
            "The functional margin ρ is how much w·x + b changes from one edge of the band to "
            "the other. Multiply w and b by k: ρ is multiplied too, but no line moves. The "
            "geometric margin ρ/‖w‖ is the band's real width, and it stays the same.",
            _multiplied,
            _k_slider,
        ),
    ),
    two_clusters,
    "two-margins",
)

SMALLEST_NORM = Lesson(
    "From max ρ/‖w‖ to min ½‖w‖²",
    "Why minimise the length of w?",
    (
        Step(
            "Any scale",
            "We want the widest band, ρ/‖w‖. Its edges are where w·x + b is −ρ/2 and +ρ/2. But "
            "every positive multiple of (w, b) is the same rule, so each answer has endless forms.",
            _any_scale,
            _k_slider,
        ),
        Step(
            "Divide by ρ/2",
            "Pick one form: divide w and b by ρ/2. No line moves, and the three equations "
            "now end in −1, 0 and +1.",
            _divided,
            _k_slider,
        ),
        Step(
            "Width 2/‖w‖",
            "Now ρ is always 2, so it drops out of the problem. A step of length d along w adds "
            "d‖w‖ to w·x + b, and crossing the band adds 2. So the band is 2/‖w‖ wide.",
            _width,
        ),
        Step(
            "min ½‖w‖²",
            "2/‖w‖ is largest where ½‖w‖² is smallest, and that is a quadratic to minimise under "
            "linear constraints. Turn the band: it narrows, and w must grow to still reach ±1.",
            _smallest_norm,
        ),
    ),
    two_clusters,
    "smallest-norm",
)
