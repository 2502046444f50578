"""A two-class problem, and its certified solution."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Literal

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.svm.function import FeatureFunction, Function
from svmviz.svm.kernel_rows import KernelRows
from svmviz.svm.kernels import Kernel

Formulation = Literal["dual", "primal"]


@dataclass(frozen=True, eq=False)
class Problem:
    """min ½‖w‖² + Σ Cᵢξᵢ subject to yᵢ f(xᵢ) ≥ 1 − ξᵢ and ξᵢ ≥ 0.

    X: shape (n, features). y: shape (n,), −1 or +1, with both present.
    C: shape (n,), positive; all infinite for the hard margin.
    """

    X: Floats
    y: Floats
    C: Floats
    kernel: Kernel

    @property
    def hard(self) -> bool:
        return bool(np.isinf(self.C[0]))

    @cached_property
    def beta_bounds(self) -> tuple[Floats, Floats]:
        """0 ≤ α ≤ C, as bounds on β = αy."""
        return np.minimum(self.y * self.C, 0), np.maximum(self.y * self.C, 0)

    def free(self, alpha: Floats) -> Bools:
        return (alpha > 0) & (alpha < self.C)


class Role(IntEnum):
    OUTSIDE = 0
    ON_MARGIN = 1
    INSIDE = 2
    MISCLASSIFIED = 3

    @property
    def words(self) -> str:
        return ("outside the margin", "on the margin", "inside the margin", "misclassified")[self]


@dataclass(frozen=True)
class Certificate:
    """Evidence of optimality, computed on all points.

    primal, dual: the two objectives. The optimum lies between them.
    complementarity: the largest breach, in units of f, of α > 0 ⇒ yf ≤ 1 and α < C ⇒ yf ≥ 1.
    balance: |Σαy| / Σα.
    stationarity: ‖w − Σαyφ(x)‖ / √(2·objective).
    """

    primal: float
    dual: float
    complementarity: float
    balance: float
    stationarity: float

    @property
    def gap(self) -> float:
        """The duality gap, relative to the objective."""
        size = max(abs(self.primal), abs(self.dual))
        if np.isinf(size):
            return np.inf
        return abs(self.primal - self.dual) / size if size else 0.0


@dataclass(frozen=True, eq=False)
class Solution:
    """A certified optimum or, where `local`, a KKT point of a problem that is not convex.

    margins: yᵢ f(xᵢ), shape (n,).
    b_interval: every optimal b; `b` is its midpoint.
    negative_eigenvalue: None for a convex problem. Otherwise the lowest eigenvalue found in
        the Gram matrix, which for a large set is that of a sample and so an upper bound.
    iterations: the iterations that cvxpy's solver took on its working set.
    kernel_rows: what a live solve hands on to the next one.
    """

    problem: Problem
    formulation: Formulation
    alpha: Floats
    function: Function
    margins: Floats
    w_norm_squared: float
    b_interval: tuple[float, float]
    certificate: Certificate
    negative_eigenvalue: float | None
    iterations: int
    kernel_rows: KernelRows | None = None

    @property
    def b(self) -> float:
        return self.function.b

    @property
    def b_is_unique(self) -> bool:
        return self.b_interval[0] == self.b_interval[1]

    @property
    def w(self) -> Floats:
        """The normal of the separating hyperplane, for the linear kernel."""
        if not (
            isinstance(self.function, FeatureFunction) and self.problem.kernel.name == "linear"
        ):
            raise AttributeError("w is only available with the linear kernel.")
        return self.function.w

    @property
    def objective(self) -> float:
        return self.certificate.primal

    @property
    def local(self) -> bool:
        return self.negative_eigenvalue is not None

    @property
    def flat(self) -> bool:
        """Whether w = 0, so that f is the constant b and there is no boundary."""
        return bool(np.ptp(self.margins * self.problem.y) <= 1e-13)

    @property
    def width(self) -> float | None:
        """2/‖w‖, or None where w is zero or the kernel gives it no length."""
        if self.flat or self.local or self.w_norm_squared <= 0:
            return None
        return 2 / self.w_norm_squared**0.5

    @cached_property
    def support(self) -> Ints:
        return np.flatnonzero(self.alpha)

    @property
    def free(self) -> Bools:
        return self.problem.free(self.alpha)

    @cached_property
    def roles(self) -> Ints:
        """Each point's `Role`."""
        tolerance = max(1e-9, 4 * self.certificate.complementarity)
        roles = np.where(self.margins > 1, Role.OUTSIDE, Role.INSIDE)
        roles[np.abs(self.margins - 1) <= tolerance] = Role.ON_MARGIN
        # f = 0 goes to the positive class, as in SVC.
        roles[(self.margins * self.problem.y >= 0) != (self.problem.y > 0)] = Role.MISCLASSIFIED
        return roles

    @cached_property
    def slack(self) -> Floats:
        return np.where(self.roles >= Role.INSIDE, 1 - self.margins, 0.0)
