"""What the lessons share: the solved case, bands, grips, charts and formulas."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.plots.geometry import convex_hull, straight_line
from svmviz.plots.layers import DASHED, chart_window
from svmviz.plots.scene import Colour, Dots, Label, Line, Scene, joined
from svmviz.plots.solved import solved_scene
from svmviz.plots.space import padded_box
from svmviz.views.frame import Block, Chart, Frame, Handle, Stage, Text
from svmviz.views.parts import point_facts
from svmviz.wording import number, signed
from svmviz.work.display import Layer, View

MAX_CIRCLES = 300
DUST = 1e-14
# A chart's ticks have room for numbers within this many powers of ten of 1.
TICK_POWERS = 3
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Case:
    """A stage's two classes, solved. Point i of X, y and the solution is row `rows[i]`."""

    def __init__(self, stage: Stage, slot: str = "") -> None:
        self.stage, self.fit = stage, stage.fit(slot=slot)
        self.pair = self.fit.model.pairs[0]
        self.solution, self.rows = self.pair.solution, self.fit.rows(self.pair)
        self.X, self.y = self.solution.problem.X, self.solution.problem.y

    @cached_property
    def corners(self) -> tuple[Floats, Floats]:
        """X and y at the corners of each class's hull, which alone decide what separates."""
        hulls = [convex_hull(self.X[self.y == sign])[:-2] for sign in (-1, 1)]
        return np.vstack(hulls), np.repeat([-1.0, 1.0], [len(hull) for hull in hulls])

    @property
    def best(self) -> "Rule":
        """The solver's line, with any term that adds only rounding error to f shown as zero."""
        w, b = self.solution.w, self.solution.b
        matters = np.abs(w) * np.abs(self.X).max(axis=0) > DUST
        return Rule(w * matters, b * (abs(b) > DUST))

    def frame(self, panel: Sequence[Block], *others: Layer) -> Frame:
        """The solution as the playground draws it: its plainest layers, and any `others`."""
        layers: tuple[Layer, ...] = ("boundary", "margins", "support", "shading", *others)
        scene = solved_scene(self.fit, self.stage.window, layers)
        return Frame(scene, panel=list(panel), facts=point_facts(self.fit, self.pair))

    def circled(self, chosen: Bools, colour: Colour = "ink") -> Line:
        """Circles round some points. The board's own rings always stand for α."""
        window, around = self.stage.window, np.linspace(0, 2 * np.pi, 25)
        across = 0.018 * (window.right - window.left)
        up = across * window.unit if window.unit else 0.025 * (window.top - window.bottom)
        circle = np.column_stack([across * np.cos(around), up * np.sin(around)])
        outlines = joined(centre + circle for centre in self.X[chosen][:MAX_CIRCLES])
        return Line(outlines, colour, 1.8)

    def class_dots(self, across: Floats, up: Floats) -> list[Dots]:
        """Each point at a place on a chart, in its class's colour."""
        places = np.column_stack([across, up])
        classes = ((-1, self.pair.negative), (1, self.pair.positive))
        return [Dots(places[self.y == sign], label, 3.5) for sign, label in classes]

    def band(self, rule: "Rule", level: float, texts: Sequence[str] = ()) -> Scene:
        """The lines f = −level, 0 and +level, with a text on each, and the band between."""
        scene = Scene(self.stage.window)
        colours: tuple[Colour, ...] = (self.pair.negative, "ink", self.pair.positive)
        scene.lines.append(Line(rule.strip(level, scene.window), "accent", 0.01, fill=0.09))
        for side, colour in zip((-1, 0, 1), colours, strict=True):
            ends = straight_line(rule.w, rule.b - side * level, scene.window)
            scene.lines.append(Line(ends, colour, 1.8, DASHED) if side else Line(ends, colour, 2.5))
            if texts and len(ends):
                top, bottom = ends[np.argsort(-ends[:, 1])]
                x, y = top + (0.12 - 0.05 * side) * (bottom - top)
                scene.labels.append(Label(x, y, texts[side + 1], colour))
        return scene


@dataclass(frozen=True, eq=False)
class Rule:
    """The linear function f(x) = w·x + b."""

    w: Floats
    b: float

    def __call__(self, X: Floats) -> Floats:
        return X @ self.w + self.b

    @property
    def norm(self) -> float:
        return float(np.hypot(*self.w))

    def times(self, k: float) -> "Rule":
        return Rule(k * self.w, k * self.b)

    def rho(self, X: Floats, y: Floats) -> float:
        """The functional margin: the range of f across the empty band centred on the line."""
        return 2 * float((y * self(X)).min())

    def width(self, X: Floats, y: Floats) -> float:
        """The geometric margin: that band's width. It is negative if a point is misclassified."""
        return self.rho(X, y) / self.norm

    def strip(self, level: float, window: View) -> Floats:
        """The closed outline of the part of the window where |f| ≤ level."""
        xs, ys = (window.left, window.right), (window.bottom, window.top)
        corners = np.array([(x, y) for x in xs for y in ys])
        edges = [straight_line(self.w, self.b + side, window) for side in (-level, level)]
        outline = np.vstack([corners[np.abs(self(corners)) <= level], *edges])
        return convex_hull(outline) if len(outline) else outline

    def __str__(self) -> str:
        w = [rounded(weight, self.norm) for weight in self.w]
        return f"{number(w[0], 3)}x₁ {signed(number(w[1], 3))}x₂ {signed(number(self.b, 3))}"


@dataclass(frozen=True)
class Grip:
    """A place that the user drags. It starts at these shares of the points' box."""

    name: str
    across: float
    up: float

    @property
    def knobs(self) -> tuple[str, str]:
        return f"{self.name}.x", f"{self.name}.y"

    def start(self, X: Floats) -> dict[str, float]:
        low, high = padded_box(X, 0.01)
        place = low + (high - low) * (self.across, self.up)
        return dict(zip(self.knobs, place.tolist(), strict=True))

    def at(self, stage: Stage) -> Floats:
        start = self.start(stage.data.X)
        return np.array([stage.knob(name, start[name], -1e21, 1e21) for name in start])

    def handle(self, stage: Stage) -> Handle:
        x, y = self.at(stage).tolist()
        return Handle(self.knobs, x, y)


def formula(*lines: str) -> Text:
    return Text("\n".join(lines), "formula")


def rounded(value: float, size: float) -> float:
    """Zero, if the value is only the rounding error of a sum of terms of this size."""
    return 0.0 if abs(value) <= 1e-11 * size else float(value)


def curve(across: Floats, up: Floats, colour: Colour, name: str = "", width: float = 2) -> Line:
    return Line(np.column_stack([across, up]), colour, width, name=name)


def marker(across: float, up: float, colour: Colour = "ink") -> Dots:
    return Dots(np.array([[across, up]]), colour, 5)


def chart(
    lines: list[Line], dots: list[Dots], x_label: str, y_label: str, height: int = 200
) -> Chart:
    """A chart whose window holds everything in it."""
    shown = np.vstack([each.points for each in lines] + [each.points for each in dots])
    shown = shown[np.isfinite(shown).all(axis=1)]
    across, up = (_unit(values) for values in shown.T)
    (left, bottom), (right, top) = padded_box(shown / (across, up), 0.06)
    scene = Scene(
        chart_window(left, right, bottom, top),
        lines=[replace(each, points=each.points / (across, up)) for each in lines],
        dots=[replace(each, points=each.points / (across, up)) for each in dots],
    )
    return Chart(scene, _title(x_label, across), _title(y_label, up), height)


def _unit(values: Floats) -> float:
    """The power of ten that an axis counts in, so that its ticks stay short."""
    power = np.floor(np.log10(np.abs(values).max() or 1.0))
    return float(10**power) if abs(power) > TICK_POWERS else 1.0


def _title(label: str, unit: float) -> str:
    power = f"{np.log10(unit):.0f}".translate(_SUPERSCRIPTS)
    return label if unit == 1 else f"{label} (× 10{power})"
