"""f on a grid, with no false contours where it lies level with 0 or ±1 to within rounding.

A saturated sigmoid does that, and so does a narrow Gaussian with b = 0, as in symmetric examples.
"""

import numpy as np
from scipy.interpolate import RectBivariateSpline
from scipy.spatial import KDTree
from scipy.special import logsumexp

from svmviz.arrays import Floats
from svmviz.svm.function import Function, KernelFunction, on_grid

# A plateau at 0 is positive, as f = 0 is; one at ±1 stays inside the margin.
BESIDE_LEVELS = {-1: -1 + 1e-15, 0: 1e-300, 1: 1 - 1e-15}
ZERO_B = 1e-12
# Too small to show in the shading or the tooltip, and far above the rounding errors of a sum.
NUDGE = 1e-7
# The γd² from which a term is smaller than the nudge.
FAR = 16.0
NODES = 97
NEIGHBOURS = 6


def steady_grid(function: Function, xs: Floats, ys: Floats) -> Floats:
    """As `on_grid` on evenly spaced axes, for tracing contours."""
    values = on_grid(function, xs, ys)
    if not isinstance(function, KernelFunction) or not _has_both_classes(function):
        return values
    kernel, weight = function.kernel, float(np.abs(function.beta).sum())
    noise = min(1e-14 * weight * np.abs(kernel.diagonal(function.vectors)).max(), 1e-9)
    for level, beside in BESIDE_LEVELS.items():
        values[np.abs(values - level) <= noise] = beside
    if kernel.name == "rbf" and abs(function.b) < ZERO_B and np.abs(values).min() < NUDGE:
        values += NUDGE * min(weight, 1.0) * _far_lead(function, xs, ys) - function.b
    return values


def _has_both_classes(function: KernelFunction) -> bool:
    """An unfinished solver's f may not."""
    return bool(function.beta.min(initial=0) < 0 < function.beta.max(initial=0))


def _far_lead(function: KernelFunction, xs: Floats, ys: Floats) -> Floats:
    """From −1 to 1, with the sign of the Gaussians' sum where they all underflow; else 0."""
    across, up = np.linspace(xs[0], xs[-1], NODES), np.linspace(ys[0], ys[-1], NODES)
    nodes = np.stack(np.meshgrid(across, up), axis=-1)
    (positive, one), (negative, other) = (_log_sum(function, side, nodes) for side in (1, -1))
    lead = positive - negative
    nudge = np.clip(np.minimum(one, other) / FAR - 1, 0, 1) * lead / (np.abs(lead).max() or 1.0)
    coarse, *fine = (np.linspace(0, 1, count) for count in (NODES, len(ys), len(xs)))
    return RectBivariateSpline(coarse, coarse, nudge, kx=1, ky=1)(*fine)


def _log_sum(function: KernelFunction, side: int, nodes: Floats) -> tuple[Floats, Floats]:
    """The log of one class's nearest terms, and γd² to the nearest of them."""
    own = side * function.beta > 0
    ranks = np.arange(min(NEIGHBOURS, own.sum())) + 1
    distances, nearest = KDTree(function.vectors[own]).query(nodes, ranks)
    exponents = function.kernel.gamma * np.square(distances)
    logs = np.log(np.abs(function.beta[own]))[nearest] - exponents
    return logsumexp(logs, axis=-1), exponents[..., 0]
