"""The playground's Frame."""

from svmviz.analysis.comparison import Comparison
from svmviz.plots.solved import solved_scene
from svmviz.svm.errors import SolveError
from svmviz.svm.feature_map import is_far_from_zero
from svmviz.views.frame import Choice, Control, Frame, Notice, Stage, Text
from svmviz.views.parts import (
    STANDARDISE,
    cost_slider,
    gamma_controls,
    kernel_choice,
    margin_choice,
    pair_titles,
    point_facts,
    unsolved_frame,
)
from svmviz.views.readout import readout
from svmviz.work.fit import Fit

FORMULATIONS = (("primal", "Primal"), ("dual", "Dual"))


def playground(stage: Stage) -> Frame:
    try:
        frame = _solved_frame(stage)
    except SolveError as error:
        frame = unsolved_frame(stage, error)
        frame.panel = [Text("No solution to show", "heading")]
    settings = stage.settings
    choices: list[Control] = [
        margin_choice(settings),
        kernel_choice(settings),
        Choice("settings", "formulation", "Solve", settings.formulation, FORMULATIONS),
    ]
    frame.controls = [choices, [cost_slider(settings), *gamma_controls(stage), *_focus(stage)]]
    # This lasts as long as the data does, so it must not lie over the points.
    if stage.window.unit is None and not frame.notices:
        words = "The ranges differ widely, so the axes are scaled apart: right angles look wrong."
        frame.panel.append(Text(words, "muted"))
        if settings.scaling == "none":
            choices.append(STANDARDISE)
    return frame


def _solved_frame(stage: Stage) -> Frame:
    fit, display = stage.fit(), stage.display
    pair, rival = fit.focused(display.focus), stage.rival(fit)
    theirs = [each.function for each in rival.pairs] if isinstance(rival, Comparison) else []
    scene = solved_scene(fit, stage.window, display.layers, display.focus, theirs)
    frame = Frame(scene, panel=readout(fit, pair, rival), facts=point_facts(fit, pair))
    if pair and pair.solution.flat:
        winner = fit.data.classes[pair.positive if pair.solution.b >= 0 else pair.negative]
        words = f"f is the same at all the training points, so all are classed {winner}."
        if fit.model.kernel.always_psd:
            words = f"w = 0, so there is no boundary: everything is classed {winner}."
        frame.notices.append(Notice(words))
    elif _needs_centring(fit):
        words = (
            f"Every point is classed {fit.data.classes[fit.predicted[0]]}. The points are far "
            "from zero, where this kernel hardly tells them apart."
        )
        frame.notices.append(Notice(words, STANDARDISE))
    return frame


def _needs_centring(fit: Fit) -> bool:
    """The polynomial and sigmoid kernels depend on where zero is."""
    if fit.model.kernel.name not in ("poly", "sigmoid") or fit.settings.scaling != "none":
        return False
    return fit.predicted.min() == fit.predicted.max() and is_far_from_zero(fit.model.X)


def _focus(stage: Stage) -> list[Control]:
    pairs = pair_titles(stage.data)
    if len(pairs) < 2:
        return []
    focus = stage.display.focus if stage.display.focus in pairs else None
    return [
        Choice(
            "display", "focus", "Focus", focus, ((None, "All classes"), *pairs.items()), menu=True
        )
    ]
