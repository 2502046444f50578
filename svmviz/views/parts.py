"""Pieces of a Frame that the playground and the lessons share."""

import math
from itertools import combinations

import numpy as np

from svmviz.arrays import Floats
from svmviz.data.dataset import Dataset
from svmviz.plots.scene import Scene
from svmviz.plots.solved import inseparable_scene
from svmviz.svm.errors import NotSeparableError, SolveError
from svmviz.svm.kernels import resolve_gamma
from svmviz.svm.multiclass import Pair
from svmviz.svm.problem import Role
from svmviz.views.frame import Button, Choice, Control, Frame, Notice, PointFacts, Slider, Stage
from svmviz.wording import number
from svmviz.work.edits import Adjust
from svmviz.work.fit import Fit, TooFewClassesError, scaler_for
from svmviz.work.settings import KERNEL_TITLES, Settings

STANDARDISE = Button("Standardise", Adjust(settings={"scaling": "standard"}))


def margin_choice(settings: Settings) -> Choice:
    return Choice("settings", "hard", "Margin", settings.hard, ((True, "Hard"), (False, "Soft")))


def kernel_choice(settings: Settings) -> Choice:
    return Choice("settings", "kernel", "Kernel", settings.kernel, tuple(KERNEL_TITLES.items()))


def cost_slider(settings: Settings) -> Slider:
    note = "∞: no slack" if settings.hard else ""
    return Slider(
        "settings", "C", "C", settings.C, 1e-3, 1e6, log=True, disabled=settings.hard, note=note
    )


def scaled_training_rows(stage: Stage) -> Floats:
    """What the kernel is made for, whether or not there is a solution."""
    data = stage.data
    return scaler_for(data, stage.settings).apply(data.X[~data.held_out])


def gamma_controls(stage: Stage) -> list[Control]:
    """The γ slider, centred on what suits the data, and the button that lets γ follow the data."""
    settings = stage.settings
    if settings.kernel == "linear":
        return []
    X = scaled_training_rows(stage)
    kernel = settings.kernel_for(X)
    natural = resolve_gamma("scale", X)
    centre = 10.0 ** min(max(round(math.log10(natural)), -12), 12)
    note = f"σ = {number(kernel.sigma, 3)}" if kernel.name == "rbf" else ""
    follows = settings.gamma == "scale"
    return [
        Slider(
            "settings", "gamma", "γ", kernel.gamma, centre / 1e3, centre * 1e3, log=True, note=note
        ),
        Button("scale", Adjust(settings={"gamma": kernel.gamma if follows else "scale"}), follows),
    ]


def pair_titles(data: Dataset) -> dict[tuple[int, int], str]:
    """The pairs of classes that have training points, in the model's order."""
    present = np.flatnonzero(np.bincount(data.labels[~data.held_out])).tolist()
    return {pair: data.pair_name(*pair) for pair in combinations(present, 2)}


def unsolved_frame(stage: Stage, error: SolveError) -> Frame:
    """The board when there is no solution: why not, and what to do next."""
    settings, scene = stage.settings, Scene(stage.window)
    if isinstance(error, TooFewClassesError):
        advice = "Pick another class above and" if len(stage.data) else "Pick a data set, or"
        return Frame(scene, notices=[Notice(f"{error} {advice} click the board to add points.")])
    if isinstance(error, NotSeparableError):
        scene = inseparable_scene(stage.data, stage.window, error, settings.kernel == "linear")
    remedy = None
    if settings.hard:
        remedy = Button("Use the soft margin", Adjust(settings={"hard": False}))
    elif settings.scaling == "none":
        remedy = STANDARDISE
    return Frame(scene, notices=[Notice(str(error), remedy, alert=True)])


def by_data_row(fit: Fit, pair: Pair, columns: dict[str, Floats]) -> dict[str, Floats]:
    """Columns on a pair's rows, spread over all rows of the data with NaN for the rest."""
    spread = np.full((len(columns), len(fit.data)), np.nan)
    spread[:, fit.rows(pair)] = list(columns.values())
    return dict(zip(columns, spread, strict=True))


def point_facts(fit: Fit, pair: Pair | None) -> PointFacts:
    """One pair's α, ξ, y·f and role; or, for the whole vote, each point's predicted class."""
    data = fit.data
    predictions = tuple(f"classed as {name}" for name in data.classes)
    phrase = len(Role) + fit.predicted
    if pair:
        solution = pair.solution
        phrase[fit.rows(pair)] = solution.roles
        columns = {"α": solution.alpha, "ξ": solution.slack, "y·f": solution.margins}
        numbers = by_data_row(fit, pair, columns)
        numbers["f"] = fit.data_decisions[fit.model.pairs.index(pair)]
    else:
        supported = [fit.rows(each)[each.solution.support] for each in fit.model.pairs]
        counts = np.bincount(np.concatenate(supported), minlength=len(data))
        numbers = {"pairs supported": np.where(data.held_out, np.nan, counts)}
    return PointFacts(numbers, phrase, tuple(role.words for role in Role) + predictions)
