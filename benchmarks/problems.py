"""Seeded random problems across kernels, margins, scales and degeneracies."""

import math
from typing import Any

import numpy as np
from sklearn import datasets

from svmviz.arrays import Floats, Ints
from svmviz.svm.kernels import KERNEL_NAMES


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
