from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.messages import header_of, request
from svmviz.data.builtin import Source
from svmviz.data.dataset import Dataset
from svmviz.ui.board.preview import preview, warm_starts
from svmviz.ui.board.wire import unpack
from svmviz.views.boards import BOARDS
from svmviz.work.settings import Settings
from svmviz.work.setup import Setup
from tests.mutations import mutated

BLOBS = Setup.opening(Source(name="blobs", size=12), kernel="rbf")


def reply(message):
    return unpack(preview(message, warm_starts()))


def test_a_preview_holds_the_solution():
    setup = Setup.opening(Source(name="li-hang-example"))
    scene = reply(request(header_of(setup), setup.data))["frame"]["scene"]
    assert scene["marks"]["rings"].tolist() == [1, 0, 1]
    assert np.nanmean(scene["lines"][0]["points"].sum(axis=1)) == pytest.approx(4)


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e200])
def test_wild_coordinates_are_refused(value):
    data = replace(BLOBS.data, X=np.full_like(BLOBS.data.X, value))
    assert "not a finite number" in reply(request(header_of(BLOBS), data))["refused"]


@given(st.binary(max_size=200))
def test_noise_is_refused(message):
    assert 0 < len(reply(message)["refused"]) < 300


@settings(max_examples=200)
@given(mutated(header_of(BLOBS)))
def test_a_changed_header_is_answered_or_refused(header):
    assert set(reply(request(header, BLOBS.data))) in ({"frame"}, {"refused"})


@settings(max_examples=250)
@given(
    st.sampled_from(sorted(BOARDS)),
    st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.integers(0, 2)), max_size=9),
    st.sampled_from([1, 1e-90, 1e-6, 1e6, 1e90]),
    st.builds(
        Settings,
        hard=st.booleans(),
        C=st.sampled_from([1e-15, 1, 1e15]),
        kernel=st.sampled_from(["linear", "poly", "rbf", "sigmoid"]),
        gamma=st.sampled_from(["scale", 1e-15, 1e15]),
        coef0=st.sampled_from([-1, 0, 1]),
        scaling=st.sampled_from(["none", "standard"]),
    ),
)
def test_every_board_draws_any_points(board, rows, scale, chosen):
    table = np.array(rows, float).reshape(-1, 3)
    data = Dataset.from_columns(table[:, :2] * scale, table[:, 2], ("a", "b"))
    setup = Setup(replace(data, classes=("A", "B", "C")), "", settings=chosen).framed()
    frame = reply(request(header_of(setup, board), setup.data))["frame"]
    assert frame["panel"] or frame["notices"]
