import numpy as np
import pytest

from svmviz.plots.space import Space, plane_in_box, projected
from svmviz.work.display import View

LOW, HIGH = np.zeros(3), np.ones(3)
WINDOW = View(left=10, right=16, bottom=-2, top=2)


def seen(points, turn, tilt):
    nothing = np.empty((0, 3))
    labels, sheet = np.zeros(len(points), np.intp), np.zeros((2, 2, 3))
    space = Space(LOW, HIGH, ("a", "b", "c"), np.array(points), labels, sheet, nothing, nothing)
    return projected(space, WINDOW, turn, tilt).dots[0].points


def test_the_plane_through_a_cubes_middle_is_a_regular_hexagon():
    outline = plane_in_box(np.ones(3), -1.5, LOW, HIGH)
    assert outline.sum(axis=1) == pytest.approx(1.5)
    assert np.linalg.norm(np.diff(outline, axis=0), axis=1) == pytest.approx([0.5**0.5] * 6)


def test_a_plane_that_misses_the_box_has_no_outline():
    assert not len(plane_in_box(np.ones(3), 1, LOW, HIGH))
    assert not len(plane_in_box(np.zeros(3), 1, LOW, HIGH))


def test_from_above_height_vanishes_and_from_the_side_depth_does():
    points = [(0.0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    above, side = (seen(points, 0, tilt) - seen(points, 0, tilt)[0] for tilt in (90, 0))
    assert np.sign(above.round(9)).tolist() == [[0, 0], [1, 0], [0, 1], [0, 0]]
    assert np.sign(side.round(9)).tolist() == [[0, 0], [1, 0], [0, 0], [0, 1]]
    assert above[1, 0] == pytest.approx(above[2, 1])


@pytest.mark.parametrize("tilt", range(0, 91, 15))
def test_the_box_stays_in_the_window(tilt):
    corners = np.indices((2, 2, 2)).reshape(3, -1).T
    places = np.vstack([seen(corners, turn, tilt) for turn in range(-180, 180, 15)])
    assert ((places > (10, -2)) & (places < (16, 2))).all()
