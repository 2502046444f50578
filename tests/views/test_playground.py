from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import make_blobs

import svmviz
from svmviz.analysis.comparison import compare, verdict
from svmviz.data.builtin import Source
from svmviz.data.dataset import Dataset
from svmviz.plots.scene import TIED, Ring
from svmviz.svm.budget import Budget
from svmviz.ui.board.preview import warm_starts
from svmviz.views.frame import Stage
from svmviz.views.playground import playground
from svmviz.work.display import View
from svmviz.work.fit import Fitter, fit_dataset
from svmviz.work.settings import Settings
from svmviz.work.setup import Setup


def setup_of(X, y, **settings):
    data = Dataset.from_columns(X, y, ("a", "b"))
    return Setup(data, "", settings=Settings(**settings)).framed()


def frame_of(setup):
    window = setup.display.view.window(1.5)
    return playground(Stage(setup.board_data, setup.settings, setup.display, window, rival=compare))


def points_of(frame, name):
    (line,) = (line for line in frame.scene.lines if line.name == name)
    return line.points[~np.isnan(line.points[:, 0])]


def words(frame):
    return " ".join(getattr(each, "text", "") for each in [*frame.panel, *frame.notices])


def test_the_three_lines_of_a_textbook_example():
    frame = frame_of(Setup.opening(Source(name="li-hang-example")))
    for name, total in (("f = −1", 2), ("f = 0", 4), ("f = +1", 6)):
        assert points_of(frame, name).sum(axis=1) == approx(total)
    assert frame.scene.marks.rings.tolist() == [Ring.FREE, Ring.NONE, Ring.FREE]


@pytest.mark.parametrize("scaling", ["none", "standard"])
def test_each_slack_segment_ends_on_its_own_margin_line(scaling):
    setup = Setup.opening(Source(name="watermelon")).with_settings(scaling=scaling)
    fit = fit_dataset(setup.data, setup.settings)
    starts, ends = points_of(frame_of(setup), "slack ξ").reshape(-1, 2, 2).swapaxes(0, 1)
    rows = [setup.data.X.tolist().index(start) for start in starts.tolist()]
    assert fit.decisions(ends)[0] == approx(2 * setup.data.labels[rows] - 1)


def test_a_curved_boundary_is_where_f_is_zero():
    setup = Setup.opening(Source(name="moons"), kernel="rbf", gamma=2)
    f = fit_dataset(setup.data, setup.settings).decisions(points_of(frame_of(setup), "f = 0"))
    assert np.abs(f).max() < 0.005


@pytest.mark.parametrize("gamma", [1, 20, 1000, 1e5])
def test_a_narrow_gaussian_with_no_offset_still_parts_xor_along_the_axes(gamma):
    frame = frame_of(Setup.opening(Source(name="xor-corners"), kernel="rbf", gamma=gamma))
    for name in ("f = 0", "SVC"):
        line = points_of(frame, name)
        assert np.abs(line).min(axis=1).max() < 0.03
        assert np.abs(line).max(axis=0).min() > 1.3


@pytest.mark.parametrize("gamma", [8, 300])
def test_far_from_two_points_their_bisector_is_still_the_boundary(gamma):
    line = points_of(
        frame_of(setup_of([[1, 2], [3, 3]], [0, 1], kernel="rbf", gamma=gamma)), "f = 0"
    )
    assert (line - (2, 2.5)) @ (2, 1) == approx(0, abs=0.05)
    assert np.ptp(line[:, 1]) > 1


def test_rounding_errors_on_a_sigmoids_plateau_draw_no_lines():
    # tanh is odd, so the four corners cancel everywhere.
    corners = [[1, 1], [-1, -1], [1, -1], [-1, 1]]
    frame = frame_of(setup_of(corners, [0, 0, 1, 1], kernel="sigmoid", gamma=8))
    assert not frame.scene.lines
    # Here f = tanh(8x₁) / tanh 8, which is 1 at x₁ = 1 and within 1e-6 of it from there on.
    frame = frame_of(setup_of([[-1, 0], [1, 0]], [0, 1], kernel="sigmoid", gamma=8))
    assert points_of(frame, "f = +1")[:, 0] == approx(1, abs=0.01)


def test_a_sigmoid_that_is_level_at_the_points_still_shows_its_boundary_elsewhere():
    setup = setup_of([[3, 3], [4, 3], [1, 1]], [1, 1, 0], kernel="sigmoid", gamma=100, C=10)
    frame = frame_of(setup.with_display(view=View(left=-9, right=9, bottom=-9, top=9, unit=1)))
    assert len(points_of(frame, "f = 0"))
    assert "no boundary" not in words(frame)
    assert "the same at all the training points" in words(frame)


def test_another_optimal_b_is_not_blamed_on_svcs_precision():
    frame = frame_of(setup_of([[1, 0], [-1, 0], [2, 2], [-2, -2]], [0, 0, 1, 1], C=1))
    assert "They agree but for b" in words(frame)


def test_unequal_axes_are_explained_beside_the_points_and_not_over_them():
    X, y = make_blobs(40, centers=2, random_state=0)
    frame = frame_of(setup_of(X * (1, 900), y))
    assert "scaled apart" in words(frame)
    assert not frame.notices
    assert frame.controls[0][-1].edit.settings == {"scaling": "standard"}


def test_a_vertical_line_with_b_in_an_interval():
    frame = frame_of(setup_of([[0, 0], [1, 0]], [0, 1], C=0.5))
    assert points_of(frame, "f = 0")[:, 0] == approx(0.5)
    assert "any b from −1 to 0.5" in words(frame)


def test_w_zero_says_so():
    labels = ["positive"] * 4 + ["negative"]
    frame = frame_of(setup_of([[x, 0] for x in (-3, -1, 2, 4, 0)], labels, C=10))
    assert "no boundary: everything is classed positive" in words(frame)


def test_a_local_solution_says_why_it_has_no_primal():
    frame = frame_of(setup_of([[1, 0], [2, 0]], [0, 1], kernel="sigmoid", gamma=1))
    assert "eigenvalue −0.091" in words(frame) and "no primal" in words(frame)


def test_a_local_solution_does_not_depend_on_the_convex_fit_before_it():
    data, fitter = Setup.opening(Source(name="circles", size=200, noise=0.6)).data, Fitter()
    fitter(data, Settings(kernel="poly", degree=2, coef0=1), Budget())
    settings = Settings(kernel="poly", degree=5, coef0=-1)
    after, alone = fitter(data, settings, Budget()), fit_dataset(data, settings)
    assert np.array_equal(after.data_decisions, alone.data_decisions)


@pytest.mark.parametrize(("scaling", "offered"), [("none", True), ("standard", False)])
def test_map_coordinates_that_all_get_one_class_are_offered_scaling(scaling, offered):
    X, y = make_blobs(
        [60, 40], centers=[[48.85, 2.35], [48.86, 2.36]], cluster_std=0.003, random_state=0
    )
    frame = frame_of(setup_of(X, y, kernel="poly", scaling=scaling))
    assert [notice.button.label for notice in frame.notices] == ["Standardise"] * offered


def test_tied_votes_are_marked():
    scene = frame_of(setup_of(*make_blobs(random_state=27))).scene
    window, votes = scene.window, scene.shading.values
    row = (8.1 - window.bottom) / (window.top - window.bottom) * (votes.shape[0] - 1)
    column = (1.6 - window.left) / (window.right - window.left) * (votes.shape[1] - 1)
    assert votes[round(row), round(column)] == TIED + 0


@pytest.mark.parametrize("name", ["blobs", "iris"])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_svc_agrees_on_ordinary_data(name, kernel):
    setup = Setup.opening(Source(name=name), kernel=kernel, class_weight=(1, 2), scaling="unit")
    assert "They agree" in words(frame_of(setup))


def test_svc_stopping_early_is_reported(shared_file):
    fit = fit_dataset(svmviz.load(shared_file("Social_Network_Ads.csv")), Settings())
    assert verdict(fit, compare(fit)).startswith("SVC stopped early")


@pytest.mark.parametrize(("size", "heading"), [(200, "cvxpy dual"), (600, "live update")])
def test_a_preview_that_leaves_out_cvxpy_says_so(size, heading):
    setup, fitters = Setup.opening(Source(name="moons", size=size), kernel="rbf"), warm_starts()
    for C in (1, 1.2):
        setup, window = setup.with_settings(C=C), setup.display.view.window(1.5)
        stage = Stage(setup.board_data, setup.settings, setup.display, window, fitters=fitters)
        table = playground(stage).panel[1]
    solution, cold = (
        fit.model.pairs[0].solution
        for fit in (stage.fit(), fit_dataset(setup.data, setup.settings))
    )
    assert table.header[1] == heading
    assert (solution.iterations > 0) == ("cvxpy" in heading)
    assert solution.margins == approx(cold.margins, abs=1e-9)


def test_rounding_in_svc_is_not_called_another_kkt_point():
    setup = Setup.opening(Source(name="moons", size=600, noise=0.3), kernel="sigmoid", gamma=0.251)
    fit = fit_dataset(setup.data, setup.with_settings(C=1e6).settings)
    rounded = replace(compare(fit), relative_difference=0.1, relative_beside_b=0.1)
    assert "single precision" in verdict(fit, rounded)
    other = replace(rounded.pairs[0], alpha=rounded.pairs[0].alpha[::-1])
    assert "its own KKT point" in verdict(fit, replace(rounded, pairs=(other,)))
