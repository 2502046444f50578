from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from svmviz.analysis.pairs import SHORTLIST, Ranking, purity, separable_pairs, separation
from svmviz.analysis.validation import Validator, complete
from svmviz.data.builtin import Source, build
from svmviz.data.dataset import Dataset
from svmviz.svm.budget import Budget
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings

IRIS = build(Source(name="iris"))


def ranking_of(data, **settings):
    return Ranking(data, Validator(data), Settings(**settings))


def named(X, y):
    return Dataset.from_columns(X, y, tuple(f"x{i}" for i in range(np.shape(X)[1])))


def test_the_iris_pairs_have_their_known_accuracies():
    ranking = ranking_of(IRIS)
    complete(ranking)
    found = {pair.features: (pair.place, round(pair.outcome.mean, 4)) for pair in ranking.ranked()}
    assert found == {
        (2, 3): (1, 0.96),
        (1, 3): (1, 0.96),
        (0, 3): (3, 0.9533),
        (1, 2): (3, 0.9533),
        (0, 2): (5, 0.94),  # or 0.9467, if rounding places the flower in the next test
        (0, 1): (6, 0.8067),
    }
    assert ranking.yardstick.mean == 0.98
    assert ranking.separation == "setosa from each other class"
    assert not ranking.pending()


def test_one_iris_flower_lies_exactly_on_its_folds_boundary():
    data = replace(IRIS.with_features((0, 2)), held_out=np.arange(150) % 50 // 10 == 2)
    solution = fit_dataset(data, Settings()).model.pairs[2].solution
    assert [*solution.w, solution.b] == pytest.approx([-10 / 18, 60 / 18, -229 / 18], abs=1e-12)
    assert data.held_out[70]
    assert data.X[70] @ [-10, 60] == 229


def test_every_breast_cancer_pair_is_tried():
    ranking = ranking_of(build(Source(name="breast-cancer")))
    assert ranking.total == len(ranking.pending()) == 435 + 2
    assert not ranking.notes


def test_the_shortlist_finds_a_pair_that_only_works_together():
    X = np.random.default_rng(0).normal(size=(400, 80))
    ranking = ranking_of(named(X, X[:, 17] * X[:, 62] > 0), kernel="rbf")
    assert ranking.total == SHORTLIST + 2
    assert "Of the 3,160 pairs" in ranking.notes[0]
    ranking.pending()[0](Budget())
    (first,) = ranking.ranked()
    assert first.features == (17, 62)
    assert first.outcome.mean > 0.9


def test_constant_features_are_left_out_by_name():
    ranking = ranking_of(replace(IRIS, X=IRIS.X * [1, 0, 1, 1]))
    complete(ranking)
    assert {pair.features for pair in ranking.ranked()} == {(0, 2), (0, 3), (2, 3)}
    assert ranking.notes == ["1 constant feature left out: sepal width (cm)."]
    with pytest.raises(ValueError, match="Fewer than two features vary"):
        ranking_of(replace(IRIS, X=IRIS.X * [1, 0, 0, 0]))


def test_purity_is_that_of_a_histogram_counted_by_hand():
    X, labels = IRIS.X[:, [0, 3]], IRIS.labels
    bins = [np.searchsorted(np.quantile(x, [0.2, 0.4, 0.6, 0.8]), x) for x in X.T]
    sizes, counts = Counter(zip(*bins, strict=True)), Counter(zip(*bins, labels, strict=True))
    expected = sum(n * n / sizes[a, b] for (a, b, _), n in counts.items()) / 150
    assert purity(IRIS.X, labels)[0, 3] == pytest.approx(expected)


@given(st.integers(0, 10_000))
def test_separability_agrees_with_a_linear_program(seed):
    random = np.random.default_rng(seed)
    y = np.tile([-1, 1], 4)
    X = random.integers(0, 5, (8, 2)) + y[:, None]
    constraints = -y[:, None] * np.column_stack([X, np.ones(8)])
    feasible = linprog(np.zeros(3), constraints, -np.ones(8), bounds=(None, None)).success
    assert separable_pairs(named(X, y), Budget()) == {(0, 1): feasible}


@pytest.mark.parametrize(
    ("spans", "words"),
    [
        ([(0, 1), (2, 3)], "0 from 1"),
        ([(0, 2), (1, 3)], "none"),
        ([(0, 1), (2, 3), (4, 5)], "every pair of classes"),
        ([(0, 2), (1, 4), (3, 5)], "0 from 2"),
        ([(0, 2), (1, 3), (4, 6), (5, 7)], "4 of the 6 pairs of classes"),
    ],
)
def test_separation_in_words(spans, words):
    data = named(np.reshape(spans, (-1, 1)), np.repeat(np.arange(len(spans)), 2))
    assert separation(data, Budget()) == words
