import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.spatial.distance import cdist

from svmviz.svm.band import Band
from svmviz.svm.fast_sums import fast_sum
from svmviz.svm.grids import gaussian_grid, sigmoid_grid
from svmviz.svm.kernel_rows import KernelRows
from svmviz.svm.kernels import Kernel
from svmviz.svm.sums import is_narrow, kernel_sum

random = np.random.default_rng(0)
POINTS = random.uniform(-2, 2, (4000, 2))
BETA = random.normal(size=1500)


def gaussians(points, gamma):
    return np.exp(-gamma * cdist(points, points[:1500], "sqeuclidean")) @ BETA


@pytest.mark.parametrize("gamma", [1e-3, 0.5, 20, 2000])
@pytest.mark.parametrize("height", [1, 1e-9, 0])
def test_the_gaussian_sum_is_exact_even_on_a_line_far_from_the_origin(gamma, height):
    points = POINTS * (1, height) + 1e3
    fast = fast_sum(Kernel("rbf", gamma), points, points, 1500)
    assert fast(np.arange(1500), BETA) == approx(gaussians(points, gamma), abs=2e-12)


def test_a_lattice_sum_reaches_other_points_and_can_be_read_half_way():
    fast = fast_sum(Kernel("rbf", 50), 1.5 * POINTS, POINTS[:1500], 1500)
    terms = np.exp(-50 * cdist(1.5 * POINTS, POINTS[:1500], "sqeuclidean")) * BETA
    total, some = fast.total(), np.array([3999, 7, 8, 7])
    for end in (700, 1500):
        rows = np.arange(end - 1, -1 if end == 700 else 699, -1)
        total.add(rows, BETA[rows])
        assert total.at(some) == approx(terms[some, :end].sum(axis=1), abs=1e-13)
    assert total.at(None) == approx(terms.sum(axis=1), abs=1e-13)


@pytest.mark.parametrize("gamma", [0.5, 2000])
def test_one_feature_has_a_fast_sum_too(gamma):
    line = POINTS[:, :1]
    fast = fast_sum(Kernel("rbf", gamma), line, line, 1500)
    assert fast(np.arange(1500), BETA) == approx(gaussians(line, gamma), abs=2e-12)


def test_there_is_no_lattice_for_points_that_lie_too_far_apart():
    points = np.vstack([POINTS, [[1e6, 1e6]]])
    assert fast_sum(Kernel("rbf", 50), points, points, 1500) is None


@given(st.integers(1, 300), st.integers(1, 3), st.floats(0, 4), st.integers(0, 10**6))
def test_a_band_multiplies_and_solves_as_the_whole_matrix_does(count, features, log_gamma, seed):
    random, gamma = np.random.default_rng(seed), 10**log_gamma
    points, vector = random.normal(size=(count, features)).round(2), random.normal(size=count)
    matrix, band = np.exp(-gamma * cdist(points, points, "sqeuclidean")), Band(gamma, points)
    assert band.times(vector) == approx(matrix @ vector, abs=1e-12)
    factor = band.cholesky(0.1)
    solved = np.linalg.solve(matrix + 0.1 * np.eye(count), vector)
    assert factor.backward(factor.forward(vector)) == approx(solved, abs=1e-10)


@pytest.mark.parametrize(("gamma", "coef0"), [(1e-4, 0), (0.1, 1), (0.4, 0), (0.4, -2), (0.9, 0)])
@pytest.mark.parametrize("stretch", [(1, 1), (1, 0), (0, 0)])
def test_the_sigmoid_sum_is_exact(gamma, coef0, stretch):
    points = POINTS * stretch + (0.3, 0)
    kernel = Kernel("sigmoid", gamma, coef0=coef0)
    direct = np.tanh(gamma * points @ points[:1500].T + coef0) @ BETA
    for vectors in (points, points[:1500]):
        fast = fast_sum(kernel, points, vectors, 1500)
        assert fast(np.arange(1500), BETA) == approx(direct, abs=2e-12)


@pytest.mark.parametrize("degree", [0, 1, 2, 5])
@pytest.mark.parametrize("dimensions", [1, 2, 4])
def test_a_polynomial_with_negative_coef0_is_summed_exactly(degree, dimensions):
    points = POINTS.reshape(-1, dimensions)[:2000]
    direct = (0.3 * points @ points[:1500].T - 1.5) ** degree @ BETA
    for vectors in (points, points[:1500]):
        fast = fast_sum(Kernel("poly", 0.3, degree, -1.5), points, vectors, 1500)
        assert fast(np.arange(1500), BETA) == approx(direct, abs=1e-13 * np.abs(direct).max())


def test_monomials_that_would_cancel_are_not_used():
    points = POINTS / 100 + (3, 4)
    assert fast_sum(Kernel("poly", 1 / 25, 5, -1), points, points, 1500) is None


@pytest.mark.parametrize("gamma", [1e-6, 0.5, 50, 1e4])
@pytest.mark.parametrize("count", [0, 1500])
def test_a_grid_of_sigmoids_is_exact_however_steep(gamma, count):
    xs, ys = np.linspace(-1, 3, 40), np.linspace(-3, 0.5, 30)
    nodes, kernel = np.stack(np.meshgrid(xs, ys), axis=-1), Kernel("sigmoid", gamma, coef0=-0.5)
    direct = np.tanh(gamma * nodes @ POINTS[:count].T - 0.5) @ BETA[:count]
    assert sigmoid_grid(kernel, POINTS[:count], BETA[:count], xs, ys) == approx(direct, abs=1e-10)


@pytest.mark.parametrize("gamma", [30, 1e4])
def test_a_narrow_kernel_leaves_out_nothing_that_counts(gamma):
    kernel = Kernel("rbf", gamma)
    assert is_narrow(kernel, POINTS[:1500])
    summed = kernel_sum(kernel, POINTS[:1500], BETA, POINTS)
    assert summed == approx(gaussians(POINTS, gamma), abs=1e-13)


@pytest.mark.parametrize("gamma", [0, 0.5, 30, 1e4])
@pytest.mark.parametrize("count", [0, 1500])
def test_a_grid_of_gaussians_leaves_out_nothing_that_counts(gamma, count):
    xs, ys = np.linspace(-1, 3, 40), np.linspace(-4, 0.5, 30)
    nodes = np.stack(np.meshgrid(xs, ys), axis=-1)[:, :, None]
    direct = np.exp(-gamma * np.square(nodes - POINTS[:count]).sum(axis=-1)) @ BETA[:count]
    assert gaussian_grid(gamma, POINTS[:count], BETA[:count], xs, ys) == approx(direct, abs=1e-12)


@pytest.mark.parametrize("degree", range(9))
def test_the_polynomial_kernel_keeps_the_sign_of_odd_powers(degree):
    A, B = POINTS[:20], POINTS[20:50]
    assert Kernel("poly", 0.7, degree, -1)(A, B) == approx((0.7 * A @ B.T - 1) ** degree)


def test_stored_rows_follow_moved_points_but_not_a_new_kernel():
    kernel, points = Kernel("rbf", 3), POINTS[:100].copy()
    rows, beta = KernelRows(kernel, POINTS[:100]), np.where(np.arange(100) < 60, BETA[:100], 0)
    rows.stored_part(beta)
    points[[5, 80]] += 0.2
    assert not rows.follow(Kernel("rbf", 3.1), points)
    assert rows.follow(kernel, points)
    K, some = np.exp(-3 * cdist(points, points, "sqeuclidean")), np.array([80, 5, 6, 7])
    assert rows.stored_part(beta)[0] == approx(K @ beta, abs=1e-13)
    assert rows.square(some) == approx(K[np.ix_(some, some)], abs=1e-15)
