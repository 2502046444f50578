"""A problem's exact features, measured from its middle and along axes that suit its points."""

import math

import numpy as np

from svmviz.arrays import EPS, Floats
from svmviz.svm.features import expansion
from svmviz.svm.kernels import Kernel


def is_far_from_zero(X: Floats) -> bool:
    """Whether some feature lies over four times its own range away."""
    return bool((np.abs(X[0]) > 4 * np.ptp(X, axis=0)).any())


class LinearMap:
    """φ(x) = x. A call gives φ(x) − `centre`."""

    def __init__(self, kernel: Kernel, origin: Floats) -> None:
        self.kernel, self.centre = kernel, origin

    def __call__(self, X: Floats) -> Floats:
        return X - self.centre


class PolynomialMap:
    """φ is the monomials of z = (√γ x, √coef0), and `centre` is φ(origin).

    Far from zero they are all nearly equal, and what tells the points apart would be lost in their
    differences. There z is turned to its principal axes, which leaves the kernel as it is.
    """

    def __init__(self, kernel: Kernel, origin: Floats, X: Floats, sample: Floats) -> None:
        self.kernel, self._origin = kernel, origin
        scale, lift = math.sqrt(kernel.gamma), [math.sqrt(kernel.coef0)] * (kernel.coef0 > 0)
        middle = np.append(scale * origin, lift)
        axes = np.eye(len(middle))
        if is_far_from_zero(sample):
            z = np.column_stack([scale * sample, np.tile(lift, (len(sample), 1))])
            axes = np.linalg.svd(z, full_matrices=len(z) < len(middle))[2]
        self._turn, self._middle = scale * axes[:, : len(origin)], axes @ middle
        # Where features depend on each other an axis holds only rounding errors, which w could fit.
        sizes = np.abs(self._turn) @ np.abs(sample).max(axis=0) + np.abs(axes) @ np.abs(middle)
        reach = np.abs(self._turn @ (X - origin).T + self._middle[:, None]).max(axis=1)
        empty = reach <= 8 * EPS * sizes
        self._turn[empty], self._middle[empty] = 0, 0
        self._factors, self._weights = expansion(len(axes), kernel.degree)
        self.centre = self._weights * self._middle[self._factors].prod(axis=1)

    def __call__(self, X: Floats) -> Floats:
        """φ(x) − `centre`, built up factor by factor with no subtraction."""
        offsets = self._turn @ (X - self._origin).T
        variables = offsets + self._middle[:, None]
        change, at_origin = np.zeros((len(self._weights), len(X))), self._weights
        for factor in self._factors.T:
            change *= variables[factor]
            change += at_origin[:, None] * offsets[factor]
            at_origin = at_origin * self._middle[factor]
        return change.T


FeatureMap = LinearMap | PolynomialMap


def feature_map(kernel: Kernel, X: Floats, alpha: Floats | None = None) -> FeatureMap:
    """Points far from the middle lose digits. It is their median, or their mean by `alpha`."""
    sample = X[:: 1 + len(X) // 200]
    if alpha is None or not alpha.any():
        origin = np.sort(sample, axis=0)[len(sample) // 2]
    else:
        origin = alpha / alpha.sum() @ X
    if kernel.name == "linear":
        return LinearMap(kernel, origin)
    return PolynomialMap(kernel, origin, X, sample)
