"""Explicit features φ with φ(x)·φ(z) = K(x, z): exact for polynomials, by factoring otherwise."""

import math
from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np
from scipy.linalg import lapack

from svmviz.arrays import Floats, Ints
from svmviz.svm.budget import Budget
from svmviz.svm.kernels import Kernel

MAX_MONOMIALS = 300
PIVOT_BLOCK = 128
# The features of this many points fit in the processor's cache.
CACHED_POINTS = 2000


def has_exact_features(kernel: Kernel, dimensions: int) -> bool:
    if kernel.name == "poly" and kernel.always_psd:
        variables = dimensions + (kernel.coef0 > 0)
        return math.comb(variables + kernel.degree - 1, kernel.degree) <= MAX_MONOMIALS
    return kernel.name == "linear"


def exact_features(kernel: Kernel, X: Floats) -> Floats:
    """X itself, or the weighted monomials of the polynomial kernel's multinomial expansion."""
    if kernel.name == "linear":
        return X
    variables = math.sqrt(kernel.gamma) * X.T
    if kernel.coef0 > 0:
        variables = np.vstack([variables, np.full(len(X), math.sqrt(kernel.coef0))])
    factors, weights = expansion(len(variables), kernel.degree)
    features = np.repeat(weights[:, None], len(X), axis=1)
    for factor in factors.T:
        features *= variables[factor]
    return features.T


def monomial_signs(degree: int, dimensions: int) -> Floats:
    """What each product of `exact_features` is multiplied by when coef0 changes its sign."""
    factors = expansion(dimensions + 1, degree)[0]
    return (-1.0) ** np.count_nonzero(factors == dimensions, axis=1)


@lru_cache(maxsize=32)
def expansion(variables: int, degree: int) -> tuple[Ints, Floats]:
    """Each monomial's factors, and the root of its multinomial coefficient."""
    factors = list(combinations_with_replacement(range(variables), degree))
    counts = [
        math.factorial(degree) // math.prod(map(math.factorial, Counter(monomial).values()))
        for monomial in factors
    ]
    return np.array(factors, dtype=np.intp), np.sqrt(np.array(counts, dtype=float))


def pivoted_cholesky(matrix: Floats, tolerance: float = -1.0) -> tuple[Floats, Ints]:
    """L with LLᵀ ≈ matrix and as few columns as the tolerance allows, and the pivot rows."""
    packed, order, rank, _ = lapack.dpstrf(matrix, tol=tolerance, lower=True)
    factor = np.empty((len(matrix), rank))
    factor[order - 1] = np.tril(packed[:, :rank])
    return factor, order[:rank] - 1


def low_rank_features(
    kernel: Kernel, X: Floats, tolerance: float, max_rank: int, budget: Budget
) -> Floats | None:
    """Features whose products match K within `tolerance`, or None if the rank is too high.

    Pivots are taken a random block at a time, so that the work is in matrix products.
    """
    if len(X) <= min(3 * PIVOT_BLOCK, max_rank):
        return pivoted_cholesky(kernel(X, X), tolerance)[0]
    random = np.random.default_rng(0)
    residual = kernel.diagonal(X)
    # Memory that is never written to is never taken.
    store, rank = np.empty((max_rank, len(X))), 0
    while (worst := residual.max()) > tolerance:
        budget.check()
        block = random.permutation(np.flatnonzero(residual > max(tolerance, 1e-3 * worst)))
        block = block[:PIVOT_BLOCK]
        known = store[:rank, block]
        # Pivots far below the worst residual would magnify rounding errors.
        factor, pivots = pivoted_cholesky(
            kernel(X[block], X[block]) - known.T @ known, max(tolerance, 1e-7 * worst)
        )
        if not len(pivots):
            break
        barely_decays = len(pivots) == PIVOT_BLOCK and factor[pivots[-1], -1] ** 2 > 0.02 * worst
        if barely_decays or rank + len(pivots) > max_rank:
            return None
        inverse = lapack.dtrtri(factor[pivots], lower=True)[0]
        chosen, earlier, end = X[block[pivots]], known[:, pivots].T, rank + len(pivots)
        for start in range(0, len(X), CACHED_POINTS):
            part = slice(start, start + CACHED_POINTS)
            rows = inverse @ (kernel(chosen, X[part]) - earlier @ store[:rank, part])
            residual[part] -= np.einsum("ij,ij->j", rows, rows)
            store[rank:end, part] = rows
        rank = end
    return store[:rank].T


def narrowed(features: Floats) -> Floats:
    """Features with the same products, and no more columns than rows."""
    if features.shape[1] <= len(features):
        return features
    return np.asarray(np.linalg.qr(features.T, mode="r")).T
