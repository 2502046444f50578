import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from svmviz.data.builtin import Source
from svmviz.work.display import View
from svmviz.work.edits import Add, Adjust, Clear, Erase, Move, Relabel
from svmviz.work.history import History
from svmviz.work.setup import Setup
from svmviz.work.table import typed

IRIS = Setup.opening(Source(name="iris"))
rows = st.lists(st.integers(0, 99), min_size=1, max_size=3)
points = st.tuples(st.floats(-9, 9), st.floats(-9, 9))
edits = st.one_of(
    st.builds(Add, points=st.lists(points, min_size=1, max_size=3), label=st.integers(0, 9)),
    st.builds(Move, rows=rows, to=points),
    st.builds(Erase, rows=rows),
    st.builds(Relabel, rows=rows, label=st.integers(0, 9)),
)


def test_an_added_point_takes_its_class_mean_in_hidden_features():
    data = Add(points=[(1, 2)], label=0).apply(IRIS).data
    assert data.X[-1] == approx([5.006, 3.428, 1, 2])


def test_a_move_keeps_hidden_features_and_forgets_the_source():
    moved = Move(rows=[0], to=(9, 8)).apply(IRIS)
    assert (moved.data.X[0].tolist(), moved.source) == ([5.1, 3.5, 9, 8], None)
    assert IRIS.data.X[0].tolist() == [5.1, 3.5, 1.4, 0.2]


@given(st.lists(edits, max_size=8))
def test_undo_and_redo_retrace_any_edits(made):
    history, states = History(IRIS), [IRIS.data]
    for edit in made:
        history.change(edit.apply(history.setup))
        states.append(history.setup.data)
    for state in states[-2::-1]:
        history.undo()
        assert history.setup.data is state
    for state in states[1:]:
        history.redo()
        assert history.setup.data is state


def test_undo_keeps_a_later_pan_but_takes_back_a_load_with_its_view():
    history, panned = History(IRIS), View(left=-50)
    history.change(Clear().apply(history.setup))
    history.change(Adjust(display={"view": panned}).apply(history.setup))
    history.change(history.setup.with_source(Source(name="moons")))
    history.undo()
    history.undo()
    assert (len(history.setup.data), history.setup.display.view) == (150, panned)


def test_the_point_limit_is_named():
    with pytest.raises(ValueError, match="50,000"):
        Add(points=[(0, 0)] * 50_000, label=0).apply(IRIS)


def test_typing_edits_deletes_and_adds_complete_rows():
    changes = {
        "edited_rows": {1: {"up": 7, "class": "virginica"}},
        "deleted_rows": [0],
        "added_rows": [{"across": 1, "up": 2, "class": "setosa"}, {"across": 5}],
    }
    data = typed(IRIS, changes).board_data
    assert (len(data), data.labels[0]) == (150, 2)
    assert data.X[[0, -1]].tolist() == [[1.4, 7], [1, 2]]


def test_lopsided_features_are_stretched_until_they_are_standardised():
    wine = Setup.opening(Source(name="wine")).with_display(axes=(0, 12))
    assert wine.display.view.unit is None
    deviations = np.std(wine.board_data.X, axis=0)
    standardised = wine.with_settings(scaling="standard").display.view
    assert standardised.unit == approx(deviations[1] / deviations[0])


@pytest.mark.parametrize(("text", "message"), [("1,234", "thousands"), ("abc", "not a number")])
def test_a_typed_coordinate_is_never_guessed_at(text, message):
    changes = {"edited_rows": {0: {"up": text}}, "deleted_rows": [], "added_rows": []}
    with pytest.raises(ValueError, match=message):
        typed(IRIS, changes)


def test_a_textbooks_model_does_not_follow_to_the_next_set():
    book = Setup.opening(Source(name="li-hang-example"))
    assert book.settings.hard and not book.with_source(Source(name="moons")).settings.hard
