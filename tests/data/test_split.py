import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import train_test_split

from svmviz.data.builtin import Source, build
from svmviz.data.dataset import Dataset
from svmviz.data.split import sample, split


def with_sizes(*sizes):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    return Dataset.from_columns(np.arange(len(labels)), labels, ("x",))


def test_the_split_is_scikit_learns():
    iris = build(Source(name="iris"))
    _, test = train_test_split(np.arange(150), test_size=0.3, stratify=iris.y, random_state=7)
    assert np.flatnonzero(split(iris, 0.3, 7).held_out).tolist() == sorted(test)


def test_a_share_of_zero_clears_the_split():
    assert not split(split(with_sizes(10, 10), 0.5), 0).held_out.any()


@given(st.lists(st.integers(1, 30), min_size=1, max_size=10), st.integers(1, 18))
def test_every_class_keeps_a_training_row_or_the_split_is_refused(sizes, twentieths):
    data = with_sizes(*sizes)
    try:
        held_out = split(data, twentieths / 20).held_out
    except ValueError as error:
        assert f"{5 * twentieths}%" in str(error)
    else:
        assert held_out.any()
        assert set(data.labels[~held_out]) == set(data.labels)


def test_no_rows_are_refused():
    with pytest.raises(ValueError, match="too few rows"):
        split(build(Source(name="empty")), 0.3)


def test_a_sample_keeps_proportions_and_rare_classes():
    data = with_sizes(6000, 3000, 12, 3)
    rows = sample(data, np.arange(len(data)), 900)
    assert np.bincount(data.labels[rows]).tolist() == [599, 300, 10, 3]
    assert (np.diff(rows) > 0).all()
