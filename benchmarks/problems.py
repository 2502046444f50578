"""Seeded random problems across kernels, margins, scales and degeneracies."""

import math
from typing import Any

import numpy as np
from scipy.optimize import linprog
from sklearn import datasets
from sklearn.preprocessing import PolynomialFeatures, scale

from svmviz import (
    SVM,
    NotSeparableError,
    PrecisionError,
    SolveError,
    TimeLimitError,
    UnboundedError,
)
from svmviz.arrays import Floats, Ints
from svmviz.svm.kernels import KERNEL_NAMES, Kernel, resolve_gamma
from svmviz.svm.problem import Solution


def random_problem(seed: int) -> tuple[Floats, Ints, dict[str, Any]]:
    """Points, two-class labels and the estimator's parameters."""
    random = np.random.default_rng(seed)
    n = int(random.choice([2, 3, 5, 10, 25, 60, 150, 400]))
    X, y = _points(random, n, seed)
    y[:2] = 0, 1
    match random.integers(8):
        case 0:
            X = np.round(X * 2) / 2
        case 1:
            X, y = np.vstack([X, X[: n // 2]]), np.append(y, y[: n // 2])
        case 2:
            X[:, -1] = 3 * X[:, 0]
        case 3:
            X[:, -1] = 7
    match random.integers(6):
        case 0:
            X = X * 10.0 ** random.integers(-3, 4)
        case 1:
            X = X * 10.0 ** random.integers(-2, 4, X.shape[1])
        case 2:
            X = X + 10.0 ** random.integers(1, 5)
    parameters = {
        "C": math.inf if random.random() < 0.2 else 10 ** random.uniform(-3, 6),
        "kernel": KERNEL_NAMES[random.integers(4)],
        "gamma": "scale" if random.random() < 0.5 else 10 ** random.uniform(-2, 2),
        "degree": int(random.integers(2, 6)),
        "coef0": float(random.choice([0, 0, 1, 1, -1])),
        "class_weight": "balanced" if random.random() < 0.2 else None,
        "formulation": "primal" if random.random() < 0.5 else "dual",
    }
    return X, y, parameters


def _points(random: np.random.Generator, n: int, seed: int) -> tuple[Floats, Ints]:
    noise = random.uniform(0, 0.4)
    match random.integers(5):
        case 0:
            return datasets.make_moons(n, noise=noise, random_state=seed)
        case 1:
            return datasets.make_circles(n, noise=noise / 2, factor=0.5, random_state=seed)
        case 2:
            return random.normal(size=(n, 2)), random.integers(2, size=n)
    y = (random.random(n) < random.choice([0.5, 0.1])).astype(int)
    X = random.normal(size=(n, random.choice([1, 2, 2, 5, 20])))
    return X + y[:, None] * random.uniform(0, 8), y


def outcome(X: Floats, y: Ints, parameters: dict[str, Any]) -> str:
    """How a fit ends. It is "wrong" if a check that shares no code with the solver disagrees."""
    try:
        solution = SVM(**parameters, time_limit=10).fit(X, y).model_.pairs[0].solution
    except NotSeparableError:
        return "wrong" if _separable(X, y, parameters) else "not separable"
    except UnboundedError as error:
        return "dual unbounded" if _is_ray(error.alpha, X, y, parameters) else "wrong"
    except TimeLimitError:
        return "out of time"
    except PrecisionError:
        return "margin too thin" if parameters["C"] == math.inf else "beyond double precision"
    except SolveError:
        return "no KKT point: hard margin, not convex"
    if not _meets_kkt(solution):
        return "wrong"
    return "certified" if solution.certificate.gap <= 1e-9 else "certified to 1e-6"


def _matrix(kernel: Kernel, points: Floats) -> Floats:
    """In extended precision."""
    X = points.astype(np.longdouble)
    inner = kernel.gamma * X @ X.T + kernel.coef0
    return {
        "linear": lambda: X @ X.T,
        "poly": lambda: inner**kernel.degree,
        "rbf": lambda: np.exp(-kernel.gamma * np.square(X[:, None] - X).sum(axis=-1)),
        "sigmoid": lambda: np.tanh(inner),
    }[kernel.name]()


def _is_ray(alpha: Floats | None, X: Floats, y: Ints, parameters: dict[str, Any]) -> bool:
    """Whether the hard-margin dual rises for ever along α."""
    assert alpha is not None
    gamma = resolve_gamma(parameters["gamma"], X)
    K = _matrix(Kernel(parameters["kernel"], gamma, parameters["degree"], parameters["coef0"]), X)
    shares = alpha.astype(np.longdouble)
    beta = np.where(y == 1, shares / shares[y == 1].sum(), -shares / shares[y == 0].sum())
    return bool(parameters["C"] == math.inf and alpha.min() >= 0 and beta @ K @ beta < 0)


def _meets_kkt(solution: Solution) -> bool:
    """Recomputed from α and b alone, allowing for their rounding."""
    problem, alpha = solution.problem, solution.alpha
    K = _matrix(problem.kernel, problem.X)
    margins = problem.y * (K @ (alpha * problem.y) + solution.b)
    allowed = 1e-5 + 1e-13 * (np.abs(K) @ alpha).max()
    return bool(
        np.all((alpha >= 0) & (alpha <= problem.C))
        and abs(alpha @ problem.y) <= 1e-10 * alpha.sum()
        and np.all(margins[alpha < problem.C] >= 1 - allowed)
        and np.all(margins[alpha > 0] <= 1 + allowed)
    )


def _separable(X: Floats, y: Ints, parameters: dict[str, Any]) -> bool:
    if {tuple(x) for x in X[y == 0]} & {tuple(x) for x in X[y == 1]}:
        return False
    if parameters["kernel"] == "poly":
        degree = parameters["degree"]
        if parameters["coef0"]:
            X = PolynomialFeatures(degree).fit_transform(scale(X))
        else:
            X = PolynomialFeatures((degree, degree)).fit_transform(X / np.abs(X).max())
    elif parameters["kernel"] != "linear":
        return True
    rows = (1 - 2 * y)[:, None] * np.column_stack([scale(X), np.ones(len(y))])
    return bool(
        linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(y)), bounds=(-1e7, 1e7)).success
    )
