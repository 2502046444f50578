import math
from concurrent.futures import ThreadPoolExecutor

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog
from sklearn.metrics.pairwise import pairwise_kernels

from benchmarks.problems import outcome, random_problem
from svmviz import SVM, NotSeparableError
from svmviz.svm.formulations import Subproblem, solve_with_cvxpy
from svmviz.svm.function import on_grid

seeds = st.integers(0, 10**6)
costs = st.sampled_from([0.01, 1, 100])
convex = st.sampled_from(["linear", "poly", "rbf"])


def cloud(seed, size=None):
    random = np.random.default_rng(seed)
    y = np.arange(size or random.integers(4, 90)) % 2
    return random.normal(size=(len(y), 2)) + y[:, None] * random.uniform(0, 3), y


def solved(X, y, **options):
    return SVM(**{"gamma": 0.7, "coef0": 1, **options}).fit(X, y).model_.pairs[0].solution


def gram(A, B, kernel):
    return pairwise_kernels(A, B, kernel, filter_params=True, gamma=0.7, coef0=1, degree=3)


@given(seeds, costs, st.sampled_from(["linear", "poly", "rbf", "sigmoid"]))
def test_the_kkt_conditions_hold_with_scikit_learns_kernels(seed, C, kernel):
    X, labels = cloud(seed)
    solution = solved(X, labels, C=C, kernel=kernel, class_weight={1: 2})
    y, alpha, upper = 2 * labels - 1, solution.alpha, C * (1 + labels)
    K = gram(X, X, kernel)
    margins = y * (K @ (alpha * y) + solution.b)
    assert alpha @ y == approx(0, abs=1e-9) and (alpha >= 0).all() and (alpha <= upper).all()
    assert (margins[alpha < upper] > 1 - 1e-7).all() and (margins[alpha > 0] < 1 + 1e-7).all()
    assert solution.slack == approx(np.maximum(1 - margins, 0), abs=1e-7)
    assert solution.objective == approx(alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2)
    assert solution.certificate.gap <= 1e-9


@given(seeds, costs, convex)
def test_primal_equals_dual(seed, C, kernel):
    X, y = cloud(seed)
    primal, dual = (solved(X, y, C=C, kernel=kernel, formulation=f) for f in ("primal", "dual"))
    assert primal.objective == approx(dual.objective, rel=1e-9)
    assert primal.margins == approx(dual.margins, abs=1e-6)


@pytest.mark.parametrize("formulation", ["primal", "dual"])
@pytest.mark.parametrize("C", [1.0, math.inf])
def test_each_cvxpy_problem_is_right_without_the_finish(formulation, C):
    X, y = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1])
    whole = Subproblem(X * y[:, None], y, np.full(3, C), np.ones(3), 0)
    answer = solve_with_cvxpy(whole, formulation)
    assert [*answer.alpha, answer.b] == approx([0.25, 0, 0.25, -2], abs=1e-6)


@given(seeds, costs, convex)
def test_row_order_rotation_and_shift_change_nothing(seed, C, kernel):
    X, y = cloud(seed)
    order = np.random.default_rng(seed).permutation(len(y))
    turn = np.array([[math.cos(seed), -math.sin(seed)], [math.sin(seed), math.cos(seed)]])
    moved = X[order] @ turn + (0 if kernel == "poly" else 1234.5)
    before, after = solved(X, y, C=C, kernel=kernel), solved(moved, y[order], C=C, kernel=kernel)
    assert after.margins == approx(before.margins[order], abs=1e-6)


@given(seeds, costs, convex)
def test_a_warm_start_ends_where_a_cold_one_does(seed, C, kernel):
    X, y = cloud(seed)
    model = SVM(C=C, kernel=kernel, warm_start=True).fit(X, y)
    X[model.support_[0]] += 0.5
    for points, labels in ((X, y), (X[1:], y[1:]), (np.vstack([X, [0, 0]]), np.append(y, 1))):
        model.C *= 1.3
        cold = SVM(C=model.C, kernel=kernel).fit(points, labels)
        warm = model.fit(points, labels)
        assert warm.decision_function(X) == approx(cold.decision_function(X), abs=1e-6)


@given(seeds)
def test_separability_agrees_with_a_linear_programme(seed):
    X, labels = cloud(seed, 12)
    rows = -(2 * labels - 1)[:, None] * np.column_stack([X, np.ones(12)])
    if linprog(np.zeros(3), rows, -np.ones(12), bounds=(None, None)).success:
        assert solved(X, labels, C=math.inf, kernel="linear").margins.min() == approx(1)
    else:
        with pytest.raises(NotSeparableError):
            solved(X, labels, C=math.inf, kernel="linear")


def test_a_large_set_matches_the_whole_problem_in_cvxpy():
    X, labels = cloud(1, 4000)
    w, b = cp.Variable(2), cp.Variable()
    hinge = cp.sum(cp.pos(1 - cp.multiply(2 * labels - 1, X @ w + b)))
    best = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + hinge)).solve(cp.CLARABEL)
    assert solved(X, labels, kernel="linear").objective == approx(best, rel=1e-7)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_the_drawing_grid_is_the_function(kernel):
    function = solved(*cloud(3, 60), kernel=kernel).function
    xs, ys = np.linspace(-3, 5, 160), np.linspace(-2, 4, 120)
    direct = function(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
    assert on_grid(function, xs, ys).ravel() == approx(direct, abs=2e-3)


def test_concurrent_solves_are_right():
    def fit(seed):
        return solved(*cloud(seed, 60), formulation=("dual", "primal")[seed % 2])

    with ThreadPoolExecutor(12) as pool:
        together = list(pool.map(fit, range(60)))
    for seed, solution in enumerate(together):
        alone = fit(seed)
        assert solution.iterations == alone.iterations > 0
        assert solution.alpha == approx(alone.alpha, abs=1e-12)


@pytest.mark.parametrize("seed", [21108, 21593, 30588, 35951, 37382, 70259])
def test_alpha_keeps_its_digits_beside_a_large_cost_or_a_far_point(seed):
    assert outcome(*random_problem(seed)) == "certified"


def test_a_finish_that_rounding_errors_keep_going_ends():
    assert outcome(*random_problem(53991)) not in ("out of time", "wrong")


def test_random_problems_end_in_an_optimum_or_a_true_message():
    outcomes = [outcome(*random_problem(seed)) for seed in range(250)]
    assert "wrong" not in outcomes
    assert outcomes.count("certified") >= 0.84 * len(outcomes)
    assert outcomes.count("beyond double precision") + outcomes.count("out of time") <= 5
