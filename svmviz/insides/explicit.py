"""Each point's features φ(x) written out, for the methods that solve for w itself."""

from dataclasses import dataclass

from scipy.linalg import pinv

from svmviz.arrays import Floats
from svmviz.svm.errors import SolveError
from svmviz.svm.features import pivoted_cholesky
from svmviz.svm.gram import FeatureGram, Gram
from svmviz.svm.problem import Problem

MAX_FEATURE_VALUES = 1_000_000
MAX_WHOLE_GRAM = 500


class NoFeaturesError(SolveError):
    """The kernel has no features, or too many to write out."""


@dataclass(frozen=True, eq=False)
class Features:
    """`values` has φ(xᵢ) in row i. Where they come from factoring K, `inverse` undoes them."""

    values: Floats
    inverse: Floats | None = None

    def weights(self, w: Floats) -> Floats:
        """w as the Gram operator's weights, which give f at any point with the true kernel."""
        return w if self.inverse is None else w @ self.inverse


def explicit_features(problem: Problem, gram: Gram) -> Features:
    """x itself, a polynomial's monomials, or the rows of Φ in K = ΦΦᵀ."""
    X, kernel = problem.X, problem.kernel
    if not kernel.always_psd:
        raise NoFeaturesError(
            "This kernel is not positive semidefinite in general, so it has no features φ and no "
            "w to solve for. Choose the linear or RBF kernel, or a polynomial with coef0 ≥ 0."
        )
    values: Floats | None
    if isinstance(gram, FeatureGram):
        values = gram.features + gram.phi.centre
    elif len(X) <= MAX_WHOLE_GRAM:
        values = pivoted_cholesky(kernel(X, X))[0]
    else:
        values = gram.low_rank(0.0)
    if values is None or values.size > MAX_FEATURE_VALUES:
        raise NoFeaturesError(
            f"Writing out this kernel's features for {len(X):,} points passes the cap of "
            f"{MAX_FEATURE_VALUES:,} numbers. Use fewer points, or a smaller γ or degree."
        )
    return Features(values, None if isinstance(gram, FeatureGram) else pinv(values))
