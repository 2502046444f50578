"""The Gram matrix of a problem as an operator, which is never held whole for a large set.

Solvers work with β = αy and with `weights`, which determine the scores f(xᵢ) − b. With explicit
features the weights are w, kept apart from β: on badly scaled data Σβφ(x) loses digits to
cancellation that w itself can hold.
"""

import numpy as np

from svmviz.arrays import EPS, Bools, Floats, Ints
from svmviz.svm.blocks import FeatureBlock, KernelBlock
from svmviz.svm.budget import Budget
from svmviz.svm.errors import PrecisionError
from svmviz.svm.feature_map import feature_map
from svmviz.svm.features import has_exact_features, low_rank_features, narrowed
from svmviz.svm.function import FeatureFunction, KernelFunction
from svmviz.svm.kernel_product import MAX_FACE, KernelProduct
from svmviz.svm.kernel_rows import MAX_ENTRIES, KernelRows
from svmviz.svm.kernels import Kernel
from svmviz.svm.problem import Problem
from svmviz.svm.square import Square

MAX_KERNEL_VALUE = 1e100
MAX_RANK = 512


class FeatureGram:
    """K = ΦΦᵀ with exact features. They are centred, which Σβ = 0 allows and b absorbs."""

    def __init__(self, problem: Problem, alpha: Floats | None = None) -> None:
        self.phi = feature_map(problem.kernel, problem.X, alpha)
        self.features = self.phi(problem.X)
        self.diagonal = np.einsum("ij,ij->i", self.features, self.features)
        self._reach = np.abs(self.features).max(axis=0)

    def weights(self, rows: Ints, beta: Floats) -> Floats:
        return beta @ self.features[rows]

    def scores(self, weights: Floats) -> Floats:
        return self.features @ weights

    def scores_at(self, rows: Ints, beta: Floats) -> Floats:
        return self.features[rows] @ (beta @ self.features)

    def noise(self, weights: Floats) -> float:
        """The rounding error to expect in a score."""
        return 4 * EPS * (1 + float(self._reach @ np.abs(weights)))

    def norm_squared(self, weights: Floats, scores: Floats) -> float:
        return float(weights @ weights)

    def drift(self, weights: Floats, beta: Floats) -> tuple[float, float]:
        """‖w − Σβφ‖², and ‖Σβφ‖² − ‖w‖²."""
        error = beta @ self.features - weights
        return float(error @ error), float(error @ (2 * weights + error))

    def row(self, index: int) -> Floats:
        return self.features @ self.features[index]

    def block(self, rows: Ints) -> FeatureBlock:
        return FeatureBlock(self.features[rows])

    def can_factor(self, free: Bools) -> bool:
        return int(free.sum()) <= MAX_FACE

    def features_of(self, rows: Ints) -> Floats:
        return narrowed(self.block(rows).features)

    def function(self, weights: Floats, offset: float) -> FeatureFunction:
        return FeatureFunction(self.phi, weights, offset)


class KernelGram:
    """K through the kernel function. The weights are β itself."""

    def __init__(self, problem: Problem, budget: Budget, rows: KernelRows | None = None) -> None:
        self.kernel, self.X, self._budget = problem.kernel, problem.X, budget
        self.diagonal = self.kernel.diagonal(self.X)
        self._reach = float(np.abs(self.diagonal).max())
        # |Kᵢⱼ| ≤ √(Kᵢᵢ Kⱼⱼ), so beside an outlier the other points' values are small.
        self._sizes = (
            np.sqrt(self.diagonal * self._reach) if self.kernel.always_psd else self._reach
        )
        reusable = rows is not None and rows.follow(self.kernel, self.X)
        self.rows = rows if rows and reusable else KernelRows(self.kernel, self.X)
        self.row, self.square = self.rows.row, self.rows.square
        self._product = product = KernelProduct(self.kernel, self.X, self.rows, budget)
        self.scores, self.scores_at, self.running_sum = product, product.at, product.running_sum

    def weights(self, rows: Ints, beta: Floats) -> Floats:
        weights = np.zeros(len(self.X))
        weights[rows] = beta
        return weights

    def noise(self, weights: Floats) -> float:
        return 16 * EPS * (1 + float(np.linalg.norm(self._sizes * weights)))

    def norm_squared(self, weights: Floats, scores: Floats) -> float:
        return float(weights @ scores)

    def drift(self, weights: Floats, beta: Floats) -> tuple[float, float]:
        return 0.0, 0.0

    def block(self, rows: Ints) -> KernelBlock:
        return KernelBlock(self._product.band(rows) or Square(self.square(rows)))

    def can_factor(self, free: Bools) -> bool:
        """Whether there is room to solve for all these points at once."""
        rows = np.flatnonzero(free)
        if len(rows) <= MAX_FACE:
            return True
        band = self._product.band(rows)
        return band is not None and band.width * len(rows) <= MAX_ENTRIES

    def features_of(self, rows: Ints) -> Floats:
        return Square(self.square(rows)).features()

    def low_rank(self, tolerance: float, max_rank: int = MAX_RANK) -> Floats | None:
        max_rank = min(max_rank, MAX_RANK, MAX_ENTRIES // len(self.X))
        tolerance = max(tolerance, 1e-13 * self._reach)
        return low_rank_features(self.kernel, self.X, tolerance, max_rank, self._budget)

    def function(self, weights: Floats, offset: float) -> KernelFunction:
        rows = np.flatnonzero(weights)
        return KernelFunction(self.kernel, self.X[rows], weights[rows], offset)


Gram = FeatureGram | KernelGram


def gram_of(problem: Problem, budget: Budget, rows: KernelRows | None = None) -> Gram:
    """`rows` are a similar problem's, to take over if they still serve."""
    kernel = problem.kernel
    reach = np.abs(problem.X).max(axis=0, keepdims=True)
    with np.errstate(over="ignore", invalid="ignore"):
        bounding = Kernel(kernel.name, kernel.gamma, kernel.degree, abs(kernel.coef0))
        largest = max(bounding.diagonal(reach)[0], Kernel().diagonal(reach)[0])
    if not largest < MAX_KERNEL_VALUE:
        raise PrecisionError(
            f"The kernel's values pass {MAX_KERNEL_VALUE:.0e}, too large to compute with. "
            "Scale the features, or lower γ or the degree."
        )
    if has_exact_features(kernel, problem.X.shape[1]):
        return FeatureGram(problem)
    return KernelGram(problem, budget, rows)
