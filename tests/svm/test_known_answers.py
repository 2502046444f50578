"""Optima known from textbooks or from an independent solve at a tolerance of 1e-12."""

import math
from functools import partial

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_iris

import svmviz
from svmviz import (
    SVM,
    NotSeparableError,
    PrecisionError,
    SolveError,
    TimeLimitError,
    UnboundedError,
)
from svmviz.data.builtin import Source, build
from svmviz.svm.problem import Role

IRIS_X, IRIS_Y = load_iris(return_X_y=True)
PETALS = IRIS_X[:100, 2:], IRIS_Y[:100]
OVERLAPPING = IRIS_X[50:, 2:], IRIS_Y[50:]
HARD = math.inf
digits = partial(approx, rel=2e-8, abs=1e-7)


@pytest.fixture(params=["dual", "primal"])
def solved(request):
    def solve(X, y, C, kernel="linear", **options):
        model = SVM(C=C, kernel=kernel, formulation=request.param, **options).fit(X, y)
        solution = model.model_.pairs[0].solution
        assert solution.certificate.gap <= 1e-9
        return solution

    return solve


def example(name):
    data = build(Source(name=name))
    return data.X, data.labels


def test_three_points_by_hand(solved):
    solution = solved(*example("li-hang-example"), HARD)
    assert solution.w == approx([0.5, 0.5])
    assert solution.b == approx(-2)
    assert solution.alpha == approx([0.25, 0, 0.25])
    assert solution.iterations > 0


def test_li_hang_exercise(solved):
    solution = solved(*example("li-hang-exercise"), HARD)
    assert [*solution.w, solution.b] == approx([-1, 2, -2])
    assert solution.alpha == approx([0.5, 0, 2, 0, 2.5])


def test_xor_with_a_quadratic_kernel(solved):
    solution = solved(*example("xor-corners"), HARD, "poly", degree=2, gamma=1, coef0=1)
    assert solution.alpha == approx([1 / 8] * 4)
    assert (solution.b, solution.objective) == approx((0, 0.25))
    assert solution.function(np.array([[2.0, 3.0]])) == approx(-6)


def test_islr_has_one_line_and_many_alphas(solved):
    solution = solved(*example("islr"), HARD)
    assert [*solution.w, solution.b] == approx([-2, 2, 1])
    t = solution.alpha[1]
    assert solution.alpha[[2, 4, 5]] == approx([4 - t, t - 1, 5 - t])


def test_watermelon(solved):
    solution = solved(*example("watermelon"), 100)
    assert [*solution.w, solution.b] == digits([0.2196083, 8.8666841, -1.9531274])
    assert (solution.objective, len(solution.support)) == (digits(1062.07634), 13)
    solution = solved(*example("watermelon"), 1)
    assert [*solution.w, solution.objective] == digits([0.37, 0.899, 15.5274495])
    assert solution.b_interval == approx((-1.215911, -1.141893), abs=1e-6)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1000, 0), (0.001, 0), (1, 1e6)])
def test_iris_petals_at_any_scale(solved, scale, shift):
    solution = solved(PETALS[0] * scale + shift, PETALS[1], HARD)
    assert solution.support.tolist() == [44, 98]
    assert solution.w * scale == approx([22 / 17, 14 / 17])
    assert solution.b == approx(-3.7882353 - shift * 36 / 17)


def test_iris_sepals(solved):
    solution = solved(IRIS_X[:100, :2], IRIS_Y[:100], HARD)
    assert [*solution.w, solution.b] == digits([120 / 19, -100 / 19, -17.3157895])
    assert np.flatnonzero(solution.roles == Role.ON_MARGIN).tolist() == [36, 41, 57, 84]


def test_overlapping_iris_petals(solved):
    line = solved(*OVERLAPPING, 1)
    assert line.w == digits([2.1829268, 2.2536585])
    assert (line.objective, line.b) == approx((18.492561, -14.414878), abs=1e-6)
    rbf = solved(*OVERLAPPING, 10, "rbf", gamma=1)
    assert (rbf.objective, rbf.b) == digits((110.729948, 0.4526552))
    cubic = solved(*OVERLAPPING, 1, "poly", gamma=1, coef0=1)
    assert (cubic.objective, cubic.b) == digits((9.49598832, -7.1870642))


@pytest.fixture
def sample(shared_file):
    def read(name):
        data = svmviz.load(shared_file(name))
        return data.X, data.y

    return read


def test_esl_mixture(solved, sample):
    X, y = sample("esl_mixture.txt")
    tight = solved(X, y, 10_000)
    assert [*tight.w, tight.b] == digits([-0.1897364, 1.2077048, -0.7314219])
    assert (tight.objective, len(tight.support)) == (digits(1229796.44), 124)
    loose = solved(X, y, 0.01)
    assert (loose.objective, *loose.b_interval) == digits((1.52779446, -0.2750248, -0.2741892))
    rbf = solved(X, y, 1, "rbf", gamma=1)
    assert (rbf.objective, rbf.b, len(rbf.support)) == digits((86.9332806, 0.0706632, 116))


def test_other_course_files(solved, sample):
    harrington = solved(*sample("testSet.txt"), HARD)
    assert [*harrington.w, harrington.b] == digits([0.8143963, -0.2724995, -3.8378501])
    assert harrington.support.tolist() == [17, 29, 55]
    ng = solved(*sample("ex6data1.mat"), 100)
    assert (ng.objective, ng.support.tolist()) == (digits(96.7190623), [4, 42, 50])
    raw = solved(*sample("Social_Network_Ads.csv"), 1)
    assert (raw.objective, raw.b) == approx((151.81204, -9.5148515), abs=5e-6)


@pytest.mark.parametrize(
    ("every", "objective", "b", "errors"),
    [(5, 167.432496, -1.31712, 66), (1, 882.648345, -1.0242528, 298)],
)
def test_unscaled_spam(solved, every, objective, b, errors):
    X, y = example("spam")
    solution = solved(X[::every], y[::every], 1)
    assert (solution.objective, solution.b) == (digits(objective), approx(b, abs=5e-6))
    assert np.count_nonzero(solution.roles == Role.MISCLASSIFIED) == errors


def test_b_is_the_midpoint_when_no_point_is_free(solved):
    solution = solved([[0, 0], [1, 0]], [0, 1], 0.5)
    assert [*solution.w, solution.b, *solution.b_interval] == approx([0.5, 0, -0.25, -1, 0.5])


def test_w_can_be_zero(solved):
    solution = solved([[x, 0] for x in (-3, -1, 2, 4, 0)], [1, 1, 1, 1, 0], 10)
    assert solution.flat and solution.width is None
    assert [*solution.w, solution.b, solution.objective] == approx([0, 0, 1, 20])


def test_overlap_has_no_hard_margin(solved):
    with pytest.raises(NotSeparableError, match="not separable") as caught:
        solved(*example("xor-corners"), HARD)
    assert caught.value.rows.tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", "sigmoid"])
def test_no_kernel_separates_a_point_with_both_labels(solved, kernel):
    with pytest.raises(NotSeparableError, match="both labels") as caught:
        solved(*OVERLAPPING, HARD, kernel)
    assert {tuple(OVERLAPPING[0][row]) for row in caught.value.rows} == {(4.8, 1.8)}


def test_a_thin_margin_is_solved_or_called_thin_but_never_inseparable(solved):
    def points(gap):
        return [[0, 0], [1, 1], [0.5, 0.5 + gap], [0, 1]], [0, 0, 1, 1]

    assert solved(*points(1e-6), HARD).width == approx(1e-6 / math.sqrt(2))
    with pytest.raises(PrecisionError, match="too thin"):
        solved(*points(1e-13), HARD)


def test_an_indefinite_sigmoid_gives_a_local_solution(solved):
    solution = solved([[1, 0], [2, 0]], [0, 1], 1, "sigmoid", gamma=1)
    assert solution.negative_eigenvalue == approx(-0.091, abs=5e-4)
    assert (solution.local, solution.formulation) == (True, "dual")
    assert solution.alpha == approx([1, 1])


def test_the_same_sigmoid_has_no_hard_margin_optimum(solved):
    # Along α = (t, t) the dual is 2t − t²(tanh 1 + tanh 4 − 2 tanh 2)/2, and the bracket is −0.17.
    with pytest.raises(UnboundedError, match="no optimum") as caught:
        solved([[1, 0], [2, 0]], [0, 1], HARD, "sigmoid", gamma=1)
    assert caught.value.alpha == approx([0.5, 0.5])


@pytest.mark.parametrize(
    ("X", "y", "options"),
    [
        ([[1, 99999], [2, 99999]], [0, 1], {"degree": 2}),
        (IRIS_X, IRIS_Y, {"degree": 7, "gamma": 4178}),
        (IRIS_X * 1e90, IRIS_Y, {"gamma": 1}),
    ],
)
def test_extreme_polynomials_end_in_an_answer_or_a_message(X, y, options):
    try:
        model = SVM(kernel="poly", time_limit=10, **options).fit(X, y)
    except SolveError as error:
        assert "scale" in str(error).lower()
    else:
        assert all(pair.solution.certificate.gap <= 1e-6 for pair in model.model_.pairs)


@pytest.mark.parametrize(("X", "gamma"), [([[0.1, 0.1]] * 2, 1), ([[0, 100], [1, 100]], 0.000202)])
def test_gamma_scale(solved, X, gamma):
    assert solved(X, [0, 1], 1, "rbf").problem.kernel.gamma == approx(gamma, abs=1e-6)


def test_running_out_of_time_says_so():
    with pytest.raises(TimeLimitError, match="time budget"):
        SVM(time_limit=1e-9).fit(*OVERLAPPING)


def test_a_far_outlier_does_not_make_separable_points_inseparable():
    X, y = [[0], [1], [2], [3], [1e5]], [0, 1, 0, 1, 1]
    try:
        model = SVM(C=HARD, kernel="poly", gamma=1, coef0=1).fit(X, y)
    except PrecisionError as error:
        assert "too thin" in str(error)
    else:
        assert model.predict(X).tolist() == y


def test_large_features_in_many_dimensions_keep_the_rbf_kernel_exact(solved):
    X = np.random.default_rng(0).normal(size=(60, 12)) * 3e7
    # So far apart, K is the identity: every α is 1.
    assert solved(X, np.arange(60) % 2, 5, "rbf", gamma=0.05).objective == approx(30, rel=1e-12)
