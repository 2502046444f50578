"""What each lesson says, against answers by hand, from books and from scikit-learn."""

import numpy as np
import pytest
from sklearn.metrics import hinge_loss, log_loss
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from svmviz.data.builtin import Source
from svmviz.data.files import load
from svmviz.lessons.catalogue import LESSONS
from svmviz.lessons.gram import gram_matrices
from svmviz.lessons.lifting import LIFTS, lifted_space, surface_space
from svmviz.lessons.soft_margin import trade_by_cost
from svmviz.plots.scene import Ring
from svmviz.work.edits import Move
from svmviz.work.setup import Setup
from tests.lessons.stages import (
    button,
    chart_of,
    draw,
    line,
    setup_of,
    stage_for,
    table,
    value,
    words,
)


def book(name, **settings):
    return Setup.opening(Source(name=name), **settings)


def svc(setup, **options):
    return SVC(**{"kernel": "linear", "tol": 1e-9} | options).fit(setup.data.X, setup.data.labels)


def grips(x1, y1, x2, y2):
    return {"one end.x": x1, "one end.y": y1, "other end.x": x2, "other end.y": y2}


# The best line is x₁ + x₂ = 4, with w = (½, ½), b = −2 and a band 2√2 wide.
LI_HANG = book("li-hang-example")


@pytest.mark.parametrize("ends", [(2, 0, 2, 5), (2, 5, 2, 0)])
def test_the_neuron_gives_the_sign_whichever_way_the_grips_lie(ends):
    frame = draw("which-line", "A neuron", LI_HANG, **grips(*ends), **{"input.x": 0.5})
    assert "sign(−1.5) = −1" in words(frame)
    assert "classed negative" in words(frame)


@pytest.mark.parametrize(
    ("ends", "verdict"),
    [((2, 0, 2, 5), "70.7%"), ((4, 0, 0, 4), "100%"), ((3.5, 0, 3.5, 1), "1 point wrong")],
)
def test_a_line_is_scored_against_the_best(ends, verdict):
    assert verdict in words(draw("which-line", "Your line", LI_HANG, **grips(*ends)))


def test_perceptron_margins_differ_and_fall_short_of_svcs():
    setup = LESSONS["which-line"].opening()
    widths = chart_of(draw("which-line", "Many lines", runs=40)).dots[0].points[:, 1]
    best = 2 / np.linalg.norm(svc(setup, C=1e6).coef_)
    assert len(widths) == 40
    assert 0 < widths.min() < best / 4 < widths.max() < best


def test_k_changes_rho_and_neither_the_picture_nor_the_width():
    plain, scaled = (draw("two-margins", "Multiply", LI_HANG, k=k) for k in (1, 7))
    assert "= 2 / 0.707 = 2.83" in words(plain)
    assert "= 14 / 4.95 = 2.83" in words(scaled)
    for first, second in zip(plain.scene.lines[1:], scaled.scene.lines[1:], strict=True):
        np.testing.assert_allclose(first.points, second.points)


@pytest.mark.parametrize("k", [0.2, 4])
def test_dividing_by_half_of_rho_gives_the_books_line(k):
    frame = draw("smallest-norm", "Divide by ρ/2", LI_HANG, k=k)
    assert [value(cell) for cell in table(frame)["ρ/2"]] == [k, 1]
    assert "\n".join(f"0.5x₁ + 0.5x₂ − 2 = {side}" for side in ("−1", "0", "+1")) in words(frame)


def test_turning_the_band_lengthens_w():
    # Upright, the band runs from x₁ = 1 to x₁ = 3, so w = (1, 0).
    rows = table(draw("smallest-norm", "min ½‖w‖²", LI_HANG, turn=-45))
    assert rows == {"2/‖w‖": ["2", "2.828"], "½‖w‖²": ["0.5", "0.25"]}


def test_the_dual_peaks_at_the_primal_minimum():
    frame = draw("support-vectors", "The dual", book("li-hang-exercise"), prices=0.5)
    duals = line(chart_of(frame), "dual")[:, 1]
    assert "= 2.5 − 0.625 = 1.875" in words(frame)
    assert 2.49 < duals.max() <= 2.5


def test_w_and_b_come_back_from_alpha():
    frame = draw("support-vectors", "w and b from α", book("li-hang-exercise"))
    assert "Σ αy = 0\nw = Σ αyx = (−1, 2)\nb = y − w·x = −2" in words(frame)
    assert [cells[0] for cells in table(frame).values()] == ["0.5", "2", "−2.5"]
    soft = words(draw("support-vectors", "w and b from α", book("watermelon")))
    assert "(0.2196, 8.867)\nb = y − w·x = −1.953" in soft


def test_b_is_not_given_a_range_when_it_has_none():
    setup = setup_of([(0, 0), (1, 0)], [0, 1], C=2)
    assert "only one b" in words(draw("support-vectors", "w and b from α", setup))
    wider = setup.with_settings(C=0.5)
    assert "between −1 and 0.5" in words(draw("support-vectors", "w and b from α", wider))


def test_the_opening_has_a_point_on_the_margin_with_alpha_zero():
    frame = draw("support-vectors", "α·(y·f − 1) = 0")
    rows = table(frame)
    assert len(rows) == 8
    assert rows["5"] == ["0", "0", "0"]
    assert (rows["0"], rows["1"]) == (["0.25", "0", "0"], ["0", "1", "0"])
    assert "Row 5 is on the margin with α = 0" in words(frame)


@pytest.mark.parametrize("setup", [LESSONS["support-vectors"].opening(), book("watermelon")])
def test_deleting_the_points_with_alpha_zero_moves_nothing(setup):
    before = draw("support-vectors", "Delete the rest", setup)
    fewer = button(before).edit.apply(setup)
    after = draw("support-vectors", "Delete the rest", fewer)
    assert len(fewer.data) == len(svc(setup, C=100).support_)
    assert line(after.scene, "f = 0") == pytest.approx(line(before.scene, "f = 0"))


def test_deleting_is_not_said_to_be_harmless_when_b_has_a_range():
    setup = setup_of([(0, 0), (1, 0), (3, 0)], [0, 1, 1], C=0.5)
    frame = draw("support-vectors", "Delete the rest", setup)
    assert table(frame)["b"] == ["0", "−0.25"]
    assert "move the midpoint" in words(frame)


def test_the_plotted_width_peaks_once_at_the_books_answer():
    turns, widths = chart_of(draw("uniqueness", "Turn the band")).lines[0].points.T
    assert widths.max() == pytest.approx(2 / 8**0.5)
    assert turns[widths > widths.max() - 1e-6].tolist() == [0]


def test_the_range_of_b_is_that_of_the_data_at_hand():
    level = chart_of(draw("uniqueness", "b can slide", book("watermelon", C=1))).lines[1].points
    assert level[:, 0] == pytest.approx([-1.215911, -1.141893])
    assert "Only b = −1.953" in words(draw("uniqueness", "b can slide", book("watermelon")))
    assert "minimum + 0\n" in words(draw("uniqueness", "b can slide", slide=0.3))
    assert "minimum + 0.01\n" in words(draw("uniqueness", "b can slide", slide=2 / 3))


def test_the_range_of_b_for_the_esl_mixture(shared_file):
    data = load(shared_file("esl_mixture.txt"))
    setup = setup_of(data.X, data.labels, C=0.01)
    level = chart_of(draw("uniqueness", "b can slide", setup)).lines[1].points
    assert level[:, 0] == pytest.approx([-0.2750248, -0.2741892], abs=1e-7)


@pytest.mark.parametrize("t", [1, 2, 4])
def test_alpha_shifts_as_in_islr_while_w_stays(t):
    frame = draw("uniqueness", "α can shift", shift=(t - 1) / 3)
    alphas = {row: value(cells[0]) for row, cells in table(frame).items()}
    assert alphas == {"1": t, "2": 4 - t, "4": t - 1, "5": 5 - t}
    assert "Σ αyx = (−2, 2)" in words(frame)


def test_shifting_alpha_leaves_a_point_at_the_cap_ringed_as_bound():
    X = [(0, 1), (1, 1), (0, -1), (1, -1), (0.5, -0.5), (0.5, 0.5)]
    setup = setup_of(X, [1, 1, 0, 0, 1, 0], C=2.9)
    for shift in np.linspace(0, 1, 21):
        frame = draw("uniqueness", "α can shift", setup, shift=shift)
        assert "Every α on this slider" in words(frame)
        assert frame.scene.marks.rings[4:].tolist() == [Ring.BOUND] * 2


def test_an_outlier_breaks_the_hard_margin_and_slack_mends_it():
    setup = Move(rows=[18], to=(-2, 0)).apply(LESSONS["soft-margin"].opening())
    [notice] = draw("soft-margin", "An outlier", setup).notices
    mended = LESSONS["soft-margin"].draw(stage_for(notice.button.edit.apply(setup)))
    assert not mended.notices
    assert table(mended)["ξ ≥ 1"][1] == "1"


def test_a_larger_cost_buys_less_slack_with_a_longer_w():
    setup = LESSONS["soft-margin"].opening()
    costs, norms, slacks = trade_by_cost(stage_for(setup)).T
    assert (np.diff(norms) > -1e-9).all() and (np.diff(slacks) < 1e-9).all()
    assert norms == pytest.approx([(svc(setup, C=C).coef_ ** 2).sum() / 2 for C in costs], 1e-3)
    chart = chart_of(draw("soft-margin", "What C trades"))
    assert line(chart, "sum")[:, 1].min() >= chart.dots[0].points[0, 1]


def test_the_three_cases_and_the_losses_match_scikit_learn():
    setup = LESSONS["soft-margin"].opening()
    model, labels = svc(setup, C=0.3), setup.data.labels
    alpha, f = np.abs(model.dual_coef_[0]), model.decision_function(setup.data.X)
    counts = [int(cells[-1]) for cells in table(draw("soft-margin", "Three cases of α")).values()]
    assert counts == [len(f) - len(alpha), (alpha < 0.3).sum(), (alpha == 0.3).sum()]
    assert min(counts) > 0
    bits = log_loss(labels, 1 / (1 + np.exp(-f)), normalize=False) / np.log(2)
    expected = [((f > 0) != labels).sum(), hinge_loss(labels, f) * len(f), bits]
    totals = table(draw("soft-margin", "Hinge loss"))["Total"]
    assert [value(cell) for cell in totals] == pytest.approx(expected, rel=5e-3)


@pytest.mark.parametrize(
    ("name", "lift", "separates"),
    [("kernel-trick", 0, True), ("kernel-trick", 1, False), ("kernel-trick", 2, True),
     ("kernel-trick-xor", 0, False), ("kernel-trick-xor", 1, True), ("kernel-trick-xor", 2, True)],
)  # fmt: skip
def test_the_right_lift_lets_a_plane_separate(name, lift, separates):
    space = lifted_space(stage_for(LESSONS[name].opening(), map=lift), 1)
    corner, *others = space.plane[:3]
    normal = np.cross(*(others - corner))
    normal /= np.linalg.norm(normal)
    sides = np.sign((space.points - corner) @ normal) * (2 * space.labels - 1)
    assert (len(set(sides)) == 1) == separates
    assert np.nanmax(np.abs((space.cut - corner) @ normal)) < 0.01
    assert ("A plane separates" in words(draw(name, "Lift", map=lift))) == separates


def test_the_cut_brought_down_is_the_quadratic_kernels_boundary():
    setup = LESSONS["kernel-trick"].opening()
    cut = line(draw("kernel-trick", "Back down", map=2).scene, "the cut: f = 0")
    model = svc(setup, kernel="poly", degree=2, gamma=1, C=1e6)
    assert len(cut) > 50
    assert np.abs(model.decision_function(cut)).max() < 0.01


@pytest.mark.parametrize(("lift", "answer"), [(0, "51"), (1, "−5"), (2, "1")])
def test_the_kernel_is_the_dot_product_of_the_lifts(lift, answer):
    points = {"x.x": 1, "x.y": 2, "z.x": 3, "z.y": -1}
    text = words(draw("kernel-trick", "K = φ·φ", map=lift, **points))
    assert f"φ(x)·φ(z) = {answer}\n" in text
    assert text.endswith(f"= {answer}")
    for x, z in np.random.default_rng(0).standard_normal((20, 2, 2)):
        assert LIFTS[lift].kernel(x, z) == pytest.approx(LIFTS[lift](x) @ LIFTS[lift](z))


def test_eigenvalues_match_scikit_learns_kernels():
    setup = LESSONS["kernel-trick"].opening().with_settings(gamma=0.5)
    matrices = gram_matrices(stage_for(setup))
    for name, gram in matrices.items():
        options = {"gamma": 0.5, "degree": 2, "coef0": 1, "filter_params": True}
        expected = np.linalg.eigvalsh(pairwise_kernels(setup.data.X, metric=name, **options))
        assert gram.eigenvalues == pytest.approx(expected[::-1], abs=1e-9)
        assert (gram.eigenvalues[-1] < 0) == (name == "sigmoid")
    assert [np.count_nonzero(matrices[name].eigenvalues) for name in ("linear", "poly")] == [2, 6]


@pytest.mark.parametrize("step", ["Gram matrix", "Surface"])
def test_only_a_sigmoid_solution_is_called_local(step):
    setup = LESSONS["kernel-trick"].opening()
    assert "local" not in words(draw("kernel-trick", step, setup))
    assert "local" in words(draw("kernel-trick", step, setup.with_settings(kernel="sigmoid")))


def test_the_surface_is_svcs_decision_function():
    setup = LESSONS["kernel-trick-xor"].opening()
    sheet = surface_space(stage_for(setup)).sheet.reshape(-1, 3)
    expected = svc(setup, kernel="rbf", C=10).decision_function(sheet[:, :2])
    assert sheet[:, 2] == pytest.approx(expected, abs=1e-3)
