"""Choosing rows: a test set, or a sample of a set too large to work on whole."""

import math
from dataclasses import replace

import numpy as np

from svmviz.arrays import Ints
from svmviz.data.dataset import Dataset
from svmviz.scikit import train_test_split

# A sample keeps this many rows of a rare class, which is enough for ten folds.
RARE_ROWS = 10


def split(data: Dataset, share: float, seed: int = 0) -> Dataset:
    """Hold out the rows that `train_test_split(test_size=share, stratify=y)` does with this seed.

    The only row of a class stays in training.
    """
    held_out = np.zeros(len(data), bool)
    if share:
        rows = np.flatnonzero(np.bincount(data.labels)[data.labels] > 1)
        labels = data.labels[rows]
        classes, tested = len(np.unique(labels)), math.ceil(share * len(rows))
        if not classes or min(tested, len(rows) - tested) < classes:
            raise ValueError(
                f"There are too few rows to hold out {share:.0%}: "
                "the training and test sets each need room for every class."
            )
        _, test = train_test_split(rows, test_size=share, stratify=labels, random_state=seed)
        held_out[test] = True
        if len(lost := np.setdiff1d(labels, data.labels[~held_out])):
            raise ValueError(
                f"Holding out {share:.0%} would leave class {data.classes[lost[0]]} "
                "with no training rows."
            )
    return replace(data, held_out=held_out)


def sample(data: Dataset, rows: Ints, size: int) -> Ints:
    """About `size` of `rows`, in order, with the classes in proportion. It is always the same."""
    if len(rows) <= size:
        return rows
    random, labels = np.random.default_rng(0), data.labels[rows]
    groups = [random.permutation(rows[labels == label]) for label in np.unique(labels)]
    kept = [group[: max(round(len(group) * size / len(rows)), RARE_ROWS)] for group in groups]
    return np.sort(np.concatenate(kept))
