import cvxpy as cp
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from svmviz.analysis.uniqueness import (
    alpha_segment,
    facing_edges,
    objective_by_offset,
    separating_turns,
)
from svmviz.data.textbook import EXAMPLES
from svmviz.svm.kernels import Kernel
from svmviz.svm.problem import Problem
from svmviz.svm.solve import solve


def solved(X, y, C=np.inf):
    return solve(Problem(np.array(X, float), np.array(y, float), np.full(len(y), C), Kernel()))


def book(name):
    data = EXAMPLES[name].dataset()
    return data.X, 2.0 * data.labels - 1


def test_two_points_leave_a_band_of_their_distance_times_the_cosine():
    X, y, angles = np.array([(0.0, 0), (3, 0)]), np.array([-1, 1]), np.linspace(-1.5, 1.5, 7)
    below, above = facing_edges(X, y, angles)
    assert above - below == pytest.approx(3 * np.cos(angles))
    assert separating_turns(X, y, 0) == pytest.approx([-np.pi / 2, np.pi / 2])


@pytest.mark.parametrize("seed", range(8))
def test_the_width_has_one_peak_and_it_is_the_solvers(seed):
    y = np.tile([-1.0, 1.0], 10)
    X = np.random.default_rng(seed).uniform(-1, 1, (20, 2)) + np.outer(y, (1.1, 0.4))
    solution = solved(X, y)
    turns = np.linspace(-np.pi, np.pi, 2001)
    below, above = facing_edges(X, y, np.arctan2(*solution.w[::-1]) + turns)
    widths = np.maximum(above - below, 0)
    assert widths[1000] == pytest.approx(solution.width)
    assert (np.diff(widths[:1001]) >= 0).all() and (np.diff(widths[1000:]) <= 0).all()
    assert widths[[999, 1001]].max() < widths[1000]


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e3, 0), (1e-3, 0), (1, 1e6)])
def test_islr_has_the_known_segment_of_alphas(scale, shift):
    X, y = book("islr")
    segment = alpha_segment(solved(scale * X + shift, y))
    assert segment.whole
    for share, t in ((0, 1), (0.5, 2.5), (1, 4)):
        expected = [0, t, 4 - t, 0, t - 1, 5 - t, 0]
        assert segment.at(share) * scale**2 == pytest.approx(expected, abs=1e-6)


def test_a_point_on_the_margin_need_not_make_alpha_vary():
    assert alpha_segment(solved(*book("li-hang-exercise"))) is None
    assert alpha_segment(solved([(0, 0), (2, 0), (2, 1), (2, 2)], [-1, 1, 1, 1])) is None


@given(
    st.lists(
        st.tuples(st.integers(0, 2), st.integers(0, 2), st.booleans()), min_size=3, max_size=7
    ),
    st.sampled_from([0.25, 1.0, 8.0]),
)
def test_alpha_varies_exactly_when_a_programme_over_all_points_says_so(points, C):
    X, y = np.array(points, float)[:, :2], 2.0 * np.array(points)[:, 2] - 1
    assume(len(set(y)) == 2)
    solution = solved(X, y, C)
    total = solution.objective + solution.w_norm_squared / 2
    alpha, cost = cp.Variable(len(y), bounds=[0, C]), np.sqrt([2, 3, 5, 7, 11, 13, 17])[: len(y)]
    optimal = [(X.T * y) @ alpha == solution.w, y @ alpha == 0, cp.sum(alpha) == total]
    least, most = (
        cp.Problem(goal(cost @ alpha), optimal).solve(cp.SCIPY)
        for goal in (cp.Minimize, cp.Maximize)
    )
    segment = alpha_segment(solution)
    assert (segment is not None) == (most - least > 1e-6)
    for end in (segment.start, segment.end) if segment else ():
        assert end.min() >= 0 and end.max() <= C
        assert [*(end * y @ X), end @ y, end.sum()] == pytest.approx([*solution.w, 0, total])


@pytest.mark.parametrize(
    ("points", "C", "low", "high", "objective"),
    [
        (book("watermelon"), 1.0, -1.215911, -1.141893, 15.5274495),
        (([(0, 0), (1, 0)], [-1, 1]), 0.5, -1, 0.5, 0.875),
    ],
)
def test_the_objective_is_level_on_the_known_interval_of_b(points, C, low, high, objective):
    solution = solved(*points, C)
    inside = objective_by_offset(solution, np.linspace(low, high, 5) - solution.b)
    outside = objective_by_offset(solution, np.array([low - 1e-3, high + 1e-3]) - solution.b)
    assert inside == pytest.approx(objective, abs=1e-7)
    assert (outside > objective + 1e-4).all()
