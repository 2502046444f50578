"""The last solution, carried over as the start of a similar problem."""

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.aggregation import DIRECT_POINTS
from svmviz.svm.budget import Budget
from svmviz.svm.feasible import balanced
from svmviz.svm.gram import KernelGram
from svmviz.svm.near_margin import MAX_FREE, is_upset, resettled
from svmviz.svm.problem import Problem, Solution
from svmviz.svm.start import Start, row_keys


def warm_start(problem: Problem, last: Solution) -> Start | None:
    """The last solution fitted to the new problem, or None if the two have too little in common."""
    old = last.problem
    same_kind = (old.kernel.name, old.hard) == (problem.kernel.name, problem.hard)
    if not same_kind or old.X.shape[1] != problem.X.shape[1] or _is_leap(problem, last):
        return None
    source = _matching_rows(old.X, problem.X)
    known = (source >= 0) & (old.y[source] == problem.y)
    shift = np.abs(problem.X - old.X[source]).sum(axis=1)
    if np.mean(known & (shift <= 0.05 * np.ptp(old.X, axis=0).sum())) < 0.75:
        return None
    alpha = np.where(known, last.alpha[source], 0)
    bound = known & (alpha == old.C[source])
    if bound.any():
        alpha = np.where(bound, problem.C, alpha * (problem.C / old.C[source]))
    distance = np.abs(last.margins[source] - 1)
    distance[~known | (shift > shift.max() / 2)] = -1
    alpha = balanced(np.minimum(alpha, problem.C), problem.y, problem.C, distance)
    return Start(alpha, distance)


def _is_leap(problem: Problem, last: Solution) -> bool:
    """Whether γ or C has changed so much that a large, smooth RBF problem is quicker cold."""
    old = last.problem
    smooth = problem.kernel.name == "rbf" and last.free.sum() <= MAX_FREE
    if problem.hard or not smooth or len(problem.y) <= DIRECT_POINTS:
        return False
    gammas, costs = (problem.kernel.gamma, old.kernel.gamma), (problem.C.max(), old.C.max())
    return bool(max(gammas) > 1.4 * min(gammas) or max(costs) > 1.8 * min(costs))


def steadied(problem: Problem, gram: KernelGram, start: Start, budget: Budget) -> Start:
    """A warm start for a convex problem, with new roles if the change has upset many."""
    if not is_upset(problem, gram, start.alpha):
        return start
    alpha = resettled(problem, gram, start.alpha, start.distance, budget)
    return Start(balanced(alpha, problem.y, problem.C, start.distance), start.distance)


def _matching_rows(old: Floats, new: Floats) -> Ints:
    """For each new row, the old row that it continues, or −1."""
    if len(old) == len(new):
        return np.arange(len(new))
    old_keys, new_keys = row_keys(old), row_keys(new)
    order = np.argsort(old_keys)
    nearest = order[np.minimum(np.searchsorted(old_keys[order], new_keys), len(old) - 1)]
    return np.where(old_keys[nearest] == new_keys, nearest, -1)
