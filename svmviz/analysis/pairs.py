"""Ranking pairs of features by cross-validated accuracy."""

from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from svmviz.analysis.validation import Failure, Score, Task, Trial, Validator, merit
from svmviz.arrays import Floats, Ints
from svmviz.data.dataset import Dataset
from svmviz.svm.budget import Budget
from svmviz.svm.errors import NotSeparableError, TimeLimitError
from svmviz.svm.kernels import Kernel
from svmviz.svm.problem import Problem
from svmviz.svm.separability import require_separable
from svmviz.wording import count
from svmviz.work.settings import Settings

DRAWN = 6
SHORTLIST = 60
# Every pair is tried while the work, counted in rows solved, is about that of breast cancer.
MAX_WORK = 400_000
SOLVE_OVERHEAD_ROWS = 300
BINS = 5


@dataclass(frozen=True)
class Ranked:
    """Equal scores share a `place`, counted from 1."""

    place: int
    features: tuple[int, int]
    outcome: Score | Failure


class Ranking:
    """Scores the likeliest pairs first, so that the leaders settle early.

    separation: once it is known, what a hyperplane in all the features separates, in words.
    Raises a ValueError if there is no pair to rank.
    """

    def __init__(self, data: Dataset, validator: Validator, settings: Settings) -> None:
        self.data, self.validator, self.settings = data, validator, settings
        self.notes = list(validator.notes)
        candidates = self._shortlist(self._varying())
        self._trials = {pair: Trial(settings, pair) for pair in candidates}
        self.separation: str | None = None
        self.total = len(candidates) + 2

    def _varying(self) -> Ints:
        varies = np.ptp(self.validator.data.X, axis=0) > 0
        if np.count_nonzero(varies) < 2:
            raise ValueError("Fewer than two features vary, so there is no pair to rank.")
        if len(constant := np.flatnonzero(~varies)):
            names = ", ".join(self.data.feature_names[index] for index in constant[:3])
            self.notes.append(
                f"{count(len(constant), 'constant feature')} left out: "
                f"{names}{', …' if len(constant) > 3 else '.'}"
            )
        return np.flatnonzero(varies)

    def _shortlist(self, features: Ints) -> list[tuple[int, int]]:
        data = self.validator.data
        first, second = np.triu_indices(len(features), 1)
        order = np.argsort(-purity(data.X[:, features], data.labels)[first, second], kind="stable")
        classes = len(np.unique(data.labels))
        work = comb(classes, 2) * SOLVE_OVERHEAD_ROWS + (classes - 1) * len(data)
        affordable = MAX_WORK // work
        if len(order) > affordable:
            size = min(affordable, SHORTLIST)
            self.notes.append(
                f"Of the {len(order):,} pairs, only the {size} that best part the classes "
                "in a coarse histogram are cross-validated. They were picked on the same rows, "
                "so their scores may be a little high."
            )
            order = order[:size]
        return [(int(features[first[i]]), int(features[second[i]])) for i in order]

    def pending(self) -> list[Task]:
        trials = list(self._trials.values())
        trials.insert(DRAWN, Trial(self.settings))
        return self.validator.tasks(trials) + ([] if self.separation else [self._separate])

    def _separate(self, budget: Budget) -> None:
        self.separation = separation(self.data, budget)

    @property
    def yardstick(self) -> Score | Failure | None:
        """The score with all the features."""
        return self.validator.known(Trial(self.settings))

    def ranked(self) -> list[Ranked]:
        """The pairs scored so far, best first."""
        known = [
            (pair, outcome)
            for pair, trial in self._trials.items()
            if (outcome := self.validator.known(trial))
        ]
        places: dict[float, int] = {}
        known.sort(key=lambda each: -merit(each[1]))
        return [
            Ranked(places.setdefault(merit(outcome), place), pair, outcome)
            for place, (pair, outcome) in enumerate(known, 1)
        ]


def purity(X: Floats, labels: Ints) -> Floats:
    """For every two features, the Gini purity of the classes in a histogram of quantiles.

    Unlike a test of each feature alone, it notices rings and XOR. One matrix product a class
    counts the cells of all the histograms at once.
    """
    rows, features = X.shape
    edges = np.quantile(X, np.arange(1, BINS) / BINS, axis=0)
    bins = (edges[:, None, :] < X).sum(axis=0)
    member = np.eye(BINS, dtype=np.float32)[bins].reshape(rows, -1)
    sizes, squares = np.zeros((2, features * BINS, features * BINS), np.float32)
    for label in np.unique(labels):
        own = member[labels == label]
        counts = own.T @ own
        sizes += counts
        squares += np.square(counts, out=counts)
    squares /= np.maximum(sizes, 1, out=sizes)
    return squares.reshape(features, BINS, features, BINS).sum(axis=(1, 3), dtype=float) / rows


def separable_pairs(data: Dataset, budget: Budget) -> dict[tuple[int, int], bool]:
    """For each two classes, whether their training rows have a linear hard margin."""
    verdicts = {}
    for negative, positive in combinations(np.unique(data.labels[~data.held_out]).tolist(), 2):
        rows = np.isin(data.labels, (negative, positive)) & ~data.held_out
        y = np.where(data.labels[rows] == positive, 1.0, -1.0)
        try:
            require_separable(Problem(data.X[rows], y, np.full(len(y), np.inf), Kernel()), budget)
            verdicts[negative, positive] = True
        except NotSeparableError:
            verdicts[negative, positive] = False
    return verdicts


def separation(data: Dataset, budget: Budget) -> str:
    """Which classes a linear hard margin separates, in a few words."""
    try:
        verdicts = separable_pairs(data, budget)
    except TimeLimitError:
        return "not decided in time"
    parted = [pair for pair, verdict in verdicts.items() if verdict]
    if not parted:
        return "none"
    if len(parted) == len(verdicts) > 1:
        return "every pair of classes"
    overlapping = {label for pair in verdicts.keys() - parted for label in pair}
    clear = (
        sorted({label for pair in parted for label in pair} - overlapping) if overlapping else []
    )
    names = data.classes
    phrases = [f"{names[label]} from each other class" for label in clear]
    phrases += [f"{names[a]} from {names[b]}" for a, b in parted if not {a, b} & set(clear)]
    if len(phrases) > 3:
        return f"{len(parted)} of the {len(verdicts)} pairs of classes"
    return "; ".join(phrases)
