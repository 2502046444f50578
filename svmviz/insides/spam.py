"""A spam filter: a linear SVM with C = 1 on a fifth of Spambase's unscaled rows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.data.builtin import Source, build
from svmviz.data.dataset import Dataset
from svmviz.svm.budget import Budget
from svmviz.svm.problem import Solution
from svmviz.work.fit import Fit, fit_dataset
from svmviz.work.settings import Settings

SETTINGS = Settings(kernel="linear", C=1.0, scaling="none")


def spam_sample(seed: int | None) -> Dataset:
    """Train on a seeded 20% of the rows or, with no seed, on every fifth. The rest are held out."""
    data = build(Source(name="spam"))
    order = (
        np.arange(len(data)) if seed is None else np.random.default_rng(seed).permutation(len(data))
    )
    return replace(data, held_out=order % 5 != 0)


@dataclass(frozen=True, eq=False)
class SpamFilter:
    fit: Fit

    @property
    def solution(self) -> Solution:
        return self.fit.model.pairs[0].solution

    @cached_property
    def scores(self) -> Floats:
        """b + w·x for every message. Spam is the positive class."""
        return self.solution.b + self.fit.data.X @ self.solution.w

    def confusion(self, *, held_out: bool) -> Ints:
        """Counts by true class (rows) and by sign(b + w·x) (columns), with spam second."""
        rows = self.fit.data.held_out == held_out
        cells = 2 * self.fit.data.labels[rows] + (self.scores[rows] >= 0)
        return np.bincount(cells, minlength=4).reshape(2, 2)

    def accuracy(self, *, held_out: bool) -> float:
        counts = self.confusion(held_out=held_out)
        return float(counts.trace() / counts.sum())

    def margins(self, *, held_out: bool) -> Floats:
        data = self.fit.data
        return ((2 * data.labels - 1) * self.scores)[data.held_out == held_out]

    def largest_weights(self, amount: int) -> dict[str, float]:
        w, names = self.solution.w, self.fit.data.feature_names
        return {names[index]: float(w[index]) for index in np.argsort(-np.abs(w))[:amount]}


def train_filter(seed: int | None, budget: Budget | None = None) -> SpamFilter:
    """Always from cold: one sample's solution is a poor start for another's."""
    return SpamFilter(fit_dataset(spam_sample(seed), SETTINGS, budget=budget))
