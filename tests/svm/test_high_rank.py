import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.datasets import make_moons
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from svmviz import SVM
from svmviz.svm.budget import Budget
from svmviz.svm.gram import KernelGram
from svmviz.svm.kernels import Kernel
from svmviz.svm.pivoting import BoxProblem
from svmviz.svm.problem import Problem
from svmviz.svm.sketch import MAX_COST, sketched_alpha
from svmviz.svm.solve import solve
from svmviz.svm.sweeps import swept
from svmviz.svm.warm import steadied, warm_start


def moons(size, gamma, C=1.0):
    X, labels = make_moons(size, noise=0.3, random_state=4)
    return Problem(X, 2.0 * labels - 1, np.full(size, C), Kernel("rbf", gamma))


def svc_margins(problem):
    svc = SVC(C=problem.C[0], gamma=problem.kernel.gamma, tol=1e-7).fit(problem.X, problem.y)
    return problem.y * svc.decision_function(problem.X)


@given(st.integers(0, 10**6))
def test_pivoting_solves_a_box_problem_as_cvxpy_does(seed):
    random = np.random.default_rng(seed)
    matrix = rbf_kernel(random.normal(size=(30, 2))) + 1e-3 * np.eye(30)
    beta = np.append(random.uniform(0.1, 0.9, 10), random.integers(2, size=20))
    residual = 0.05 * random.normal(size=30)
    step = cp.Variable(30)
    gain = residual @ step - cp.quad_form(step, cp.psd_wrap(matrix)) / 2
    best = cp.Problem(cp.Maximize(gain), [beta + step >= 0, beta + step <= 1]).solve(cp.CLARABEL)

    box = BoxProblem(matrix.copy(), beta, np.zeros(30), np.ones(30), residual)
    with np.errstate(all="ignore"):
        step.value = box.solve(1e-12) - beta
    assert 0 < gain.value <= best + 1e-7
    assert box.changes >= 30 or gain.value == approx(best, abs=1e-7)


@pytest.mark.parametrize(("size", "gamma", "C"), [(600, 10, 100), (1500, 300, 1)])
def test_sweeps_alone_come_close_to_svc_whole_or_in_tiles(size, gamma, C):
    problem = moons(size, gamma, C)
    with np.errstate(all="ignore"):
        _, margins = swept(problem, KernelGram(problem, Budget()), np.zeros(size), Budget())
    assert margins == approx(svc_margins(problem), abs=2e-3)


@pytest.mark.parametrize(("gamma", "C"), [(4, 1), (30, 0.01), (10, 100)])
def test_a_sketch_finds_most_of_the_points_that_svc_holds_at_their_bound(gamma, C):
    problem = moons(3000, gamma, C)
    svc, bound = SVC(C=C, gamma=gamma).fit(problem.X, problem.y), np.zeros(3000, bool)
    bound[svc.support_] = np.abs(svc.dual_coef_[0]) == C
    sketched = sketched_alpha(problem, Budget()) == C
    assert np.count_nonzero(sketched & bound) > 0.85 * bound.sum()
    assert np.count_nonzero(sketched != bound) < bound.sum() / 2
    # A larger C is sketched as a smaller one, which holds more points at their bound.
    assert C > MAX_COST or np.count_nonzero(sketched & ~bound) < 0.3 * bound.sum()


@pytest.mark.parametrize("constant_features", [0, 2], ids=["as a band", "in parts"])
def test_more_free_points_than_a_dense_system_holds_are_certified(constant_features):
    problem = moons(3600, 3000, 10)
    X = np.pad(problem.X, ((0, 0), (0, constant_features)))
    solution = SVM(C=10, gamma=3000).fit(X, problem.y).model_.pairs[0].solution
    assert solution.free.sum() > 3000 and solution.certificate.gap <= 1e-9
    assert solution.margins == approx(svc_margins(problem), abs=1e-4)


def test_live_solves_that_share_kernel_rows_end_where_cold_ones_do():
    problem = moons(400, 60)
    last = solve(problem, live=True)
    for row, C in zip(last.support[:4], (1, 1, 2, 500), strict=True):
        X = last.problem.X.copy()
        X[row] += 0.1
        problem = Problem(X, problem.y, np.full(400, float(C)), problem.kernel)
        solution = solve(problem, last=last, live=True)
        assert solution.kernel_rows is last.kernel_rows is not None
        assert solution.margins == approx(solve(problem).margins, abs=1e-8)
        last = solution


@pytest.mark.parametrize(("size", "C"), [(1000, 1e3), (1000, 1e6), (4000, 10)])
def test_a_change_of_gamma_that_upsets_many_roles_is_settled_near_the_margin(size, C):
    last, problem = solve(moons(size, 1, C)), moons(size, 1.15, C)
    cold, start = solve(problem), warm_start(problem, last)
    steady = steadied(problem, KernelGram(problem, Budget()), start, Budget())

    def wrong_roles(alpha):
        return np.count_nonzero(
            np.ceil(alpha / C) + alpha // C != cold.free + 2 * (cold.alpha == C)
        )

    assert wrong_roles(steady.alpha) < wrong_roles(start.alpha) / 2
    assert steady.alpha @ problem.y == approx(0, abs=1e-12 * steady.alpha.sum())
    assert solve(problem, last=last, hurried=True).margins == approx(cold.margins, 1e-6, 1e-6)


@pytest.mark.parametrize(("digits", "gamma"), [(0, 1), (1, 1), (1, 30)])
def test_rounded_points_with_many_copies_match_svc(digits, gamma):
    exact = moons(3000, gamma)
    problem = Problem(exact.X.round(digits), exact.y, exact.C, exact.kernel)
    solution = solve(problem)
    assert solution.certificate.gap <= 1e-9
    assert solution.margins == approx(svc_margins(problem), abs=1e-3)


def test_a_constant_feature_changes_nothing():
    problem = moons(1500, 8, 10)
    line = problem.X[:, :1]
    padded = np.column_stack([line, np.full(1500, 0.7)])
    alone, beside = (
        solve(Problem(X, problem.y, problem.C, problem.kernel)) for X in (line, padded)
    )
    assert beside.margins == approx(alone.margins, abs=1e-8)
