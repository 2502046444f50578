"""The decision function f, at scattered points and on a grid."""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats
from svmviz.svm.chebyshev import even_interpolation, nodes_for_gaussian
from svmviz.svm.fast_sums import fast_sum
from svmviz.svm.feature_map import FeatureMap
from svmviz.svm.grids import gaussian_grid, sigmoid_grid
from svmviz.svm.kernels import Kernel
from svmviz.svm.sums import kernel_sum

FEW_TERMS = 60
# A fast sum takes a kilobyte or so for each point.
POINTS_AT_ONCE = 60_000


@dataclass(frozen=True, eq=False)
class FeatureFunction:
    """f(x) = w·(φ(x) − centre) + offset. Centring keeps it exact far from the origin."""

    phi: FeatureMap
    w: Floats
    offset: float

    @property
    def kernel(self) -> Kernel:
        return self.phi.kernel

    @property
    def b(self) -> float:
        return self.offset - float(self.w @ self.phi.centre)

    def __call__(self, points: Floats) -> Floats:
        return self.phi(points) @ self.w + self.offset


@dataclass(frozen=True, eq=False)
class KernelFunction:
    """f(x) = Σ βᵢ K(xᵢ, x) + b over the support vectors xᵢ, with β = αy."""

    kernel: Kernel
    vectors: Floats
    beta: Floats
    b: float

    def __call__(self, points: Floats) -> Floats:
        parts = np.array_split(points, 1 + len(points) // POINTS_AT_ONCE)
        return np.concatenate([self._at(part) for part in parts])

    def _at(self, points: Floats) -> Floats:
        if fast := fast_sum(self.kernel, points, self.vectors, len(self.beta)):
            return fast(np.arange(len(self.beta)), self.beta) + self.b
        return kernel_sum(self.kernel, self.vectors, self.beta, points) + self.b


Function = FeatureFunction | KernelFunction


def on_grid(function: Function, xs: Floats, ys: Floats) -> Floats:
    """f at every (x, y) of rising, even axes, shape (len(ys), len(xs)), accurate enough to draw."""
    nodes: list[Floats] = []
    spread: list[Floats | None] = []
    for axis, values in enumerate((xs, ys)):
        span = float(values[-1] - values[0])
        count = _nodes_needed(function, axis, span)
        if count < len(values):
            shares, matrix = even_interpolation(len(values), count)
            nodes.append(values[0] + span * shares)
            spread.append(matrix)
        else:
            nodes.append(values)
            spread.append(None)
    if isinstance(function, KernelFunction) and function.kernel.name == "rbf":
        gamma = function.kernel.gamma
        grid = gaussian_grid(gamma, function.vectors, function.beta, *nodes) + function.b
    elif isinstance(function, KernelFunction) and _is_bent_sigmoid(function, xs, ys):
        grid = sigmoid_grid(function.kernel, function.vectors, function.beta, *nodes) + function.b
    else:
        points = np.stack(np.meshgrid(*nodes), axis=-1)
        grid = function(points.reshape(-1, 2)).reshape(points.shape[:2])
    if spread[0] is not None:
        grid = grid @ spread[0].T
    return grid if spread[1] is None else spread[1] @ grid


def _is_bent_sigmoid(function: KernelFunction, xs: Floats, ys: Floats) -> bool:
    """Whether tanh's argument gets well away from zero on this grid."""
    kernel, corner = function.kernel, (np.abs(xs).max(), np.abs(ys).max())
    reach = kernel.gamma * (np.abs(function.vectors) @ corner).max(initial=0)
    return kernel.name == "sigmoid" and reach + abs(kernel.coef0) > 0.5


def _nodes_needed(function: Function, axis: int, span: float) -> int:
    kernel = function.kernel
    if kernel.name == "rbf":
        return nodes_for_gaussian(kernel.gamma, span)
    if isinstance(function, KernelFunction) and kernel.name == "sigmoid":
        # A few terms can add up to a plateau, on which the interpolation's ripples would show.
        exact = len(function.beta) <= FEW_TERMS
        # tanh has poles at ±iπ/2, which set how fast its series converges.
        steepness = kernel.gamma * np.abs(function.vectors[:, axis]).max(initial=0) * span
        return int(min(12 * steepness + 24 if exact else 2.5 * steepness + 10, 1e6))
    return 2 if kernel.name == "linear" else kernel.degree + 1
