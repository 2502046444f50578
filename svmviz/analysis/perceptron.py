"""Rosenblatt's perceptron, run many times from different starts."""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Bools, Floats

MAX_UPDATES = 400


@dataclass(frozen=True, eq=False)
class Runs:
    """Each run's last line w·x + b = 0. A `finished` run's line separates the points."""

    w: Floats
    b: Floats
    finished: Bools


def perceptron_runs(X: Floats, y: Floats, count: int) -> Runs:
    """Each run has its own seeded start, and its own order in which it corrects mistakes."""
    # The number of updates grows with (radius / margin)², so the points are centred first.
    centre = (X[y > 0].mean(axis=0) + X[y < 0].mean(axis=0)) / 2
    radius = np.abs(X - centre).max() or 1.0
    signed = y[:, None] * np.column_stack([(X - centre) / radius, np.full(len(y), 0.5)])
    weights = np.random.default_rng(0).standard_normal((count, signed.shape[1]))
    priority = 1 + np.random.default_rng(1).random((len(y), count)).T
    for _ in range(MAX_UPDATES):
        mistakes = weights @ signed.T <= 0
        unfinished = mistakes.any(axis=1, keepdims=True)
        if not unfinished.any():
            break
        weights += unfinished * signed[(mistakes * priority).argmax(axis=1)]
    w = weights[:, :-1] / radius
    return Runs(w, weights[:, -1] / 2 - w @ centre, (weights @ signed.T > 0).all(axis=1))
