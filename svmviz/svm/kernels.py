"""The four kernels, with SVC's parameters."""

import math
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from scipy.spatial.distance import cdist

from svmviz.arrays import Floats

KernelName = Literal["linear", "poly", "rbf", "sigmoid"]
KERNEL_NAMES: tuple[KernelName, ...] = get_args(KernelName)
GammaRule = Literal["scale", "auto"]
# A Gaussian of γd² above this is 4e-18, far below the rounding error of any sum that it is in.
UNFELT = 40.0
# One kernel value costs about as much as this many multiply-adds in a matrix product.
PRODUCTS_PER_VALUE = 100


@dataclass(frozen=True)
class Kernel:
    """x·z, (γ x·z + coef0)^degree, exp(−γ‖x − z‖²) or tanh(γ x·z + coef0)."""

    name: KernelName = "linear"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def __call__(self, A: Floats, B: Floats) -> Floats:
        """K(a, b) for each row a of A and b of B, shape (len(A), len(B))."""
        if self.name == "rbf":
            return gaussian(_squared_distances(A, B, self.gamma), self.gamma)
        return self.of_products(A @ B.T)

    def diagonal(self, X: Floats) -> Floats:
        if self.name == "rbf":
            return np.ones(len(X))
        return self.of_products(np.einsum("ij,ij->i", X, X))

    def of_products(self, products: Floats) -> Floats:
        """K from x·z, written over its argument. Not for the RBF kernel."""
        if self.name == "linear":
            return products
        products *= self.gamma
        products += self.coef0
        return _power(products, self.degree) if self.name == "poly" else _tanh(products)

    @property
    def always_psd(self) -> bool:
        """Whether every Gram matrix of this kernel is positive semidefinite."""
        return self.name in ("linear", "rbf") or (self.name == "poly" and self.coef0 >= 0)

    @property
    def sigma(self) -> float:
        """The RBF kernel's width: γ = 1/2σ²."""
        return math.sqrt(0.5 / self.gamma) if self.gamma else math.inf


def resolve_gamma(gamma: float | GammaRule, X: Floats) -> float:
    """γ as a number, by SVC's rules: the variance is taken over all entries."""
    if gamma == "auto":
        return 1 / X.shape[1]
    if gamma == "scale":
        variance = float(X.var()) if X.size and X.min() < X.max() else 0.0
        return 1 / (X.shape[1] * variance) if variance else 1.0
    return float(gamma)


def gaussian(squared_distances: Floats, gamma: float) -> Floats:
    """exp(−γ d²), written over its argument."""
    exponent = np.multiply(squared_distances, -gamma, out=squared_distances)
    # Values near underflow are many times slower to compute with, and e^−80 is nothing.
    return np.exp(np.maximum(exponent, -80.0, out=exponent), out=exponent)


def _power(values: Floats, degree: int) -> Floats:
    """By repeated squaring: NumPy's own is twenty times as slow on negative numbers."""
    result = values.copy() if degree else np.ones_like(values)
    for bit in f"{degree:b}"[1:]:
        result *= result
        if bit == "1":
            result *= values
    return result


def _tanh(values: Floats) -> Floats:
    """Written over its argument. The exponential is twice as quick, but coarser near zero."""
    if values.size < 5000 or np.abs(values.flat[::97]).max() < 0.5:
        return np.tanh(values, out=values)
    values *= 2
    np.exp(np.clip(values, -80, 80, out=values), out=values)
    values += 1
    return np.subtract(1, np.divide(2, values, out=values), out=values)


def _squared_distances(A: Floats, B: Floats, gamma: float) -> Floats:
    # With many features a matrix product is far quicker, but its cancellation costs accuracy.
    if A.shape[1] > 8 and min(len(A), len(B)) >= 8:
        centre = B.mean(axis=0)
        left, right = A - centre, B - centre
        norms = [np.einsum("ij,ij->i", side, side) for side in (left, right)]
        if gamma * max(norms[0].max(), norms[1].max()) < 30:
            squared = left @ (-2 * right.T)
            squared += norms[0][:, None]
            squared += norms[1]
            return np.maximum(squared, 0, out=squared)
    return cdist(A, B, "sqeuclidean")
