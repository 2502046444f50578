"""Any solver's answer, finished or not, judged by the one certificate."""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.certificate import MAX_GAP, certify, middle_offset
from svmviz.svm.feasible import balanced
from svmviz.svm.function import Function
from svmviz.svm.gram import Gram
from svmviz.svm.problem import Certificate, Problem
from svmviz.wording import number


@dataclass(frozen=True, eq=False)
class Estimate:
    """A decision function and an α that need not be optimal. `margins` is yᵢ f(xᵢ)."""

    alpha: Floats
    function: Function
    margins: Floats
    w_norm_squared: float
    certificate: Certificate

    @property
    def certified(self) -> bool:
        """Whether the two objectives are near enough to prove both optimal, if K is convex."""
        return self.certificate.gap <= MAX_GAP


def judged(problem: Problem, gram: Gram, alpha: Floats, weights: Floats, b: float) -> Estimate:
    """Judge an f and an α that a solver keeps apart.

    Only a feasible α bounds the optimum from below, so the dual objective is taken after α has
    been clipped to its box and balanced to Σαy = 0.
    """
    y, scores = problem.y, gram.scores(weights)
    offset = _offset(gram, weights, b)
    distance = np.abs(y * (scores + offset) - 1)
    feasible = balanced(np.clip(alpha, 0, problem.C), y, problem.C, distance)
    estimate = _estimate(problem, gram, feasible, weights, scores, offset)
    dual = from_alpha(problem, gram, feasible).certificate.dual
    return replace(estimate, alpha=alpha, certificate=replace(estimate.certificate, dual=dual))


def from_alpha(problem: Problem, gram: Gram, alpha: Floats, b: float | None = None) -> Estimate:
    """The f that a feasible α gives. With no b given, it is the middle of the KKT range."""
    beta = alpha * problem.y
    weights = gram.weights(np.arange(len(beta)), beta)
    scores = gram.scores(weights)
    offset = middle_offset(problem, beta, scores) if b is None else _offset(gram, weights, b)
    return _estimate(problem, gram, alpha, weights, scores, offset)


def _offset(gram: Gram, weights: Floats, b: float) -> float:
    """b for scores that are taken from a centre."""
    return b - gram.function(weights, 0.0).b


def _estimate(
    problem: Problem, gram: Gram, alpha: Floats, weights: Floats, scores: Floats, offset: float
) -> Estimate:
    return Estimate(
        alpha,
        gram.function(weights, offset),
        problem.y * (scores + offset),
        gram.norm_squared(weights, scores),
        certify(problem, gram, alpha, weights, scores, offset),
    )


def gap_text(certificate: Certificate) -> str:
    """The relative gap. An f that breaks a hard margin has no finite primal objective."""
    return number(certificate.gap if np.isfinite(certificate.primal) else np.inf, 2)
