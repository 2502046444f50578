"""Lesson 7: a plane in a lifted space is a curve in ours, and a kernel skips the lift."""

from functools import partial

import numpy as np

from svmviz.data.builtin import Source
from svmviz.lessons.drawing import Case, Grip, formula, rounded
from svmviz.lessons.gram import gram_chart, gram_matrices
from svmviz.lessons.lesson import Lesson, Step
from svmviz.lessons.lifting import (
    LIFTS,
    chosen_lift,
    lifted_solution,
    lifted_space,
    surface_space,
)
from svmviz.lessons.points import training_points
from svmviz.plots.geometry import grid_axes
from svmviz.plots.layers import alpha_marks, level_lines
from svmviz.plots.scene import Label, Scene, Shading
from svmviz.plots.space import Space, projected
from svmviz.svm.problem import Role, Solution
from svmviz.views.frame import Block, Choice, Control, Frame, Slider, Stage, Table, Text
from svmviz.views.parts import cost_slider, gamma_controls, kernel_choice
from svmviz.wording import count, number, signed, vector
from svmviz.work.settings import KERNEL_TITLES
from svmviz.work.setup import Setup

PROBES = (Grip("x", 0.8, 0.72), Grip("z", 0.38, 0.85))
KERNEL_FORMULAS = {
    "linear": "x·z",
    "poly": "({gamma} x·z {coef0})^{degree}",
    "rbf": "exp(−{gamma} ‖x − z‖²)",
    "sigmoid": "tanh({gamma} x·z {coef0})",
}


def _map_controls(stage: Stage) -> list[list[Control]]:
    titles = tuple(enumerate(lift.title for lift in LIFTS))
    return [[Choice("knobs", "map", "Map φ", LIFTS.index(chosen_lift(stage)), titles)]]


def _lift_controls(stage: Stage) -> list[list[Control]]:
    share = Slider("knobs", "lift", "Lift", stage.knob("lift", 1, 0, 1), 0, 1, step=0.02, play=True)
    return [[*_map_controls(stage)[0], share]]


def _kernel_controls(stage: Stage) -> list[list[Control]]:
    return [[kernel_choice(stage.settings), cost_slider(stage.settings)], gamma_controls(stage)]


def _seen(stage: Stage, space: Space, panel: list[Block]) -> Frame:
    turn, tilt = stage.knob("turn", 25, -180, 180), stage.knob("tilt", 12, 0, 90)
    controls: list[Control] = [
        Slider("knobs", "turn", "Turn", turn, -180, 180, step=1, play=True),
        Slider("knobs", "tilt", "Tilt", tilt, 0, 90, step=1),
    ]
    return Frame(projected(space, stage.window, turn, tilt), [controls], panel)


def _plane_text(stage: Stage, solution: Solution) -> list[Block]:
    names, size = chosen_lift(stage).names, np.abs(solution.w).max()
    w = [rounded(weight, size) for weight in solution.w]
    terms = [
        f"{signed(number(weight, 3))} {f'({name})' if '+' in name or '·' in name else name}"
        for weight, name in zip(w, names, strict=True)
    ]
    if solution.problem.hard:
        verdict = Text("A plane separates the lifted points.", "good")
    elif solution.flat:
        verdict = Text(
            "No plane separates them with this map, and none does better than w = 0. "
            "Try another map.",
            "warning",
        )
    else:
        wrong = count(int((solution.roles == Role.MISCLASSIFIED).sum()), "point")
        verdict = Text(
            f"No plane separates them with this map. The soft margin's plane (C = "
            f"{number(stage.settings.C)}) gets {wrong} wrong. Try another map.",
            "warning",
        )
    return [
        formula(f"φ(x) = ({', '.join(names)})"),
        formula(
            "f(x) = w·φ(x) + b",
            f"= {terms[0].removeprefix('+ ').replace('− ', '−')} {terms[1]}",
            f"   {terms[2]} {signed(number(rounded(solution.b, 1), 3))}",
        ),
        verdict,
    ]


def _lifted(stage: Stage) -> Frame:
    share = stage.knob("lift", 1, 0, 1)
    panel = _plane_text(stage, lifted_solution(stage))
    panel.append(Text("To move the points, go to the next step.", "muted"))
    return _seen(stage, lifted_space(stage, share), panel)


def _brought_down(stage: Stage) -> Frame:
    solution, data, window = lifted_solution(stage), stage.data, stage.window
    negative, positive = np.unique(training_points(data).labels).tolist()
    xs, ys = grid_axes(window, 120, 90)
    with np.errstate(over="ignore", invalid="ignore"):
        lifted = chosen_lift(stage)(np.stack(np.meshgrid(xs, ys), axis=-1))
        f = np.clip(np.nan_to_num(lifted @ solution.w + solution.b), -1e30, 1e30)
    lines = level_lines(xs, ys, f, (negative, positive), "the cut: f = 0")
    shading = Shading(f.astype(np.float32), (negative, positive))
    marks = alpha_marks(solution.problem, solution.alpha, np.flatnonzero(~data.held_out), len(data))
    scene = Scene(window, shading, lines, marks=marks)
    return Frame(scene, panel=_plane_text(stage, solution))


def _checked(stage: Stage) -> Frame:
    frame, lift = _brought_down(stage), chosen_lift(stage)
    x, z = (probe.at(stage) for probe in PROBES)
    frame.handles = [probe.handle(stage) for probe in PROBES]
    frame.scene.labels = [Label(x[0], x[1], "x", "accent"), Label(z[0], z[1], "z", "accent")]
    terms = [f"({number(term)})" if term < 0 else number(term) for term in lift.terms(x, z)]
    frame.panel = [
        formula(f"x = {vector(x, 3)}", f"z = {vector(z, 3)}"),
        Text("The long way: lift both, then multiply.", "muted"),
        formula(
            f"φ(x) = {vector(lift(x), 3)}",
            f"φ(z) = {vector(lift(z), 3)}",
            f"φ(x)·φ(z) = {number(np.dot(lift(x), lift(z)), 6)}",
        ),
        Text("The short way: stay in the plane.", "muted"),
        formula(
            f"K(x, z) = {lift.formula}",
            f"= {lift.worked.format(*terms)}",
            f"= {number(lift.kernel(x, z), 6)}",
        ),
    ]
    return frame


def _kernel_text(case: Case) -> str:
    kernel = case.fit.model.kernel
    return "K(x, z) = " + KERNEL_FORMULAS[kernel.name].format(
        gamma=number(kernel.gamma, 3), coef0=signed(number(kernel.coef0, 3)), degree=kernel.degree
    )


def _caveats(solution: Solution) -> list[Block]:
    local = "This kernel has no φ on these points, so this may be only a local solution."
    return [Text(local, "warning")] if solution.local else []


def _gram(stage: Stage) -> Frame:
    case, matrices = Case(stage), gram_matrices(stage)
    rows = tuple(
        (
            KERNEL_TITLES[name],
            number(gram.eigenvalues[0], 3),
            number(gram.eigenvalues[-1], 2),
            str(np.count_nonzero(gram.eigenvalues)),
        )
        for name, gram in matrices.items()
    )
    entries = matrices[stage.settings.kernel].entries
    points = "all" if len(entries) == len(case.y) else "a sample of"
    panel: list[Block] = [
        formula(_kernel_text(case)),
        gram_chart(entries),
        Table(rows, ("", "top λ", "lowest λ", "rank")),
        Text(
            f"On {points} {len(entries)} points, by class. Entries below 0 are red. A λ lost in "
            "rounding counts as 0.",
            "muted",
        ),
        *_caveats(case.solution),
    ]
    return case.frame(panel)


def _surface(stage: Stage) -> Frame:
    case = Case(stage)
    solution = case.solution
    wrong = int((solution.roles == Role.MISCLASSIFIED).sum())
    panel: list[Block] = [
        formula(
            f"f(x) = Σ αᵢyᵢ K(xᵢ, x) {signed(number(rounded(solution.b, 1), 3))}",
            _kernel_text(case),
        ),
        Table(
            (("Terms with α > 0", f"{len(solution.support):,}"), ("Misclassified", f"{wrong:,}"))
        ),
        *_caveats(solution),
    ]
    return _seen(stage, surface_space(stage), panel)


STEPS = (
    Step(
        "Lift",
        "A map φ gives each point three coordinates, made from its own two. With the right map, "
        "a flat plane passes between the classes. Turn and tilt until you see it edge-on. Then "
        "tilt back up, and lower Lift to bring the cut down.",
        _lifted,
        _lift_controls,
        extra="lift",
    ),
    Step(
        "Back down",
        "Seen from the floor, the flat cut is a curve, and so are its margins. It is the same "
        "linear SVM, run on φ(x) in place of x. Drag the points.",
        _brought_down,
        _map_controls,
    ),
    Step(
        "K = φ·φ",
        "The dual uses the points only in dot products. A kernel K gives φ(x)·φ(z) without "
        "computing φ. Drag x and z onto any two points.",
        _checked,
        _map_controls,
    ),
    Step(
        "Gram matrix",
        "The solver sees only the Gram matrix: K for each pair of points. Its rank counts the "
        "dimensions that the lifted points span. A negative eigenvalue λ means that no φ exists.",
        _gram,
        _kernel_controls,
        hard=False,
        kernels=True,
        extra="grams",
    ),
    Step(
        "Surface",
        "However many dimensions φ has, f is one number at each place, so it can be drawn as a "
        "height. Each support vector pulls the sheet up or down. The boundary is the shoreline, "
        "where the sheet passes through zero.",
        _surface,
        _kernel_controls,
        hard=False,
        kernels=True,
        extra="surface",
    ),
)


def _opening(shape: str, noise: float, lift: int) -> Setup:
    source = Source(name=shape, size=40, noise=noise, seed=2)
    setup = Setup.opening(source, kernel="rbf", C=10.0, degree=2, coef0=1.0)
    return setup.with_display(knobs={"map": lift})


CIRCLES, XOR = (
    Lesson(
        f"The kernel trick: {title}",
        "What if no straight line will do?",
        STEPS,
        partial(_opening, title.lower(), noise, lift),
        "kernel-trick",
    )
    for title, noise, lift in (("circles", 0.12, 0), ("XOR", 0.05, 1))
)
