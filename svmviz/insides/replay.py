"""What the two step-by-step boards share: the pair, the controls and the objectives."""

from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from svmviz.analysis.estimate import Estimate, gap_text
from svmviz.insides.explicit import NoFeaturesError
from svmviz.insides.walks import Objectives
from svmviz.plots.scene import Scene
from svmviz.plots.walk import objectives_scene
from svmviz.svm.blas import one_blas_thread
from svmviz.svm.budget import Budget
from svmviz.svm.errors import SolveError
from svmviz.svm.multiclass import Pair
from svmviz.svm.problem import Solution
from svmviz.views.frame import (
    Block,
    Chart,
    Choice,
    Control,
    Frame,
    Notice,
    PointFacts,
    Slider,
    Stage,
    Table,
    Text,
)
from svmviz.views.parts import (
    by_data_row,
    cost_slider,
    gamma_controls,
    kernel_choice,
    margin_choice,
    pair_titles,
    unsolved_frame,
)
from svmviz.wording import number
from svmviz.work.fit import Fit

Walk = TypeVar("Walk")


def chosen_pair(fit: Fit, focus: tuple[int, int] | None) -> Pair:
    """A solver sees two classes at a time: those in focus, or else the first two."""
    return fit.focused(focus) or fit.model.pairs[0]


def recorded_once(
    record: Callable[[Solution, Budget], Walk],
) -> Callable[[Solution, Budget], Walk]:
    """Keep a walk for as long as its solution lives, so that scrubbing does not solve again."""
    walks: WeakKeyDictionary[Solution, Walk] = WeakKeyDictionary()

    def walk(solution: Solution, budget: Budget) -> Walk:
        if solution not in walks:
            walks[solution] = record(solution, budget)
        return walks[solution]

    return walk


def replay(draw: Callable[[Stage, Fit, Pair], Frame], stage: Stage) -> Frame:
    """`draw`'s frame, or the reason why there is none, with the model's controls below."""
    try:
        fit = stage.fit()
        with one_blas_thread(), np.errstate(all="ignore"):
            frame = draw(stage, fit, chosen_pair(fit, stage.display.focus))
    except NoFeaturesError as error:
        frame = Frame(Scene(stage.window), notices=[Notice(str(error), alert=True)])
    except SolveError as error:
        frame = unsolved_frame(stage, error)
    if not frame.panel:
        frame.panel = [Text("No steps to show", "heading")]
        frame.controls = [[Slider("knobs", "step", "Step", 0, 0, 1, disabled=True)]]
    settings = stage.settings
    choices: list[Control] = [margin_choice(settings), kernel_choice(settings)]
    if len(pairs := pair_titles(stage.data)) > 1:
        focus = stage.display.focus if stage.display.focus in pairs else next(iter(pairs))
        choices.append(Choice("display", "focus", "Pair", focus, tuple(pairs.items()), menu=True))
    frame.controls += [choices, [cost_slider(settings), *gamma_controls(stage)]]
    return frame


def step_slider(stage: Stage, knob: str, last: int) -> Slider:
    step = round(stage.knob(knob, 1, 0, last))
    return Slider("knobs", knob, "Step", step, 0, max(last, 1), step=1, play=True)


def objective_blocks(path: Objectives, step: int, now: Estimate, solution: Solution) -> list[Block]:
    certificate = now.certificate
    primal, dual = number(certificate.primal, 6), number(certificate.dual, 6)
    goal = number(solution.objective, 6)
    rows = (("Now", dual, primal, gap_text(certificate)), ("Optimum", goal, goal, "0"))
    table = Table(rows, ("", "Dual", "Primal", "Rel. gap"))
    if solution.local:
        table = Table((("Now", dual), ("A local solution", goal)), ("", "Dual"))
    return [Chart(objectives_scene(path, step, now, solution), "step", "objective", 145), table]


def estimate_facts(fit: Fit, pair: Pair, estimate: Estimate) -> PointFacts:
    numbers = by_data_row(fit, pair, {"α": estimate.alpha, "y·f": estimate.margins})
    phrase = np.zeros(len(fit.data), np.intp)
    phrase[fit.rows(pair)] = 1
    return PointFacts(numbers, phrase, ("not in this problem", "at this step"))
