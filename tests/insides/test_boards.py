import gc
import math
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.problems import random_problem
from svmviz.data.builtin import Source
from svmviz.data.dataset import Dataset
from svmviz.insides.boards import SOLVER_BOARDS
from svmviz.ui.board.wire import pack
from svmviz.views.frame import Chart, Text
from svmviz.work.setup import Setup
from tests.insides.cases import KNOWN, stage_of

END = {"smo-step": 1e9, "interior-step": 1e9}


def words(frame):
    return " ".join(each.text for each in frame.panel + frame.notices if hasattr(each, "text"))


def line(frame, name):
    points = next(each.points for each in frame.scene.lines if each.name == name)
    return points[np.isfinite(points[:, 0])]


def random_setup(seed):
    X, y, chosen = random_problem(seed)
    data = Dataset.from_columns(X, y, tuple(map(str, range(X.shape[1]))))
    hard = math.isinf(chosen["C"])
    chosen |= {"C": 1 if hard else chosen["C"], "class_weight": chosen["class_weight"] or "equal"}
    return (
        Setup.opening(Source(name="empty")).with_data(data, "").with_settings(hard=hard, **chosen)
    )


@pytest.mark.parametrize("board", SOLVER_BOARDS)
def test_the_last_boundary_is_the_books_line_in_the_users_units(board):
    setup = KNOWN["islr"][0].with_settings(scaling="standard")
    frame = SOLVER_BOARDS[board].draw(stage_of(setup, knobs=END))
    assert line(frame, "f = 0 now") @ (-2, 2) + 1 == pytest.approx(0, abs=0.02)


def test_smo_shows_the_pair_its_line_and_the_clipping():
    setup = KNOWN["li-hang"][0].with_settings(hard=False, C=0.1)
    frame = SOLVER_BOARDS["smo"].draw(stage_of(setup, knobs={"smo-step": 1}))
    assert line(frame, "chosen pair").tolist() == [[4, 3], [1, 1]]
    assert "α₁ − α₂ = 0" in words(frame)
    assert "clipped" in words(frame)
    box = next(block for block in frame.panel if isinstance(block, Chart)).scene
    # The peak is at 2/‖x₁ − x₂‖² = 2/13.
    shown = np.vstack([dots.points for dots in box.dots])
    assert shown == pytest.approx(np.array([[0, 0], [0.1, 0.1], [2 / 13, 2 / 13]]))


def test_smo_on_a_hard_margin_speaks_of_no_cap():
    frame = SOLVER_BOARDS["smo"].draw(stage_of(KNOWN["li-hang"][0], knobs={"smo-step": 1}))
    assert "peaks within the region α ≥ 0" in words(frame)


def test_a_capped_walk_says_so_and_claims_no_success():
    setup = KNOWN["watermelon"][0].with_settings(C=1e6)
    frame = SOLVER_BOARDS["smo"].draw(stage_of(setup, knobs=END))
    assert "Capped at 2,000 steps" in words(frame)
    assert not any(isinstance(block, Text) and block.style == "good" for block in frame.panel)


@pytest.mark.parametrize("board", SOLVER_BOARDS)
def test_many_classes_use_the_pair_in_focus(board):
    frame = SOLVER_BOARDS[board].draw(stage_of(Setup.opening(Source(name="iris")), focus=(1, 2)))
    assert frame.scene.faded == (0,)
    assert np.isnan(frame.facts.numbers["α"]).tolist() == [True] * 50 + [False] * 100


@pytest.mark.parametrize(
    ("board", "setup", "reason"),
    [
        ("smo", Setup.opening(Source(name="empty")), "no training points"),
        ("smo", Setup.opening(Source(name="xor"), hard=True), "not separable"),
        ("smo", Setup.opening(Source(name="moons"), kernel="sigmoid"), "not convex"),
        ("interior-point", Setup.opening(Source(name="moons"), kernel="sigmoid"), "no features"),
    ],
)
def test_what_cannot_be_shown_is_explained(board, setup, reason):
    assert reason in words(SOLVER_BOARDS[board].draw(stage_of(setup)))


@given(seed=st.integers(0, 10_000), step=st.floats(-5, 60) | st.just(1e100))
def test_any_problem_and_step_can_be_sent_to_the_board(seed, step):
    stage = stage_of(random_setup(seed), knobs=dict.fromkeys(END, step))
    for board in SOLVER_BOARDS.values():
        frame = board.draw(stage)
        slider = frame.controls[0][0]
        assert slider.low <= slider.value <= slider.high
        assert pack(frame)


@pytest.mark.parametrize("board", SOLVER_BOARDS)
def test_a_recorded_walk_does_not_outlive_its_points(board):
    stage = stage_of(KNOWN["petals-rbf"][0])
    SOLVER_BOARDS[board].draw(stage)
    problem = weakref.ref(stage.fit().model.pairs[0].solution.problem)
    del stage
    gc.collect()
    assert problem() is None
