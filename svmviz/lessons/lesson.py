"""A lesson is a question and some steps. Each step draws a Frame for two classes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Literal

import numpy as np

from svmviz.lessons.drawing import Grip
from svmviz.lessons.points import two_classes
from svmviz.plots.scene import Scene
from svmviz.svm.errors import NotSeparableError, PrecisionError, SolveError
from svmviz.views.frame import Button, Choice, Control, Frame, Notice, Stage, Text
from svmviz.views.parts import unsolved_frame
from svmviz.work.edits import Adjust, Erase
from svmviz.work.settings import LARGEST, SMALLEST, Settings
from svmviz.work.setup import Setup

# The lessons square lifted coordinates, which are squares themselves.
MIN_SIZE, MAX_SIZE = 1e-20, 1e20
Extra = Literal["points", "trade", "lift", "surface", "grams"]


@dataclass(frozen=True)
class Step:
    """`draw` may raise SolveError. `text` and `controls` are shown even then.

    hard: the margin that the step is about; None leaves it to the user.
    kernels: whether the user picks the kernel; otherwise it is linear.
    extra: the table or figure that the page adds under the board.
    """

    title: str
    text: str
    draw: Callable[[Stage], Frame]
    controls: Callable[[Stage], list[list[Control]]] = lambda _: []
    hard: bool | None = True
    kernels: bool = False
    extra: Extra | None = None

    def staged(self, stage: Stage) -> Stage:
        """With only what the step's formulas cover: two classes, one C and no scaling."""
        chosen = stage.settings
        settings = chosen if self.kernels else Settings(C=chosen.C)
        hard = chosen.hard if self.hard is None else self.hard
        settings = settings.changed(hard=hard, scaling="none", class_weight="equal")
        return replace(stage, data=two_classes(stage.data), settings=settings)


@dataclass(frozen=True)
class Lesson:
    """`notes` names the derivation in notes/. `soft_step` is the step that allows slack."""

    title: str
    question: str
    steps: tuple[Step, ...]
    points: Callable[[], Setup]
    notes: str
    soft_step: int | None = None
    grips: tuple[Grip, ...] = ()

    def opening(self) -> Setup:
        return self.started(self.points())

    def started(self, setup: Setup, step: float = 0) -> Setup:
        """At a step, with the grips put down so that they stay when the points move."""
        knobs = setup.display.knobs | {"step": step}
        for grip in self.grips:
            knobs |= grip.start(setup.data.X)
        return setup.with_display(knobs=knobs)

    @property
    def derivation(self) -> str:
        return files(__package__).joinpath(f"notes/{self.notes}.md").read_text(encoding="utf-8")

    def step_index(self, stage: Stage) -> int:
        return round(stage.knob("step", 0, 0, len(self.steps) - 1))

    def draw(self, stage: Stage) -> Frame:
        index = self.step_index(stage)
        step = self.steps[index]
        staged = step.staged(stage)
        titles = tuple(enumerate(each.title for each in self.steps))
        controls: list[list[Control]] = []
        if len(titles) > 1:
            controls.append([Choice("knobs", "step", "Step", index, titles)])
        try:
            require_moderate(staged)
            controls += step.controls(staged)
            frame = step.draw(staged)
        except SolveError as error:
            frame = self._stuck(staged, step, error)
        frame.controls = controls + frame.controls
        frame.panel = [Text(self.question, "heading"), Text(step.text), *frame.panel]
        if (staged.data.held_out != stage.data.held_out).any():
            frame.panel.append(Text("Only the first two classes take part here.", "warning"))
        return frame

    def _stuck(self, stage: Stage, step: Step, error: SolveError) -> Frame:
        if not len(stage.data):
            advice = "Click the board to add points of two classes, or press Reset."
            return Frame(Scene(stage.window), notices=[Notice(advice)])
        frame = unsolved_frame(stage, error)
        remedy = None
        if isinstance(error, NotSeparableError):
            if step.hard is None:
                return frame
            if self.soft_step is None:
                remedy = _erase_overlap(stage)
            else:
                remedy = Button("Allow slack", Adjust(knobs={"step": self.soft_step}))
        frame.notices = [replace(notice, button=remedy) for notice in frame.notices]
        return frame


def require_moderate(stage: Stage) -> None:
    size = np.abs(stage.data.X).max(initial=0)
    if size > MAX_SIZE or 0 < size < MIN_SIZE:
        raise PrecisionError(
            f"The lessons need coordinates of a size between {MIN_SIZE:g} and {MAX_SIZE:g}."
        )


def _erase_overlap(stage: Stage) -> Button | None:
    """Erasing the points on or past a soft margin's line leaves some that it separates."""
    spread = float(stage.data.X.var(axis=0).sum()) or 1.0
    try:
        fit = stage.fit(Settings(C=float(np.clip(100 / spread, SMALLEST, LARGEST))), slot="overlap")
    except SolveError:
        return None
    pair = fit.model.pairs[0]
    wrong = pair.solution.margins < 0.05
    if not wrong.any() or len(np.unique(pair.solution.problem.y[~wrong])) < 2:
        return None
    return Button("Erase the points in the way", Erase(rows=fit.rows(pair)[wrong].tolist()))
