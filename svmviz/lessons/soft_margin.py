"""Lesson 6: slack, what C trades, the three cases of α, and the hinge loss."""

from contextlib import suppress

import numpy as np

from svmviz.arrays import Floats
from svmviz.lessons.drawing import Case, chart, curve, formula, marker
from svmviz.lessons.lesson import Lesson, Step
from svmviz.lessons.points import own_points
from svmviz.lessons.uniqueness import cost_controls
from svmviz.plots.geometry import straight_line
from svmviz.plots.layers import DASHED
from svmviz.plots.scene import Label, Line, joined
from svmviz.svm.errors import SolveError, TimeLimitError
from svmviz.views.frame import Block, Frame, Stage, Table, Text
from svmviz.wording import number
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import LARGEST, SMALLEST, Settings
from svmviz.work.setup import Setup


def losses(margins: Floats) -> dict[str, Floats]:
    """Each loss at y·f. The logistic is in bits, so that all three are 1 at y·f = 0."""
    return {
        "0–1": (margins <= 0).astype(float),
        "hinge": np.maximum(1 - margins, 0),
        "logistic": np.logaddexp(0, -margins) / np.log(2),
    }


def trade_by_cost(stage: Stage) -> Floats:
    """A row of C, ½‖w‖² and Σξ for each C, within a factor of 1000, that can be certified."""
    rows, fit = [], None
    for cost in np.clip(stage.settings.C * np.logspace(-3, 3, 19), SMALLEST, LARGEST).tolist():
        try:
            settings = Settings(C=cost)
            fit = fit_dataset(stage.data, settings, last=fit, budget=stage.budget, bulk=True)
        except TimeLimitError:
            raise
        except SolveError:
            continue
        solution = fit.model.pairs[0].solution
        rows.append((cost, solution.w_norm_squared / 2, solution.slack.sum()))
    return np.array(rows).reshape(-1, 3)


def _with_slack(case: Case, *panel: Block) -> Frame:
    frame = case.frame(panel, "slack")
    if case.solution.flat:
        frame.panel.append(Text("w = 0: no line costs less than a constant answer.", "warning"))
    return frame


def _objective(case: Case) -> Text:
    solution = case.solution
    terms = (solution.w_norm_squared / 2, case.stage.settings.C, solution.slack.sum())
    norm, cost, slack = (number(term, 3) for term in terms)
    return formula("½‖w‖² + C·Σξ", f"= {norm} + {cost} × {slack} = {number(solution.objective)}")


def _outlier(stage: Stage) -> Frame:
    case = Case(stage)
    heaviest = int(case.solution.alpha.argmax())
    width = formula(f"2/‖w‖ = {number(2 / case.best.norm, 3)}")
    panel = [formula("every y·f ≥ 1, with no exception"), width]
    frame = case.frame(panel)
    with suppress(SolveError):
        others = stage.data.take(np.delete(case.rows, heaviest))
        without = stage.fit(data=others, slot="without").model.pairs[0].solution
        edges = [straight_line(without.w, without.b + side, stage.window) for side in (-1, 1)]
        frame.scene.lines.append(Line(joined(edges), "muted", 1.2, (2, 4), name="band without it"))
        frame.scene.labels.append(Label(case.X[heaviest, 0], case.X[heaviest, 1], "drag me"))
        wider = number(2 / without.w_norm_squared**0.5, 3)
        frame.panel.append(Text(f"Without the marked point (largest α), the width is {wider}."))
    return frame


def _slack(stage: Stage) -> Frame:
    case = Case(stage)
    slack = case.solution.slack
    rows = (
        ("ξ = 0", "on or outside the margin", f"{(slack == 0).sum():,}"),
        ("0 < ξ < 1", "inside the margin", f"{((slack > 0) & (slack < 1)).sum():,}"),
        ("ξ ≥ 1", "on or across the line", f"{(slack >= 1).sum():,}"),
    )
    rule = formula("every y·f ≥ 1 − ξ, with ξ ≥ 0")
    return _with_slack(case, rule, Table(rows, ("slack", "", "points")), _objective(case))


def _traded(stage: Stage) -> Frame:
    case = Case(stage)
    solution, frame = case.solution, _with_slack(case, _objective(case))
    if solution.width is not None:
        widths = np.geomspace(0.45, 2.5, 50)
        norms = solution.w_norm_squared / 2 / widths**2
        slacks = stage.settings.C * losses(solution.margins / widths[:, None])["hinge"].sum(axis=1)
        across = solution.width * widths
        lines = [
            curve(across, norms, "accent", "½‖w‖²"),
            curve(across, slacks, "alert", "C·Σξ"),
            curve(across, norms + slacks, "ink", "sum"),
        ]
        lowest = marker(solution.width, solution.objective)
        frame.panel += [
            chart(lines, [lowest], "width of a band round this line", "cost"),
            Text(f"The sum is lowest at the solver's width, {number(solution.width, 3)}."),
        ]
        if (solution.margins < 0).any():
            note = "Slack is counted in half-widths, so a narrow band charges more for a mistake."
            frame.panel.append(Text(note, "muted"))
    return frame


def _three_cases(stage: Stage) -> Frame:
    case = Case(stage)
    solution, cost = case.solution, stage.settings.C
    alpha, margins = solution.alpha, solution.margins
    rows = (
        ("α = 0", "y·f ≥ 1", "no ring", f"{(alpha == 0).sum():,}"),
        ("0 < α < C", "y·f = 1", "open ring", f"{solution.free.sum():,}"),
        ("α = C", "y·f ≤ 1", "filled ring", f"{(alpha >= cost).sum():,}"),
    )
    across = np.array([min(margins.min(), 0), 1, 1, max(margins.max(), 2)])
    allowed = curve(across, np.array([cost, cost, 0, 0]), "muted", width=1.5)
    return _with_slack(
        case,
        Table(rows, ("", "", "", "points")),
        chart([allowed], case.class_dots(margins, alpha), "y·f", "α"),
        formula(f"0 ≤ α ≤ C = {number(cost, 3)}"),
    )


def _hinge(stage: Stage) -> Frame:
    case = Case(stage)
    margins = case.solution.margins
    low, high = min(margins.min(), -1.5), max(margins.max(), 2.5)
    across = np.union1d(np.linspace(low, high, 60), [0, 1e-9, 1])
    curves, paid = losses(across), losses(margins)
    lines = [
        curve(across, curves["hinge"], "accent", "hinge"),
        curve(across, curves["0–1"], "muted", "0–1", 1.5),
        Line(np.column_stack([across, curves["logistic"]]), "rival", 1.5, DASHED, name="logistic"),
    ]
    totals = tuple(number(values.sum(), 3) for values in paid.values())
    return _with_slack(
        case,
        formula("ξ = max(0, 1 − y·f)"),
        chart(lines, case.class_dots(margins, paid["hinge"]), "y·f", "loss"),
        Table((("Total", *totals),), ("", *paid)),
    )


def _opening() -> Setup:
    """The last point is the outlier."""
    negative = (
        (-2.6, 0.4), (-2.2, -0.9), (-2.0, 1.2), (-1.7, -0.2), (-1.5, -1.5), (-1.3, 0.7),
        (-1.1, -0.7), (-2.8, -0.6), (-0.9, -1.3),
    )  # fmt: skip
    positive = (
        (2.6, -0.3), (2.2, 1.0), (2.0, -1.1), (1.7, 0.2), (1.5, 1.5), (1.4, -0.6), (1.1, 0.8),
        (2.8, 0.6), (0.9, 1.4), (-0.8, 0.0),
    )  # fmt: skip
    return own_points(negative, positive, Settings(C=0.3))


SOFT_MARGIN = Lesson(
    "Soft margin",
    "What if one point is in the wrong place?",
    (
        Step(
            "An outlier",
            "The hard margin obeys every point, so one stray point can squeeze the band. Drag it "
            "in among the other class, and there is no solution at all.",
            _outlier,
        ),
        Step(
            "Slack",
            "Let each point fall short of its margin by a slack ξ, and charge C for each unit. "
            "Now there is always a solution, wherever you drag the outlier.",
            _slack,
            cost_controls,
            hard=False,
        ),
        Step(
            "What C trades",
            "A wider band has a smaller ½‖w‖², but more points fall inside it. C is the rate of "
            "exchange: a small C accepts slack to gain width, and a large C gives up width to "
            "cut the slack.",
            _traded,
            cost_controls,
            hard=False,
            extra="trade",
        ),
        Step(
            "Three cases of α",
            "In the dual, slack only caps α at C: no point can push harder than that, however "
            "far it strays. Every point lies on the grey line of the chart.",
            _three_cases,
            cost_controls,
            hard=False,
            extra="points",
        ),
        Step(
            "Hinge loss",
            "The slack is a loss: a convex stand-in for counting mistakes (0–1). Unlike the "
            "logistic loss it is exactly zero past the margin, so those points drop out.",
            _hinge,
            cost_controls,
            hard=False,
        ),
    ),
    _opening,
    "soft-margin",
    soft_step=1,
)
