"""Fitted models that between them use everything that an export has to carry."""

from dataclasses import replace
from functools import cache

import numpy as np

from svmviz.analysis.classic import classic_experiment
from svmviz.data.builtin import Source, build
from svmviz.data.dataset import Dataset
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings
from svmviz.work.setup import Setup

HOSTILE = ("<b>", "1. choice", "$x$", "=1+1", '__import__("os")', "a\\\"'\nstop(1)", "山 é", "NA")


def clouds(first_labels, names, rows=60, features=3):
    """Overlapping clouds with no repeated point, so that α is unique. The first rows are given."""
    random = np.random.default_rng(1)
    labels = np.resize(first_labels, rows)
    X = random.normal(size=(rows, features)) + 1.5 * random.normal(size=(10, features))[labels]
    feature_names = tuple(f"x{i}" for i in range(features))
    return Dataset(X, labels, tuple(names), feature_names, "class", np.zeros(rows, bool))


def with_test_rows(data):
    return replace(data, held_out=np.isin(np.arange(len(data)) % 7, (0, 3)))


def petals(classes, change=lambda X: X):
    data = build(Source(name="iris", classes=classes)).with_features((2, 3))
    return replace(data, X=change(data.X))


def hostile():
    return replace(clouds(range(8), HOSTILE, features=8), feature_names=HOSTILE, label_name="@y")


def _problems():
    classic = classic_experiment(Setup.opening(Source(name="moons")))
    three, two = clouds([2, 0, 1], "abc"), clouds([1, 0, 0], "ab")
    uneven = replace(three, X=np.column_stack([three.X * [1e4, 1, 1e-3] + 50, np.full(60, 0.1)]))
    uneven = with_test_rows(replace(uneven, feature_names=tuple("pqrs")))
    rbf = {"kernel": "rbf", "C": 3}
    return {
        "classic": (classic.data, classic.settings),
        "later class first": (three, Settings(**rbf)),
        "two, earlier first": (clouds([0, 1], "ab"), Settings(**rbf)),
        "two, later first": (two, Settings(class_weight="balanced")),
        "minus one first": (clouds([0, 1], ("-1", "1")), Settings(class_weight=(2, 0.5), **rbf)),
        "zero first": (clouds([0, 1], ("0", "1")), Settings(**rbf)),
        "standardised": (uneven, Settings(scaling="standard", class_weight=(1, 3, 0.5), **rbf)),
        "unit range": (uneven, Settings(scaling="unit", kernel="poly", degree=2, coef0=1, C=5)),
        "hard": (petals((0, 1)), Settings(hard=True, class_weight=(1e-3, 1))),
        "hard rbf": (three, Settings(hard=True, kernel="rbf", gamma=1)),
        "one feature": (two.with_features((0,)), Settings(scaling="standard", **rbf)),
        "unused class": (clouds([3, 0, 2], "abcd"), Settings(class_weight="balanced", **rbf)),
        "hostile names": (hostile(), Settings(class_weight="balanced", **rbf)),
        "large": (
            with_test_rows(clouds([1, 0], "ab", rows=300, features=20)),
            Settings(scaling="standard", **rbf),
        ),
    }


PROBLEMS = _problems()


@cache
def fit_named(name):
    return fit_dataset(*PROBLEMS[name])
