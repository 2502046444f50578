"""Handing the points that matter to cvxpy, with all others held fixed."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.feasible import balanced, snapped
from svmviz.svm.formulations import Subproblem, solve_with_cvxpy
from svmviz.svm.gram import Gram
from svmviz.svm.problem import Formulation, Problem

# Sets up to this size go to cvxpy whole. Of larger ones it gets fewer, to fit in a frame.
WORKING_SET = 40


def improve_with_cvxpy(
    problem: Problem, gram: Gram, alpha: Floats, distance: Floats, formulation: Formulation
) -> tuple[Floats, int]:
    """Re-solve the free points and those at the least `distance` from the margin.

    Returns the new α and the solver's iterations. A small set is solved whole.
    """
    free = problem.free(alpha)
    size = len(alpha) if len(alpha) <= WORKING_SET else 16 if free.sum() <= 12 else 28
    rows = np.argpartition(np.where(free, np.minimum(distance, 0), distance), size - 1)[:size]
    y, C, held = problem.y[rows], problem.C[rows], alpha[rows]
    signed = gram.features_of(rows) * y[:, None]

    if len(rows) == len(alpha) and problem.kernel.always_psd:
        target, net = np.ones(len(rows)), 0.0
    else:
        scores = gram.scores_at(rows, alpha * problem.y)
        wanted = y - scores + y * (signed @ (held @ signed))
        target, net = y * (wanted - np.median(wanted)), float(held @ y)

    # Interior-point solvers do best where α is of order one.
    spread = float(np.square(signed).sum(axis=1).max())
    unit = float(held.max()) or min(float(C.max()), 1 / spread if spread else 1.0)
    scaled_C = C if problem.hard else np.minimum(C / unit, 1e7)
    if not np.isfinite(target).all():
        return alpha, 0
    answer = solve_with_cvxpy(
        Subproblem(signed * unit**0.5, y, scaled_C, target, net / unit), formulation
    )
    if answer is None:
        return alpha, 0

    def gain(candidate: Floats) -> float:
        return float(target @ candidate - np.square(candidate @ signed).sum() / 2)

    found = answer.alpha * unit
    # The finish takes out the solver's own tolerance, unless too many points are free for it.
    allowance = 1e-6 if gram.can_factor(free) else -1e-12
    if not gain(found) >= gain(held) - allowance * float(alpha.sum()):
        return alpha, 0
    margins = signed @ (found @ signed) + y * answer.b - target + 1
    improved, distance = alpha.copy(), np.abs(distance)
    improved[rows] = snapped(found, C, margins)
    distance[rows] = np.abs(margins - 1)
    return balanced(improved, problem.y, problem.C, distance), answer.iterations
