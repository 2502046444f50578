"""One two-class solve: start, cvxpy on the working set, exact finish, certificate."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from svmviz.arrays import EPS
from svmviz.svm.blas import one_blas_thread
from svmviz.svm.budget import Budget
from svmviz.svm.errors import PrecisionError
from svmviz.svm.feasible import pooled, without_dust
from svmviz.svm.finish import Iterate, TooFarError, finish
from svmviz.svm.gram import FeatureGram, Gram, KernelGram, gram_of
from svmviz.svm.kernel_product import FEW_POINTS
from svmviz.svm.problem import Formulation, Problem, Solution
from svmviz.svm.separability import require_separable
from svmviz.svm.start import Start, cold_start, swept_start
from svmviz.svm.verdict import certified_solution, divergence, refinished
from svmviz.svm.warm import steadied, warm_start
from svmviz.svm.working_set import WORKING_SET, improve_with_cvxpy

WARM_STEPS = 200
# With more free points than this, pivoting tile by tile is quicker than the finish's steps.
MAX_WARM_FACE = 1200


def solve(
    problem: Problem,
    *,
    formulation: Formulation | None = "dual",
    last: Solution | None = None,
    budget: Budget | None = None,
    live: bool = False,
    hurried: bool = False,
) -> Solution:
    """The certified solution, or a SolveError that says why there is none.

    `last` is the solution of a similar problem, to start from. With no `formulation` the cvxpy
    round is skipped, which suits bulk work such as cross-validation; the certificate is the same.
    A `live` solve skips it if the last solution's roles still hold, if too many of its points are
    free for the working set, or if it is `hurried`.
    """
    budget = budget or Budget()
    with one_blas_thread(), np.errstate(all="ignore"):
        gram = gram_of(problem, budget, last.kernel_rows if last and live else None)
        if problem.hard:
            require_separable(problem, budget)
        eigenvalue = _negative_eigenvalue(problem)
        # Without a feature space there is no w, and so no primal.
        solved_as = formulation if formulation and eigenvalue is None else "dual"

        def certified(gram: Gram, found: Iterate, iterations: int) -> Solution:
            solution = certified_solution(problem, gram, found, solved_as, eigenvalue, iterations)
            if live and isinstance(gram, KernelGram) and len(problem.y) <= FEW_POINTS:
                return replace(solution, kernel_rows=gram.rows)
            return solution

        def solve_from(start: Start, max_steps: float, use_cvxpy: bool = True) -> Solution:
            alpha, iterations = start.alpha, 0
            if formulation and use_cvxpy:
                alpha, iterations = improve_with_cvxpy(
                    problem, gram, alpha, start.distance, solved_as
                )
            found = finish(problem, gram, alpha, budget, max_steps)
            if found.diverged:
                raise divergence(gram, found, eigenvalue)
            final, cold_or_final = gram, np.isinf(max_steps) or (formulation and not live)
            if isinstance(gram, FeatureGram) and cold_or_final:
                final, found = refinished(problem, gram, found, budget)
            tidied = without_dust(pooled(found.alpha, problem), problem)
            if tidied is not found.alpha:
                with suppress(TooFarError, PrecisionError):
                    tidy = finish(problem, final, tidied, budget, max_steps=4)
                    return certified(final, tidy, iterations)
            return certified(final, found, iterations)

        if last and (start := warm_start(problem, last)):
            free = int(last.free.sum())
            # cvxpy's working set is of little use if it cannot even hold the free points.
            crowded = free > WORKING_SET
            pivots = crowded and eigenvalue is None
            skips = hurried or (live and crowded)
            if live and not skips:
                with suppress(TooFarError, PrecisionError):
                    return solve_from(start, 0, use_cvxpy=False)
            if eigenvalue is None and isinstance(gram, KernelGram):
                start = steadied(problem, gram, start, budget)
            if not (pivots and free > MAX_WARM_FACE):
                with suppress(TooFarError, PrecisionError):
                    return solve_from(start, WARM_STEPS, use_cvxpy=not skips)
            if pivots and isinstance(gram, KernelGram):
                with suppress(PrecisionError):
                    return solve_from(swept_start(problem, gram, start.alpha, budget), np.inf)
        return solve_from(cold_start(problem, gram, eigenvalue is None, budget), np.inf)


def _negative_eigenvalue(problem: Problem) -> float | None:
    """Evidence that the Gram matrix is indefinite. A sample's eigenvalue bounds the whole's."""
    # With Σαy = 0 the constant in a polynomial of degree 1 drops out.
    if problem.kernel.always_psd or (problem.kernel.name, problem.kernel.degree) == ("poly", 1):
        return None
    n = len(problem.y)
    for size in (64, 1000):
        sample = problem.X[:: -(-n // size)]
        values = np.linalg.eigvalsh(problem.kernel(sample, sample))
        if values[0] < -8 * EPS * np.abs(values).max():
            return float(values[0])
        if len(sample) == n:
            return None
    return float(values[0])
