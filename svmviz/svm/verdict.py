"""What the finish's last iterate amounts to: a solution, or the reason that there is none."""

import numpy as np

from svmviz.svm.budget import Budget
from svmviz.svm.certificate import MAX_GAP, certify, middle_offset, offset_range, proves_optimum
from svmviz.svm.errors import PrecisionError, SolveError, UnboundedError
from svmviz.svm.feasible import balanced
from svmviz.svm.finish import Iterate, finish
from svmviz.svm.gram import FeatureGram, Gram
from svmviz.svm.problem import Formulation, Problem, Solution

GOOD_GAP = 1e-9
# How far f from α may be from f from w, where rounding allows.
GOOD_MATCH = 1e-7
MAX_RESTARTS = 3


def refinished(
    problem: Problem, gram: FeatureGram, found: Iterate, budget: Budget
) -> tuple[FeatureGram, Iterate]:
    """An α that came down from a far larger C keeps that size's rounding errors, and w does not.

    Where that shows, in the gap or in f, starting again from α brings the two back together.
    The features are then centred on the support vectors, which have most need of their digits.
    """
    shortfall = _shortfall(problem, gram, found)
    for _ in range(MAX_RESTARTS):
        if shortfall == (False, 1):
            break
        alpha = balanced(found.alpha, problem.y, problem.C, np.zeros(len(problem.y)))
        centred = FeatureGram(problem, alpha)
        again = finish(problem, centred, alpha, budget)
        left = _shortfall(problem, centred, again)
        if not left < shortfall:
            break
        gram, found, shortfall = centred, again, left
    return gram, found


def _shortfall(problem: Problem, gram: FeatureGram, found: Iterate) -> tuple[bool, float]:
    """Whether it is no optimum, and by what factor its gap and its match miss being good."""
    alpha, weights, scores = found.alpha, found.weights, found.scores
    beta = alpha * problem.y
    offset = middle_offset(problem, beta, scores)
    certificate = certify(problem, gram, alpha, weights, scores, offset)
    drift = beta @ gram.features + beta.sum() * gram.phi.centre - weights
    mismatch = float(np.abs(gram.scores(drift)).max())
    failed = found.diverged or not proves_optimum(certificate)
    return failed, max(certificate.gap / GOOD_GAP, 1) * max(mismatch / GOOD_MATCH, 1)


def certified_solution(
    problem: Problem,
    gram: Gram,
    found: Iterate,
    formulation: Formulation,
    eigenvalue: float | None,
    iterations: int,
) -> Solution:
    alpha, weights, scores = found.alpha, found.weights, found.scores
    if isinstance(gram, FeatureGram) and np.abs(scores).max() < 1e-14:
        weights, scores = np.zeros_like(weights), np.zeros_like(scores)
    least, greatest = offset_range(problem, alpha * problem.y, scores)
    offset = (least + greatest) / 2
    certificate = certify(problem, gram, alpha, weights, scores, offset)
    if not proves_optimum(certificate):
        if problem.hard:
            raise _no_hard_margin(eigenvalue)
        left = f"a relative gap of {certificate.gap:.0e}"
        if certificate.gap <= MAX_GAP:
            left = "the KKT conditions unmet"
        raise PrecisionError(
            f"Double precision cannot certify this optimum: rounding leaves {left}. "
            "Scale the features, remove far outliers, or lower C, γ or the degree."
        )
    function = gram.function(weights, offset)
    play = (greatest - offset) if greatest - offset > max(gram.noise(weights), 1e-12) else 0.0
    return Solution(
        problem=problem,
        formulation=formulation,
        alpha=alpha,
        function=function,
        margins=problem.y * (scores + offset),
        w_norm_squared=gram.norm_squared(weights, scores),
        b_interval=(function.b - play, function.b + play),
        certificate=certificate,
        negative_eigenvalue=eigenvalue,
        iterations=iterations,
    )


def divergence(gram: Gram, found: Iterate, eigenvalue: float | None) -> SolveError:
    """If βᵀKβ < 0 for a feasible α, then every multiple of α is feasible, and better still."""
    rounding = gram.noise(found.weights) * float(found.alpha.sum())
    if not gram.norm_squared(found.weights, found.scores) < -10 * rounding:
        return _no_hard_margin(eigenvalue)
    return UnboundedError(
        "There is no optimum: this kernel's matrix is indefinite here, and with no bound on α "
        "the dual grows without limit. Use the soft margin.",
        found.alpha / found.alpha.sum(),
    )


def _no_hard_margin(eigenvalue: float | None) -> SolveError:
    if eigenvalue is not None:
        return SolveError(
            "This kernel gives no convex problem here, and with no bound on α its dual reached "
            "no KKT point. Use the soft margin."
        )
    return PrecisionError(
        "If this kernel separates the classes at all, the margin is too thin for double precision "
        "to resolve. Use the soft margin or another kernel, or scale the features or change γ."
    )
