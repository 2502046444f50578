"""Each pair's decision function written out, and its verdict on one sample."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmviz.arrays import Floats
from svmviz.data.files.table import unique_names
from svmviz.svm.multiclass import Pair, tally
from svmviz.svm.problem import Role
from svmviz.svm.sums import kernel_sum
from svmviz.wording import number
from svmviz.work.fit import Fit


@dataclass(frozen=True)
class Term:
    """αy · K(x_row, x), for a support vector of class `label`."""

    coefficient: float
    row: int
    label: int


def terms(fit: Fit, pair: Pair, limit: int) -> list[Term]:
    """The first `limit` terms of the pair's f."""
    solution = pair.solution
    kept = solution.support[:limit]
    beta, rows = (solution.alpha * solution.problem.y)[kept], fit.rows(pair)[kept]
    return list(map(Term, beta.tolist(), rows.tolist(), fit.data.labels[rows].tolist()))


def support_table(fit: Fit, pair: Pair, limit: int | None = None) -> pd.DataFrame:
    """The pair's own support vectors, with the features as the kernel sees them."""
    solution = pair.solution
    kept = solution.support[:limit]
    rows = fit.rows(pair)[kept]
    facts = {
        "row i": rows,
        "class": np.array(fit.data.classes)[fit.data.labels[rows]],
        "y": solution.problem.y[kept].astype(int),
        "α": solution.alpha[kept],
        "position": np.array([role.words for role in Role])[solution.roles[kept]],
    }
    table = pd.concat([pd.DataFrame(facts), pd.DataFrame(solution.problem.X[kept])], axis=1)
    return table.set_axis(unique_names([*facts, *fit.data.feature_names]), axis=1)


def hyperplane(fit: Fit, pair: Pair) -> tuple[Floats, float]:
    """The linear kernel's w and b, in the data's own units."""
    w = pair.solution.w / fit.scaler.scale
    return w, pair.solution.b - float(w @ fit.scaler.offset)


@dataclass(frozen=True, eq=False)
class Ballot:
    """decisions: each pair's f. votes: by class name. leaders: those with most; the first wins."""

    decisions: Floats
    votes: dict[str, int]
    leaders: list[str]


def ballot(fit: Fit, sample: Floats) -> Ballot:
    """The vote on one unscaled sample, or a ValueError if f overflows there."""
    with np.errstate(over="ignore", invalid="ignore"):
        decisions = fit.decisions(sample[None])[:, 0]
    if not np.isfinite(decisions).all():
        raise ValueError("This sample is so far from the data that f overflows.")
    counts = tally(len(fit.model.classes), decisions[:, None])[:, 0].tolist()
    votes = {fit.data.classes[c]: n for c, n in zip(fit.model.classes, counts, strict=True)}
    return Ballot(decisions, votes, [name for name, n in votes.items() if n == max(counts)])


def vote_table(fit: Fit, decisions: Floats) -> dict[str, list[str]]:
    pairs = list(zip(fit.model.pairs, decisions, strict=True))
    return {
        "Pair": [fit.pair_name(pair) for pair, _ in pairs],
        "f(x)": [number(f, 5) for _, f in pairs],
        "Votes for": [fit.data.classes[p.positive if f >= 0 else p.negative] for p, f in pairs],
    }


def survives_rounding(pair: Pair, digits: int) -> bool:
    """Whether the kernel sum still gives f, to a hundredth, with so many digits in its numbers."""
    solution = pair.solution
    problem, support = solution.problem, solution.support
    exact = [*(solution.alpha * problem.y)[support], solution.b]
    *beta, b = (float(f"{value:.{digits}g}") for value in exact)
    sample = problem.X[:: 1 + len(problem.X) // 50]
    true = solution.function(sample)
    summed = kernel_sum(problem.kernel, problem.X[support], np.array(beta), sample) + b
    return bool(np.all(np.abs(summed - true) <= 0.01 * np.maximum(1, np.abs(true))))
