"""Polynomial kernels on points far from zero, such as years or map coordinates."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.datasets import make_moons

from benchmarks.problems import outcome
from svmviz import SVM
from svmviz.svm.feature_map import feature_map
from svmviz.svm.kernels import Kernel

rational = np.vectorize(Fraction, otypes=[object])


def solved_exactly(matrix, wanted):
    rows = np.column_stack([matrix, wanted])
    for i in range(len(rows)):
        pivot = i + np.flatnonzero(rows[i:, i])[0]
        rows[[i, pivot]] = rows[[pivot, i]]
        unit = rows[i] / rows[i, i]
        rows -= np.outer(rows[:, i], unit)
        rows[i] = unit
    return rows[:, -1]


def exact_margins(solution):
    """In fractions, from the solution's roles alone, which are checked to be the optimal ones."""
    problem, free, one = solution.problem, solution.free, Fraction(1)
    X, y, C, kernel = *map(rational, (problem.X, problem.y, problem.C)), problem.kernel
    K = (Fraction(kernel.gamma) * X @ X.T + Fraction(kernel.coef0)) ** kernel.degree
    beta = np.where(solution.alpha == problem.C, y * C, Fraction(0))
    system = np.pad(K[np.ix_(free, free)], (0, 1), constant_values=one)
    system[-1, -1] = Fraction(0)
    *beta[free], b = solved_exactly(system, np.append((y - K @ beta)[free], -beta.sum()))
    alpha, margins = beta * y, y * (K @ beta + b)
    assert all((alpha >= 0) & (alpha <= C))
    assert all(margins[alpha < C] >= 1) and all(margins[alpha > 0] <= 1)
    return margins.astype(float)


@pytest.mark.parametrize(
    ("shift", "degree", "coef0"),
    [((2000, 2000), 3, 0), ((2000, 0), 3, 1), ((480, 115), 4, 0), ((100, -100), 4, 1)],
)
def test_margins_match_exact_arithmetic(shift, degree, coef0):
    X, y = make_moons(40, noise=0.25, random_state=1)
    model = SVM(kernel="poly", gamma=0.5, degree=degree, coef0=coef0).fit(X + shift, y)
    solution = model.model_.pairs[0].solution
    exact = exact_margins(solution)
    assert (2 * y - 1) * model.decision_function(X + shift) == approx(exact, rel=1e-7, abs=1e-7)


@given(st.integers(0, 999), st.integers(0, 5), st.sampled_from([0.0, 2.0]), st.integers(1, 4))
def test_turned_features_have_the_kernels_products(seed, degree, coef0, dimensions):
    random = np.random.default_rng(seed)
    X = random.normal(size=(random.integers(2, 9), dimensions)) + 50
    phi = feature_map(Kernel("poly", 0.01, degree, coef0), X)
    features, others = phi(X) + phi.centre, random.normal(size=(3, dimensions)) + 50
    products = (phi(others) + phi.centre) @ features.T
    assert products == approx((0.01 * others @ X.T + coef0) ** degree, rel=1e-12)


def test_a_repeated_feature_adds_no_axis_of_rounding_errors():
    X, y = make_moons(60, noise=0.25, random_state=2)
    once, options = X[:, :1] + 300, {"kernel": "poly", "degree": 3, "coef0": 1}
    twice = np.hstack([once, once])
    expected = SVM(gamma=1, **options).fit(once, y).decision_function(once)
    found = SVM(gamma=0.5, **options).fit(twice, y).decision_function(twice)
    assert found == approx(expected, abs=1e-6)


def test_a_few_outliers_among_many_features_do_not_stop_the_certificate():
    random = np.random.default_rng(0)
    y = (random.random(1500) < 0.5).astype(int)
    X = random.normal(size=(1500, 10))
    X[:, 0] += 1.5 * y
    X[:5] *= 30
    assert outcome(X, y, {"kernel": "poly", "degree": 4, "C": 1.0}) == "certified"
