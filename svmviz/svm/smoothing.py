"""A near-optimal α for many points, by Newton's method on a hinge whose corner is rounded off.

Across a `width` around the margin, α goes smoothly from 0 to C. The width shrinks stage by stage,
and points far outside it are held at their bounds.
"""

import numpy as np
from scipy.linalg import lapack

from svmviz.arrays import Floats
from svmviz.svm.budget import Budget

# Above this C × rank × mean ‖φ‖², steps stop short at every corner.
MAX_STIFFNESS = 2.5e3
# Above this rank, too much work is lost by giving up.
MAX_RANK = 128
MAX_STEPS = 80
FIRST_WIDTH = 2.0
LEAST_WIDTH = 1e-8
NARROWING = 8
# In widths: how far from the margin points take part in a stage, and a step that ends it.
REACH = 10
SMALL_STEP = 2


class _TooSlowError(Exception):
    pass


def smoothed_optimum(
    features: Floats, y: Floats, C: Floats, budget: Budget
) -> tuple[Floats, Floats] | None:
    """α and the margins y·f, with few α between their bounds. None if that would be slow."""
    n, rank = features.shape
    stiffness = C.max() * rank * np.einsum("ij,ij->", features, features) / n
    if stiffness > MAX_STIFFNESS or rank > MAX_RANK:
        return None
    rows, width = np.vstack([features.T, np.ones(n)]) * y, FIRST_WIDTH
    newton = _Newton(rank, budget)
    sample = np.random.default_rng(0).integers(n, size=min(max(1000, 15 * rank), n))
    try:
        newton.descend(rows[:, sample], C[sample] * n / len(sample), np.zeros(rank + 1), width)
        short, bent = 1 - newton.model @ rows, n + 1
        while bent > 1.5 * rank + 12 and width > LEAST_WIDTH:
            width /= NARROWING
            short = _stage(newton, rows, C, short, width, SMALL_STEP)
            before, bent = bent, np.count_nonzero(np.abs(short) < width / 2)
            # Copies of a point never thin out. Nor does a class at w = 0, but there that is right.
            if bent > 0.95 * before and np.ptp(y * (1 - short)) > 1e3 * width:
                return None
        if not newton.exact:
            short = _stage(newton, rows, C, short, width, 0.0)
    except _TooSlowError:
        return None
    return C * np.clip(short / width + 0.5, 0, 1), 1 - short


def _stage(
    newton: "_Newton", rows: Floats, C: Floats, short: Floats, width: float, small: float
) -> Floats:
    """Solve at this width from each point's `short` = 1 − yf, and return the new ones."""
    distance, start, reach = np.abs(short), newton.model, REACH * width
    while np.count_nonzero(distance < reach) < min(4 * len(rows) + 100, len(short)):
        reach *= 2
    while True:
        near, inside = np.flatnonzero(distance < reach), short >= reach
        newton.descend(rows.take(near, axis=1), C[near], rows @ (C * inside), width, small)
        found = 1 - newton.model @ rows
        crossed = (distance >= reach) & (np.where(inside, found, -found) < width / 2)
        if np.count_nonzero(crossed) <= 2:
            return found
        newton.model, reach = start, 4 * reach


class _Newton:
    """`model` is (w, b). It is `exact` if the last step reached the smoothed optimum."""

    def __init__(self, rank: int, budget: Budget) -> None:
        self.model, self.exact = np.zeros(rank + 1), False
        self._penalty, self._budget, self._steps = np.append(np.ones(rank), 0), budget, 0

    def descend(
        self, rows: Floats, C: Floats, pull: Floats, width: float, small: float = SMALL_STEP
    ) -> None:
        """Until a step is `small`. `rows` holds y(φ, 1), and `pull` the held points' Σαy(φ, 1)."""
        place = (1 - self.model @ rows) / width + 0.5
        while self._steps < MAX_STEPS:
            self._budget.check()
            self._steps += 1
            shares = np.clip(place, 0, 1)
            gradient = self._penalty * self.model - pull - rows @ (C * shares)
            bent = np.flatnonzero(shares == place)
            weighted = rows.take(bent, axis=1) * np.sqrt(C[bent] / width)
            hessian = weighted @ weighted.T
            hessian.flat[:: len(rows) + 1] += self._penalty + 1e-13 * hessian.diagonal()
            hessian[-1, -1] = hessian[-1, -1] or 1e-3 * C[0] / width
            step = -lapack.dposv(hessian, gradient, lower=True)[1]
            fall, curvature = step @ rows / width, self._penalty * step @ step
            length, left = _searched(gradient @ step, curvature, place, fall, C * fall * width)
            self.model, place = self.model + length * step, place - length * fall
            size = np.abs(fall).max() * max(length, 1)
            if not np.isfinite(size):
                break
            self.exact = (length == 1 and left < 1e-9) or size < 1e-6
            if self.exact or (length > 0.2 and size < small):
                return
        raise _TooSlowError


def _searched(
    first: float, curvature: float, place: Floats, fall: Floats, pulls: Floats
) -> tuple[float, float]:
    """A length at which the `first` slope has mostly gone, and the share of it that is left."""
    level = first + pulls @ np.clip(place, 0, 1)
    low, at_low, high, at_high, length = 0.0, first, np.inf, np.inf, 1.0
    for _ in range(12):
        slope = float(level + length * curvature - pulls @ np.clip(place - length * fall, 0, 1))
        if abs(slope) <= -0.15 * first:
            break
        if slope > 0:
            high, at_high = length, slope
        else:
            low, at_low = length, slope
        share = min(max(at_low / (at_low - at_high), 0.2), 0.8)
        length = 3 * length if np.isinf(high) else low + share * (high - low)
    return length, abs(slope / first)
