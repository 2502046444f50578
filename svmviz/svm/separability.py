"""Deciding whether a hard margin exists."""

from dataclasses import replace

import numpy as np
from scipy.optimize import nnls

from svmviz.arrays import Floats, Ints
from svmviz.svm.budget import Budget
from svmviz.svm.errors import NotSeparableError
from svmviz.svm.features import exact_features, has_exact_features
from svmviz.svm.kernels import Kernel
from svmviz.svm.problem import Problem

# Hulls nearer than this, relative to the data's extent, touch as far as rounding can tell.
TOUCHING = 2e-15


def require_separable(problem: Problem, budget: Budget) -> None:
    """Raise NotSeparableError, with the points that show it, if no hard margin can exist."""
    X, kernel = problem.X, problem.kernel
    clashing = _clashing_rows(X, problem.y)
    if len(clashing):
        raise NotSeparableError(
            "The classes are not separable: the same point carries both labels, "
            "so no kernel separates them.",
            clashing,
        )
    if not has_exact_features(kernel, X.shape[1]):
        return
    witness = _shared_hull_point(_plain_features(kernel, X), problem.y, budget)
    # A far outlier can squash the rest until they seem to touch, so look again at these alone.
    if witness is not None and len(witness) < len(X):
        close_up = _plain_features(kernel, X[witness])
        if _shared_hull_point(close_up, problem.y[witness], budget) is None:
            witness = None
    if witness is not None:
        where = "" if kernel.name == "linear" else " in this kernel's feature space"
        raise NotSeparableError(
            f"The classes are not separable: their convex hulls meet{where}, "
            "so no hard margin exists.",
            witness,
        )


def _plain_features(kernel: Kernel, X: Floats) -> Floats:
    """Shifting and stretching the axes changes neither the lines nor the full polynomials."""
    if kernel.name == "linear" or kernel.coef0 > 0:
        X = X - np.median(X, axis=0)
    plain = replace(kernel, gamma=float(kernel.gamma > 0), coef0=float(kernel.coef0 > 0))
    return _unit_columns(exact_features(plain, _unit_columns(X)))


def _clashing_rows(X: Floats, y: Floats) -> Ints:
    order = np.lexsort(X.T)
    place = np.cumsum(np.append(False, (np.diff(X[order], axis=0) != 0).any(axis=1)))
    mixed = np.abs(np.bincount(place, y[order])) < np.bincount(place)
    return np.sort(order[mixed[place]])


def _unit_columns(values: Floats) -> Floats:
    reach = np.abs(values).max(axis=0)
    return values / np.where(reach > 0, reach, 1)


def _shared_hull_point(features: Floats, y: Floats, budget: Budget) -> Ints | None:
    """Rows with weights λ ≥ 0 such that Σλy(φ, 1) = 0 and Σλ = 1, if there are any.

    Non-negative least squares on a few rows at a time; the residual picks the next ones.
    """
    columns = np.vstack([features.T * y, y, np.ones(len(y))])
    wanted = np.append(np.zeros(len(columns) - 1), 1)
    batch = min(len(y), 2 * len(columns) + 200)
    rows = np.random.default_rng(0).permutation(len(y))[:batch]
    best = np.inf
    while True:
        budget.check()
        weights, distance = nnls(columns[:, rows], wanted, maxiter=30 * len(rows))
        used = rows[weights > 0]
        if distance <= TOUCHING:
            return np.sort(used)
        if not distance < best:
            return None
        best = distance
        residual = wanted - columns[:, rows] @ weights
        if (residual[:-1] @ columns[:-1]).max() < -1e-12:
            return None
        rows = np.union1d(used, np.argpartition(-residual @ columns, batch - 1)[:batch])
