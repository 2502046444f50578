"""How well a fit classifies some rows: the confusion matrix and ROC curves."""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.scikit import auc, confusion_matrix, roc_curve
from svmviz.work.fit import Fit


@dataclass(frozen=True, eq=False)
class Roc:
    """One pair's curve as the threshold on its f falls. `at_zero` is the model's own point."""

    name: str
    false_rate: Floats
    true_rate: Floats
    area: float
    at_zero: tuple[float, float]


def accuracy(fit: Fit, rows: Bools) -> float:
    return float(np.mean(fit.predicted[rows] == fit.data.labels[rows]))


def confusion(fit: Fit, rows: Bools) -> tuple[list[str], Ints]:
    """The classes that have points, and counts with a row for each true class."""
    present = np.unique(fit.data.labels)
    counts = confusion_matrix(fit.data.labels[rows], fit.predicted[rows], labels=present)
    return [fit.data.classes[label] for label in present], counts


def roc_curves(fit: Fit, rows: Bools) -> list[Roc]:
    """A curve for each pair of classes that both occur among `rows`."""
    curves, labels = [], fit.data.labels
    for pair, decisions in zip(fit.model.pairs, fit.data_decisions, strict=True):
        own = rows & np.isin(labels, (pair.negative, pair.positive))
        positive, f = labels[own] == pair.positive, decisions[own]
        if positive.any() and not positive.all():
            false_rate, true_rate, _ = roc_curve(positive, f)
            at_zero = (float(np.mean(f[~positive] >= 0)), float(np.mean(f[positive] >= 0)))
            area = float(auc(false_rate, true_rate))
            curves.append(Roc(fit.pair_name(pair), false_rate, true_rate, area, at_zero))
    return curves
