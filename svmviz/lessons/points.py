"""The points that a lesson works on: its own, or the playground's."""

from dataclasses import replace

import numpy as np

from svmviz.arrays import Floats
from svmviz.data.dataset import Dataset
from svmviz.data.scaling import Scaler
from svmviz.data.textbook import Points
from svmviz.work.display import View
from svmviz.work.fit import TooFewClassesError, scaler_for
from svmviz.work.settings import Settings
from svmviz.work.setup import Setup

MAX_BORROWED = 400


def own_points(negative: Points, positive: Points, settings: Settings) -> Setup:
    classes = ["A"] * len(negative) + ["B"] * len(positive)
    data = Dataset.from_columns(negative + positive, classes, ("x₁", "x₂"))
    return Setup(data, "Lesson points", settings=settings).framed()


def two_classes(data: Dataset) -> Dataset:
    """With all but the first two classes held out of every fit."""
    present = np.unique(data.labels[~data.held_out])
    if len(present) <= 2:
        return data
    return replace(data, held_out=data.held_out | (data.labels > present[1]))


def training_points(data: Dataset) -> Dataset:
    """The rows that a fit sees, or TooFewClassesError."""
    data = data.take(~data.held_out)
    if len(np.unique(data.labels)) < 2:
        raise TooFewClassesError("This needs points of two classes.")
    return data


def thinned(data: Dataset, limit: int) -> Dataset:
    """At most `limit` rows, evenly spread through each class, in their old order."""
    if len(data) <= limit:
        return data
    kept = []
    for label in np.unique(data.labels):
        rows = np.flatnonzero(data.labels == label)
        share = 1 + (limit - 2) * len(rows) // len(data)
        kept.append(rows[np.arange(share) * len(rows) // share])
    return data.take(np.sort(np.concatenate(kept)))


def borrowed(lesson: Setup, playground: Setup) -> tuple[Setup, str]:
    """A lesson's setup with the playground's points, and a sentence on what was taken."""
    whole = playground.board_data
    data = training_points(whole)
    present = np.unique(data.labels).tolist()
    focus = playground.display.focus
    pair = sorted(focus) if focus and len(set(focus) & set(present)) == 2 else present[:2]
    names = tuple(data.classes[label] for label in pair)
    data = data.take(np.isin(data.labels, pair))
    data = replace(data, labels=np.searchsorted(pair, data.labels), classes=names)

    scaler, scaled = scaler_for(whole, playground.settings), playground.settings.scaling != "none"
    if _lopsided(scaler.apply(data.X)):
        scaler, scaled = Scaler.fitted("standard", data.X), True
    taken = thinned(data, MAX_BORROWED)
    if scaled:
        features = tuple(f"{name} (scaled)" for name in data.feature_names)
        taken = replace(taken, X=scaler.apply(taken.X), feature_names=features)

    amount = "the" if len(taken) == len(data) else f"an even sample of {len(taken)} from the"
    sentence = f"Took {amount} {len(data):,} training points of {names[0]} and {names[1]}"
    return lesson.with_data(taken, playground.title), sentence + (", scaled." if scaled else ".")


def _lopsided(X: Floats) -> bool:
    """Whether the board would stretch the axes apart, so that right angles look wrong."""
    return View.around(X, np.ones(2)).unit is None
