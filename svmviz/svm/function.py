"""The decision function f, at scattered points and on a grid."""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.chebyshev import Interpolation, interpolation, nodes_for_gaussian
from svmviz.svm.features import exact_features
from svmviz.svm.kernels import Kernel, gaussian

BLOCK_ENTRIES = 2**17


@dataclass(frozen=True, eq=False)
class FeatureFunction:
    """f(x) = w·(φ(x) − centre) + offset. Centring keeps it exact far from the origin."""

    kernel: Kernel
    w: Floats
    centre: Floats
    offset: float

    @property
    def b(self) -> float:
        return self.offset - float(self.w @ self.centre)

    def __call__(self, points: Floats) -> Floats:
        return (exact_features(self.kernel, points) - self.centre) @ self.w + self.offset


@dataclass(frozen=True, eq=False)
class KernelFunction:
    """f(x) = Σ βᵢ K(xᵢ, x) + b over the support vectors xᵢ, with β = αy."""

    kernel: Kernel
    vectors: Floats
    beta: Floats
    b: float

    def __call__(self, points: Floats) -> Floats:
        axes = gaussian_axes(self.kernel, points, len(self.beta))
        return kernel_sum(self.kernel, self.vectors, self.beta, points, axes) + self.b


Function = FeatureFunction | KernelFunction
Axes = tuple[Interpolation, Interpolation]


def gaussian_axes(kernel: Kernel, points: Floats, terms: int) -> Axes | None:
    """A grid from which sums of 2D Gaussians follow to rounding error, where that is cheaper."""
    if kernel.name != "rbf" or points.shape[1] != 2 or len(points) * terms < 50_000:
        return None
    across, up = (nodes_for_gaussian(kernel.gamma, float(np.ptp(axis))) for axis in points.T)
    # One exponential costs about as much as a hundred multiply-adds in a matrix product.
    per_point = across * up / 100 + across + up
    if max(across, up) > 320 or per_point * (len(points) + terms) > len(points) * terms:
        return None
    return interpolation(points[:, 0], across), interpolation(points[:, 1], up)


def kernel_sum(
    kernel: Kernel, vectors: Floats, beta: Floats, points: Floats, axes: Axes | None
) -> Floats:
    """Σ βᵢ K(xᵢ, x) at each point, without ever holding the whole kernel matrix."""
    if axes:
        across, up = axes
        centred = vectors - (across.centre, up.centre)
        values = _gaussian_grid(kernel.gamma, centred, beta, across.nodes, up.nodes)
        series = up.to_series @ values @ across.to_series.T
        return np.einsum("ij,ij->j", series @ across.basis.T, up.basis.T)
    total = np.zeros(len(points))
    if len(beta):
        rows = max(64, BLOCK_ENTRIES // len(beta))
        for start in range(0, len(points), rows):
            total[start : start + rows] = kernel(points[start : start + rows], vectors) @ beta
    return total


def on_grid(function: Function, xs: Floats, ys: Floats) -> Floats:
    """f at every (x, y), shape (len(ys), len(xs)), accurate enough to draw."""
    nodes: list[Floats] = []
    spread: list[Floats | None] = []
    for axis, values in enumerate((xs, ys)):
        count = _nodes_needed(function, axis, float(np.ptp(values)))
        if count < len(values):
            along = interpolation(values, count)
            nodes.append(along.centre + along.nodes)
            spread.append(along.basis @ along.to_series)
        else:
            nodes.append(values)
            spread.append(None)
    if isinstance(function, KernelFunction) and function.kernel.name == "rbf":
        gamma = function.kernel.gamma
        grid = _gaussian_grid(gamma, function.vectors, function.beta, *nodes) + function.b
    else:
        points = np.stack(np.meshgrid(*nodes), axis=-1)
        grid = function(points.reshape(-1, 2)).reshape(points.shape[:2])
    if spread[0] is not None:
        grid = grid @ spread[0].T
    return grid if spread[1] is None else spread[1] @ grid


def _nodes_needed(function: Function, axis: int, span: float) -> int:
    kernel = function.kernel
    if kernel.name == "rbf":
        return nodes_for_gaussian(kernel.gamma, span)
    if isinstance(function, KernelFunction) and kernel.name == "sigmoid":
        # tanh has poles at ±iπ/2, which set how fast its series converges.
        steepness = kernel.gamma * np.abs(function.vectors[:, axis]).max(initial=0) * span
        return int(min(2.5 * steepness + 10, 1e6))
    return 2 if kernel.name == "linear" else kernel.degree + 1


def _gaussian_grid(gamma: float, vectors: Floats, beta: Floats, xs: Floats, ys: Floats) -> Floats:
    """The Gaussian factors by axis, so a whole grid is one matrix product."""
    grid = np.zeros((len(ys), len(xs)))
    for start in range(0, len(beta), 2048):
        block = slice(start, start + 2048)
        across = gaussian(np.square(xs[:, None] - vectors[block, 0]), gamma)
        up = gaussian(np.square(ys[:, None] - vectors[block, 1]), gamma)
        grid += (up * beta[block]) @ across.T
    return grid
