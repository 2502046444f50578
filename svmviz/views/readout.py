"""The playground's side panel: our solution beside SVC's."""

from collections.abc import Sequence

import numpy as np

from svmviz.analysis.comparison import Comparison, verdict
from svmviz.analysis.estimate import Estimate
from svmviz.arrays import Ints
from svmviz.svm.function import FeatureFunction
from svmviz.svm.multiclass import Pair
from svmviz.svm.problem import Solution
from svmviz.views.frame import Block, Table, Text
from svmviz.wording import milliseconds, number, percent
from svmviz.work.fit import Fit

WAITING = "…"


def readout(fit: Fit, pair: Pair | None, rival: Comparison | str) -> list[Block]:
    shown = [i for i, each in enumerate(fit.model.pairs) if pair in (None, each)]
    solutions = [fit.model.pairs[i].solution for i in shown]
    ours = _column(fit, solutions, len(fit.model.support), fit.predicted, fit.seconds)
    theirs: dict[str, str] = {}
    difference = agreement = WAITING
    if isinstance(rival, Comparison):
        answers = [rival.pairs[i] for i in shown]
        theirs = _column(fit, answers, rival.support_count, rival.predicted, rival.seconds)
        difference, agreement = number(rival.differences[shown].max(), 2), percent(rival.agreement)
        sentence = verdict(fit, rival)
        closing = Text(sentence, "good" if sentence.startswith("They agree") else "warning")
    else:
        closing = Text(rival, "muted")

    rows: list[tuple[str, ...]] = [
        (name, value, theirs.get(name, WAITING)) for name, value in ours.items()
    ]
    rows += [("Largest Δf", difference), ("Same class", agreement)]
    title = fit.pair_name(pair) if pair else f"{len(shown)} pairs, one against one"
    header = (
        "",
        "live update" if fit.model.hurried else f"cvxpy {solutions[0].formulation}",
        "SVC",
    )
    return [Text(title, "heading"), Table(tuple(rows), header), closing, *_remarks(fit, solutions)]


def _column(
    fit: Fit,
    answers: Sequence[Solution | Estimate],
    support_count: int,
    predicted: Ints,
    seconds: float,
) -> dict[str, str]:
    column = {}
    if len(answers) == 1:
        answer = answers[0]
        if fit.model.kernel.name == "linear" and isinstance(answer.function, FeatureFunction):
            column["w₁"], column["w₂"] = map(number, answer.function.w)
        column["b"] = number(answer.function.b)
        width = 2 / answer.w_norm_squared**0.5 if answer.w_norm_squared > 0 else np.inf
        column["Margin 2/‖w‖"] = "undefined" if fit.model.local else number(width)
        support_count = int(np.count_nonzero(answer.alpha))
    column["Support vectors"] = f"{support_count:,}"
    objective = sum(answer.certificate.primal for answer in answers)
    column["Objective" if len(answers) == 1 else "Objectives' sum"] = number(objective, 6)
    column["Duality gap"] = number(max(answer.certificate.gap for answer in answers), 1)
    right, test = predicted == fit.data.labels, fit.data.held_out
    column["Train accuracy" if test.any() else "Accuracy"] = percent(right[~test].mean())
    if test.any():
        column["Test accuracy"] = percent(right[test].mean())
    column["Time"] = milliseconds(seconds)
    return column


def _remarks(fit: Fit, solutions: Sequence[Solution]) -> list[Text]:
    remarks = []
    if eigenvalues := [
        s.negative_eigenvalue for s in solutions if s.negative_eigenvalue is not None
    ]:
        lowest = number(min(eigenvalues), 2)
        evidence = (
            f"is not positive semidefinite here (eigenvalue {lowest})"
            if min(eigenvalues) < 0
            else "cannot be shown positive semidefinite on this many points"
        )
        remarks.append(
            f"Local solution: a KKT point of the dual. The kernel {evidence}, so there is no "
            "feature space and no primal."
        )
    if len(solutions) == 1 and not solutions[0].b_is_unique:
        low, high = (number(end, 5) for end in solutions[0].b_interval)
        remarks.append(
            f"No support vector is free, so any b from {low} to {high} is optimal. "
            "The midpoint is shown."
        )
    if len(solutions) < len(fit.model.pairs):
        remarks.append("Accuracy, time and agreement are those of the whole vote.")
    if len(solutions) > 1:
        remarks.append("Focus on a pair to see its margins and slack.")
    if fit.settings.scaling != "none":
        remarks.append("These numbers are for the scaled features; the axes keep your units.")
    return [Text(remark, "muted") for remark in remarks]
