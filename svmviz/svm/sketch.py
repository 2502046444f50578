"""A rough α for many points in two dimensions with the RBF kernel, from a picture of them.

Points move to the nearest pixel, where Kβ is a blur of two small matrix products. Hundreds of
accelerated gradient steps are then cheap, and they find most of the points that have α = C, which
pivoting would gather one at a time.
"""

import math

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.budget import Budget
from svmviz.svm.kernels import gaussian
from svmviz.svm.problem import Problem

# A pixel's side in units of 1/√γ: what is wanted, and the most that is of any use.
FINE, COARSE = 0.12, 0.6
MAX_SIDE = 180
MAX_STEPS = 400
# The steps needed grow with C, and the points at their bound hardly change with it.
MAX_COST = 3.0


def sketched_alpha(problem: Problem, budget: Budget) -> Floats:
    """Each α is 0 or C, and Σαy is only near 0. Outliers are left at 0."""
    X, width = problem.X, 1 / math.sqrt(problem.kernel.gamma)
    low, high = np.quantile(X[:: 1 + len(X) // 1500], (0.004, 0.996), axis=0)
    low, spans = low - 0.05 * (high - low), 1.1 * (high - low)
    pixel = max(FINE * width, math.sqrt(spans.prod()) / MAX_SIDE, spans.max() / MAX_SIDE / 3)
    alpha = np.zeros(len(X))
    if pixel > COARSE * width:
        return alpha
    shape, places = (spans / pixel).astype(int) + 2, np.rint((X - low) / pixel)
    rows = np.flatnonzero(((places >= 0) & (places < shape)).all(axis=1))
    keys = ((problem.y[rows] > 0) * shape.prod() + places[rows] @ (shape[1], 1)).astype(np.intp)
    order = np.argsort(keys, kind="stable")
    rows, keys = rows[order], keys[order]
    starts = np.diff(keys, prepend=-1) > 0
    group = np.cumsum(starts) - 1
    C = np.bincount(group, problem.C[rows]) * min(1.0, MAX_COST / problem.C.min())
    blur = _Blur(keys[starts] % shape.prod(), shape, pixel / width)
    shares = _shares_of_C(blur, problem.y[rows[starts]], C, budget)
    # Carrying each rounding error on to the next neighbour keeps f as it was.
    alpha[rows] = np.diff(np.rint(np.cumsum(shares[group])), prepend=0).clip(0, 1) * problem.C[rows]
    return alpha


class _Blur:
    """Kβ for points at these `pixels` of a picture, in single precision."""

    def __init__(self, pixels: Ints, shape: Ints, side: float) -> None:
        self._pixels, self._shape, self._size = pixels, tuple(shape), int(shape.prod())
        steps = (np.subtract.outer(*2 * [side * np.arange(count)]) for count in shape)
        # Products of the far values would be subnormal, and many times slower.
        near = (gaussian(np.minimum(np.square(each), 25), 1.0) for each in steps)
        self._across, self._up = (each.astype(np.float32) for each in near)

    def __call__(self, beta: Floats) -> Floats:
        picture = np.bincount(self._pixels, beta, self._size).astype(np.float32)
        blurred = self._across @ picture.reshape(self._shape) @ self._up
        return blurred.take(self._pixels).astype(float)


def _shares_of_C(blur: _Blur, y: Floats, C: Floats, budget: Budget) -> Floats:
    """α/C after Nesterov's method on the dual. Each step is as long as the local crowd allows."""
    low, high, crowd = np.minimum(y * C, 0), np.maximum(y * C, 0), blur(C)
    lengths = C / crowd
    beta, ahead, b, least_give = np.zeros(len(y)), np.zeros(len(y)), 0.0, 1e-3 * lengths.sum()
    for step in range(min(int(20 + 14 * math.sqrt(crowd @ C / C.sum())), MAX_STEPS)):
        budget.check()
        wanted = ahead + lengths * (y - b - blur(ahead))
        # One Newton step on b keeps Σβ near 0.
        allowed = np.minimum(np.maximum(wanted, low), high)
        rise = allowed.sum() / max(lengths @ (allowed == wanted), least_give)
        allowed = np.minimum(np.maximum(wanted - rise * lengths, low), high)
        beta, ahead, b = allowed, allowed + step / (step + 3) * (allowed - beta), b + rise
    return np.abs(beta) / C
