"""Sequential minimal optimisation, with LIBSVM's second-order choice of pair."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.gram import Gram
from svmviz.svm.problem import Problem

MIN_CURVATURE = 1e-12


class SmoStep(NamedTuple):
    """β = αy rose by `length` at i and fell by as much at j; `unclipped` ignores the box.

    `beta` and `residual` (y − scores) are the solver's own arrays: copy them to keep them.
    """

    i: int
    j: int
    unclipped: float
    length: float
    beta: Floats
    residual: Floats


def smo_steps(problem: Problem, gram: Gram, tolerance: float = 1e-3) -> Iterator[SmoStep]:
    """The steps from α = 0 until no pair breaks the KKT conditions by more than `tolerance`."""
    low, high = problem.beta_bounds
    beta, residual = np.zeros(len(low)), problem.y.copy()
    # Adding 0 or infinity masks the points that cannot move, faster than indexing does.
    bar_rise, bar_fall = np.where(high > 0, 0, -np.inf), np.where(low < 0, 0, np.inf)
    half_diagonal = gram.diagonal / 2
    while True:
        # Ties go to the last point, as in LIBSVM.
        i = len(beta) - 1 - int((residual + bar_rise)[::-1].argmax())
        slopes = residual[i] - residual
        slopes -= bar_fall
        if not slopes.max() > tolerance:
            return
        row = gram.row(i)
        half_curvature = half_diagonal - row
        half_curvature += half_diagonal[i]
        np.maximum(half_curvature, MIN_CURVATURE / 2, out=half_curvature)
        j = len(beta) - 1 - int((slopes * np.abs(slopes) / half_curvature)[::-1].argmax())

        unclipped = slopes[j] / (2 * half_curvature[j])
        rise, fall = high[i] - beta[i], beta[j] - low[j]
        length = min(unclipped, rise, fall)
        beta[i] = high[i] if length == rise else beta[i] + length
        beta[j] = low[j] if length == fall else beta[j] - length
        residual -= length * (row - gram.row(j))
        for k in (i, j):
            bar_rise[k] = 0 if beta[k] < high[k] else -np.inf
            bar_fall[k] = 0 if beta[k] > low[k] else np.inf
        yield SmoStep(i, j, float(unclipped), float(length), beta, residual)
