"""Lesson 4: the dual's α, and why only the points with α > 0 matter."""

from dataclasses import replace

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.lessons.drawing import Case, chart, curve, formula, marker, rounded
from svmviz.lessons.lesson import Lesson, Step
from svmviz.lessons.points import own_points
from svmviz.plots.layers import DASHED
from svmviz.plots.scene import Label, Line, Ring
from svmviz.svm.problem import Role, Solution
from svmviz.views.frame import Block, Button, Control, Frame, Slider, Stage, Table, Text
from svmviz.views.parts import cost_slider, margin_choice
from svmviz.wording import count, number, vector
from svmviz.work.edits import Erase
from svmviz.work.settings import Settings
from svmviz.work.setup import Setup

MAX_ROWS_SHOWN = 8
MAX_LABELS = 14


def margin_controls(stage: Stage) -> list[list[Control]]:
    return [[margin_choice(stage.settings), cost_slider(stage.settings)]]


def alpha_sums(case: Case, alpha: Floats) -> tuple[list[float], float]:
    """Σαyx and Σαy."""
    # As Σαy = 0, centring changes nothing but the rounding error.
    beta, centred = alpha * case.y, case.X - case.X.mean(axis=0)
    w = map(rounded, beta @ centred, alpha @ np.abs(centred))
    return list(w), rounded(beta.sum(), alpha.sum())


def kkt_room(solution: Solution) -> Floats:
    """y·f − 1 + ξ: by how much each point's constraint is more than met."""
    return np.where(solution.roles == Role.OUTSIDE, solution.margins - 1, 0.0)


def short_table(header: tuple[str, ...], rows: list[tuple[str, ...]], total: int) -> Table:
    more = [(f"and {total - len(rows):,} more",)] if total > len(rows) else []
    return Table((*rows, *more), header)


def row_labels(case: Case, chosen: Ints, alpha: Floats) -> list[Label]:
    return [
        Label(case.X[i, 0], case.X[i, 1], f"row {case.rows[i]}: α = {number(alpha[i], 3)}")
        for i in chosen[:MAX_LABELS]
    ]


def _with_alphas(case: Case, panel: list[Block]) -> Frame:
    frame = case.frame(panel)
    frame.scene.labels += row_labels(case, case.solution.support, case.solution.alpha)
    return frame


def _lagrangian(stage: Stage) -> Frame:
    case = Case(stage)
    solution = case.solution
    most = min(2.0, stage.settings.cost / float(solution.alpha.max()))
    t = stage.knob("prices", 1, 0, most)
    total, norm_squared = float(solution.alpha.sum()), solution.w_norm_squared
    ts = np.append(np.linspace(0, most, 60), t)
    duals = ts * total - ts**2 * norm_squared / 2
    ceiling = np.array([(0, solution.objective), (most, solution.objective)])
    lines = [
        curve(ts[:-1], duals[:-1], "accent", "dual"),
        Line(ceiling, "muted", 1.5, DASHED, name="primal minimum"),
    ]
    frame = _with_alphas(case, [])
    frame.scene.labels = row_labels(case, solution.support, t * solution.alpha)
    frame.controls = [[Slider("knobs", "prices", "Multiply every α by", t, 0, most)]]
    slack, cap = ("", "") if solution.problem.hard else (" + Σ (C − α)ξ", ", α ≤ C")
    frame.panel = [
        formula(
            f"L = ½‖w‖² − Σ α(y·f − 1){slack}",
            f"if Σ αy = 0{cap}, lowest at w = Σ αyx",
            "dual = Σα − ½‖Σ αyx‖²",
            f"= {number(t * total)} − {number(t**2 * norm_squared / 2)} = {number(duals[-1])}",
        ),
        chart(lines, [marker(t, duals[-1])], "multiple of the best α", "objective"),
    ]
    return frame


def _recovered(stage: Stage) -> Frame:
    case = Case(stage)
    solution, alpha = case.solution, case.solution.alpha
    w, balance = alpha_sums(case, alpha)
    offsets = np.round(case.y - case.X @ w, 12)
    shown = solution.support[np.argsort(~solution.free[solution.support], kind="stable")]
    rows: list[tuple[str, ...]] = [
        (
            str(case.rows[i]),
            number(alpha[i] * case.y[i], 3),
            vector(case.X[i], 3),
            number(offsets[i]) if solution.free[i] else "α = C",
        )
        for i in shown[:5]
    ]
    if solution.free.any():
        ending = formula(f"b = y − w·x = {number(offsets[solution.free].mean())}")
    elif solution.b_is_unique:
        ending = Text("No support vector is free, but only one b meets every point's condition.")
    else:
        low, high = (number(end, 6) for end in solution.b_interval)
        ending = Text(f"No support vector is free, so b is only held between {low} and {high}.")
    return _with_alphas(
        case,
        [
            short_table(("row", "αy", "x", "y − w·x"), rows, len(shown)),
            formula(f"Σ αy = {number(balance)}", f"w = Σ αyx = {vector(w)}"),
            ending,
            Text(f"The solver has w = {vector(case.best.w)}, b = {number(case.best.b)}.", "muted"),
        ],
    )


def _complementary(stage: Stage) -> Frame:
    case = Case(stage)
    solution, alpha, room = case.solution, case.solution.alpha, kkt_room(case.solution)
    idle = np.flatnonzero((solution.roles == Role.ON_MARGIN) & (alpha == 0))
    nearest = np.argsort(np.abs(solution.margins - 1).round(9), kind="stable")[:MAX_ROWS_SHOWN]
    rows: list[tuple[str, ...]] = [
        (
            str(case.rows[i]),
            *(number(value, 3) for value in (alpha[i], room[i], alpha[i] * room[i])),
        )
        for i in nearest
    ]
    term = "y·f − 1" if solution.problem.hard else "y·f − 1 + ξ"
    if len(idle):
        converse = f"Row {case.rows[idle[0]]} is on the margin with α = 0: it has no room, yet it "
        converse += "does not push."
    else:
        converse = "A point can touch the margin with α = 0. Reset shows one."
    frame = _with_alphas(
        case,
        [
            formula(f"α · ({term}) = 0"),
            short_table(("row", "α", term, "product"), rows, len(alpha)),
            Text(f"The converse fails. {converse}", "warning" if len(idle) else "muted"),
        ],
    )
    frame.scene.labels += row_labels(case, np.setdiff1d(nearest, solution.support), alpha)
    if frame.scene.marks:
        frame.scene.marks.rings[case.rows[idle]] = Ring.FLAGGED
        frame.scene.marks = replace(frame.scene.marks, flag_name="on the margin, α = 0")
    return frame


def _deleted(stage: Stage) -> Frame:
    case = Case(stage)
    kept = stage.data.take(case.rows[case.solution.support])
    alone = Case(replace(stage, data=kept), "support")
    columns = [
        (f"{len(each.y):,}", *map(number, (*each.best.w, each.best.b, each.solution.objective)))
        for each in (case, alone)
    ]
    names = ("Points", "w₁", "w₂", "b", "Objective")
    frame = _with_alphas(
        case, [Table(tuple(zip(names, *columns, strict=True)), ("", "all", "only α > 0"))]
    )
    if not alone.solution.b_is_unique:
        caveat = (
            "Here no support vector is free, so b has a range and its midpoint is shown. The old "
            "line stays optimal, but deleting points can widen the range and move the midpoint."
        )
        frame.panel.append(Text(caveat, "warning"))
    if idle := case.rows[case.solution.alpha == 0].tolist():
        label = f"Delete the {count(len(idle), 'point')} with α = 0"
        frame.controls = [[Button(label, Erase(rows=idle))]]
    else:
        done = "Every point here is a support vector. Undo brings back any that you deleted."
        frame.panel.append(Text(done, "good"))
    return frame


def _opening() -> Setup:
    """Row 5 is on the margin, and has α = 0 in the only solution of the dual."""
    negative = ((1, 1), (0, 0), (-1, 1.6), (1.8, -0.6))
    positive = ((3, 3), (2, 4), (5, 2), (4, 4.5))
    return own_points(negative, positive, Settings(hard=True))


SUPPORT_VECTORS = Lesson(
    "Why α > 0 marks a support vector",
    "Which points hold the line in place?",
    (
        Step(
            "The dual",
            "Put a price α ≥ 0 on each constraint y·f ≥ 1, where f = w·x + b, to get the "
            "Lagrangian L. Its lowest value at those prices is the dual. That never passes the "
            "minimum of the original (primal) problem, and the best prices reach it.",
            _lagrangian,
            margin_controls,
            hard=None,
        ),
        Step(
            "w and b from α",
            "w is a weighted sum of the points, and the two classes weigh the same in it. A free "
            "support vector (α > 0, and below C if the margin is soft) lies exactly on its margin, "
            "so any one of them gives b.",
            _recovered,
            margin_controls,
            hard=None,
            extra="points",
        ),
        Step(
            "α·(y·f − 1) = 0",
            "A constraint with room to spare is worth nothing. So at each point one of the two "
            "factors is zero, and a point with α > 0 has no room.",
            _complementary,
            margin_controls,
            hard=None,
            extra="points",
        ),
        Step(
            "Delete the rest",
            "A point with α = 0 adds nothing to w. Delete them all and solve again: nothing "
            "moves. The points with α > 0 support the line alone, hence their name.",
            _deleted,
            margin_controls,
            hard=None,
        ),
    ),
    _opening,
    "support-vectors",
)
