"""The optimality conditions, checked apart from any solver."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.gram import Gram
from svmviz.svm.problem import Certificate, Problem

# Solves run until rounding stops them, usually near 1e-15. No more than this is optimal.
MAX_GAP = 1e-6
MAX_BREACH = 1e-5


def offset_range(problem: Problem, beta: Floats, scores: Floats) -> tuple[float, float]:
    """The least and greatest b that the KKT conditions allow. They cross unless β is optimal."""
    low, high = problem.beta_bounds
    on_margin = problem.y - scores
    least = np.where(beta < high, on_margin, -np.inf).max()
    greatest = np.where(beta > low, on_margin, np.inf).min()
    return float(least), float(greatest)


def middle_offset(problem: Problem, beta: Floats, scores: Floats) -> float:
    return sum(offset_range(problem, beta, scores)) / 2


def certify(
    problem: Problem, gram: Gram, alpha: Floats, weights: Floats, scores: Floats, offset: float
) -> Certificate:
    """Judge a primal point (weights, offset) and a dual point α against each other."""
    y, C = problem.y, problem.C
    margins = y * (scores + offset)
    norm_squared = gram.norm_squared(weights, scores)
    drift_squared, norm_excess = gram.drift(weights, alpha * y)
    dual = float(alpha.sum()) - (norm_squared + norm_excess) / 2

    def primal_at(stretch: float) -> float:
        slack = 1 - stretch * margins
        short = slack > 0
        return stretch**2 * norm_squared / 2 + float(C[short] @ slack[short])

    # Stretching f by a hair lifts points that rounding left just short of the margin. That
    # is a feasible point too, and a large C does not multiply the rounding error.
    lowest = float(margins.min(where=alpha < C, initial=1))
    primal = primal_at(1)
    if 0.5 < lowest < 1:
        primal = min(primal, primal_at(np.nextafter(1 / lowest, 2)))
    if not np.all((alpha >= 0) & (alpha <= C * (1 + 1e-12))):
        dual = -np.inf
    breach = max(1 - lowest, float(margins.max(where=alpha > 0, initial=1)) - 1)
    return Certificate(
        primal=float(primal),
        dual=dual,
        complementarity=breach,
        balance=abs(float(alpha @ y)) / (float(alpha.sum()) or 1.0),
        stationarity=(drift_squared / (2 * abs(dual) or 1.0)) ** 0.5,
    )


def proves_optimum(certificate: Certificate) -> bool:
    return (
        certificate.gap <= MAX_GAP
        and certificate.complementarity <= MAX_BREACH
        and certificate.balance <= 1e-10
    )
