"""Every step of every lesson gives a frame that can be sent, whatever it is given."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz.data.builtin import Source
from svmviz.lessons.catalogue import LESSONS
from svmviz.ui.board.wire import pack
from svmviz.views.frame import Chart, Slider, Table
from svmviz.work.setup import Setup
from tests.lessons.stages import draw, setup_of, stage_for, words

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SQUARE = np.array([(0, 0), (0, 1), (2, 0), (2, 1.5)])
AWKWARD = {
    "no points": setup_of([], []),
    "one class": setup_of(SQUARE, [1, 1, 1, 1]),
    "two points": setup_of([(0, 0), (1, 0)], [0, 1], C=0.5),
    "one place": setup_of([(1, 1)] * 4, [0, 1, 0, 1]),
    "all at the origin": setup_of([(0, 0)] * 2, [0, 1]),
    "w = 0": setup_of([(-3, 0), (-1, 0), (2, 0), (4, 0), (0, 0)], [1, 1, 1, 1, 0], C=10),
    "repeats": setup_of(np.tile(SQUARE, (3, 1)), [0, 0, 1, 1] * 3, hard=True),
    "a hair apart": setup_of([(0, 0), (2, 0), (1, 1e-9), (1, 1)], [0, 0, 1, 1], hard=True),
    "three classes": Setup.opening(Source(name="three-blobs"), class_weight="balanced"),
    "later classes": setup_of(SQUARE, [1, 1, 2, 2], scaling="standard", kernel="sigmoid"),
    "far away": setup_of(SQUARE + 1e9, [0, 0, 1, 1]),
    "lopsided": setup_of(np.vstack([SQUARE, SQUARE + 0.1]) * (1, 1e6), [0, 0, 1, 1] * 2),
    "huge": setup_of(SQUARE * 1e19, [0, 0, 1, 1], kernel="poly", degree=10, gamma=1e15),
    "tiny": setup_of(SQUARE * 1e-19, [0, 0, 1, 1], C=1e-15),
    "too huge": setup_of(SQUARE * 1e99, [0, 0, 1, 1]),
    "too tiny": setup_of(SQUARE * 1e-200, [0, 0, 1, 1]),
    "thousands": Setup.opening(Source(name="moons", size=3000)),
}
KNOBS = ("k", "turn", "tilt", "lift", "map", "runs", "prices", "slide", "shift", "x.x", "z.y",
         "one end.x", "one end.y", "other end.x", "other end.y", "input.x")  # fmt: skip


def check_every_step(setup, **knobs):
    for lesson in list(LESSONS.values())[:-1]:
        for step in range(len(lesson.steps)):
            frame = lesson.draw(stage_for(setup, step=step, **knobs))
            assert pack(frame)
            assert frame.panel[0].text == lesson.question
            assert len(frame.panel) > 2 or frame.notices
            cells = [block.rows for block in frame.panel if isinstance(block, Table)]
            assert "nan" not in words(frame) + str(cells)
            for slider in (each for row in frame.controls for each in row):
                if isinstance(slider, Slider) and slider.group == "knobs":
                    assert slider.low <= slider.value <= slider.high
            for window in (b.scene.window for b in frame.panel if isinstance(b, Chart)):
                assert window.left < window.right and window.bottom < window.top


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_points(name):
    check_every_step(AWKWARD[name])


@pytest.mark.parametrize("extreme", [-1e110, 0, 1e110])
def test_extreme_knobs(extreme):
    check_every_step(LESSONS["which-line"].opening(), **dict.fromkeys(KNOBS, extreme))


@settings(max_examples=20)
@given(
    st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2), st.integers(0, 1)), max_size=8),
    st.sampled_from([1e-4, 1, 1e4]),
    st.sampled_from([1e-3, 1, 1e6]),
    st.booleans(),
    st.dictionaries(st.sampled_from(KNOBS), st.floats(-3, 3)),
)
def test_points_on_a_grid(points, scale, C, hard, knobs):
    rows = np.array(points).reshape(-1, 3)
    check_every_step(setup_of(scale * rows[:, :2], rows[:, 2], C=C, hard=hard), **knobs)


@pytest.mark.parametrize("name", LESSONS)
def test_every_step_opens_solved(name):
    for step in LESSONS[name].steps:
        assert not draw(name, step.title).notices


def test_a_chart_of_huge_values_counts_in_a_power_of_ten():
    setup = LESSONS["soft-margin"].opening().with_settings(C=2e6)
    panel = draw("soft-margin", "Three cases of α", setup).panel
    [chart] = [block for block in panel if isinstance(block, Chart)]
    assert (chart.x_label, chart.y_label) == ("y·f", "α (× 10⁶)")
    assert chart.scene.lines[0].points[:, 1].tolist() == [2, 2, 0, 0]


def test_a_third_class_is_left_out_and_the_panel_says_so():
    setup = setup_of([(0, 0), (2, 0), (1, 0)], [0, 1, 2])
    text = words(draw("smallest-norm", "Width 2/‖w‖", setup))
    assert "width = 2 / 1 = 2" in text
    assert "first two classes" in text


def test_overlapping_points_get_a_remedy_that_separates_them():
    setup = Setup.opening(Source(name="moons"))
    [notice] = draw("which-line", "The best", setup).notices
    mended = notice.button.edit.apply(setup)
    assert "not separable" in notice.text
    assert len(mended.data) > 0.7 * len(setup.data)
    assert not draw("which-line", "The best", mended).notices
