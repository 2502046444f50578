"""The primal and the dual, as cvxpy problems.

Both take the same data. For a whole problem, target = 1 and net = 0 and they are the textbook
ones. For a working set, `target` and `net` carry the effect of the points that are held fixed.
"""

import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import get_args

import cvxpy as cp
import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.problem import Formulation

# cvxpy makes no promise of thread safety, and compiled problems are shared.
CVXPY_LOCK = threading.Lock()
USUAL_POINTS = (16, 28, 40)
USUAL_RANKS = (2, 10, *USUAL_POINTS)


@dataclass(frozen=True)
class Subproblem:
    """Row i of `signed_features` is yᵢφ(xᵢ). C is infinite for the hard margin."""

    signed_features: Floats
    y: Floats
    C: Floats
    target: Floats
    net: float


@dataclass(frozen=True)
class Answer:
    alpha: Floats
    b: float
    iterations: int


class _Parameters:
    def __init__(self, points: int, rank: int) -> None:
        self.signed_features = cp.Parameter((points, rank))
        self.y = cp.Parameter(points)
        self.C = cp.Parameter(points)
        self.target = cp.Parameter(points)
        self.net = cp.Parameter()


Stated = tuple[cp.Problem, Callable[[], tuple[Floats, float]]]


def _primal(data: _Parameters, hard: bool) -> Stated:
    """min ½‖w‖² + Σ Cᵢξᵢ subject to yᵢ(w·φ(xᵢ) + b) ≥ 1 − ξᵢ and ξ ≥ 0."""
    points, rank = data.signed_features.shape
    w, b = cp.Variable(rank), cp.Variable()
    xi = np.zeros(points) if hard else cp.Variable(points, nonneg=True)
    margins = data.signed_features @ w + data.y * b >= data.target - xi
    cost = cp.sum_squares(w) / 2 + data.C @ xi + data.net * b
    return cp.Problem(cp.Minimize(cost), [margins]), lambda: (margins.dual_value, b.value)


def _dual(data: _Parameters, hard: bool) -> Stated:
    """max Σαᵢ − ½‖Σ αᵢyᵢφ(xᵢ)‖² subject to 0 ≤ α ≤ C and Σ αᵢyᵢ = 0."""
    alpha = cp.Variable(data.y.size, nonneg=True)
    balance = data.y @ alpha == data.net
    gain = data.target @ alpha - cp.sum_squares(alpha @ data.signed_features) / 2
    constraints = [balance] if hard else [balance, alpha <= data.C]
    return cp.Problem(cp.Maximize(gain), constraints), lambda: (alpha.value, balance.dual_value)


@cache
def _compiled(
    formulation: Formulation, hard: bool, points: int, rank: int
) -> tuple[_Parameters, Stated]:
    data = _Parameters(points, rank)
    return data, (_primal if formulation == "primal" else _dual)(data, hard)


def _padded_size(size: int, usual: tuple[int, ...]) -> int:
    return next((each for each in usual if each >= size), size)


def solve_with_cvxpy(subproblem: Subproblem, formulation: Formulation) -> Answer | None:
    """α and b, or None if the solver found no solution."""
    points, rank = subproblem.signed_features.shape
    hard = bool(np.isinf(subproblem.C[0]))
    # Padding to a few shapes lets cvxpy reuse its compilation. A padded row is always
    # outside the margin.
    rows, columns = _padded_size(points, USUAL_POINTS), _padded_size(rank, USUAL_RANKS)
    features = np.zeros((rows, columns))
    features[:points, :rank] = subproblem.signed_features

    def padded(values: Floats, filler: float) -> Floats:
        return np.concatenate([values, np.full(rows - points, filler)])

    with CVXPY_LOCK, warnings.catch_warnings():
        # The finish and the certificate judge every answer, however sure the solver was.
        warnings.filterwarnings("ignore", "Solution may be inaccurate")
        data, (problem, read) = _compiled(formulation, hard, rows, columns)
        # Unlike assignment, save_value does not check again what is right by construction.
        data.signed_features.save_value(features)
        data.y.save_value(padded(subproblem.y, 0))
        data.C.save_value(np.zeros(rows) if hard else padded(subproblem.C, 1))
        data.target.save_value(padded(subproblem.target, -1))
        data.net.save_value(np.array(subproblem.net))
        try:
            problem.solve(solver=cp.CLARABEL, warm_start=False, max_iter=60)
        except cp.SolverError:
            return None
        if problem.status not in (cp.OPTIMAL, cp.OPTIMAL_INACCURATE):
            return None
        alpha, b = read()
        return Answer(alpha[:points], float(b), problem.solver_stats.num_iters)


def compile_usual_shapes() -> None:
    """Compile ahead of need, so that no drag has to stop for it."""
    for C, formulation, points, rank in product(
        (1.0, np.inf), get_args(Formulation), USUAL_POINTS, USUAL_RANKS
    ):
        if rank <= points:
            y, ones = np.resize([1.0, -1.0], points), np.ones(points)
            solve_with_cvxpy(Subproblem(np.ones((points, rank)), y, C * ones, ones, 0), formulation)
