"""Cross-validation on the training rows, in pieces that can be interrupted and resumed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

import numpy as np

from svmviz.data.dataset import Dataset
from svmviz.data.split import sample
from svmviz.scikit import StratifiedKFold
from svmviz.svm.budget import Budget
from svmviz.svm.errors import SolveError
from svmviz.svm.multiclass import vote
from svmviz.wording import count
from svmviz.work.fit import Fit, fit_dataset
from svmviz.work.settings import Settings

FOLDS = 5
MAX_VALIDATED_ROWS = 1000
MAX_KEPT_SCORES = 5000

Task = Callable[[Budget], object]


class Study(Protocol):
    """Work in `total` tasks. A task that is interrupted is simply pending again."""

    @property
    def total(self) -> int: ...

    def pending(self) -> list[Task]: ...


def complete(study: Study) -> None:
    for task in study.pending():
        task(Budget())


@dataclass(frozen=True)
class Trial:
    """A model to score. `features` are columns of the data; None is all."""

    settings: Settings
    features: tuple[int, ...] | None = None

    def changed(self, **settings: object) -> "Trial":
        return replace(self, settings=self.settings.changed(**settings))

    def columns_of(self, data: Dataset) -> Dataset:
        return data if self.features is None else data.with_features(self.features)


@dataclass(frozen=True)
class Score:
    """Each fold's accuracy."""

    folds: tuple[float, ...]

    @property
    def mean(self) -> float:
        # Rounded, so that the order of summation cannot break a tie.
        return round(sum(self.folds) / len(self.folds), 12)

    @property
    def deviation(self) -> float:
        return round(float(np.std(self.folds)), 12)


@dataclass(frozen=True)
class Failure:
    """Why there is no result."""

    reason: str


def merit(outcome: Score | Failure) -> float:
    """A sort key that puts every failure below every score."""
    return outcome.mean if isinstance(outcome, Score) else -1.0


def warm_fit(data: Dataset, settings: Settings, last: Fit | None, budget: Budget) -> Fit:
    """One of many fits. A problem that is not convex starts cold, or order would change it."""
    start = last if last and last.model.kernel.always_psd else None
    return fit_dataset(data, settings, last=start, budget=budget, bulk=True)


class Validator:
    """Scores trials on one set of stratified folds, and remembers every fold's result.

    rows: the training rows of the data that are used. data: those rows.
    notes: where this differs from what was asked for, in words fit to show.
    Raises a ValueError if the rows cannot be folded.
    """

    def __init__(self, data: Dataset, folds: int = FOLDS, shuffle: bool = False) -> None:
        training = np.flatnonzero(~data.held_out)
        self.rows = sample(data, training, MAX_VALIDATED_ROWS)
        self.data = data.take(self.rows)
        self.notes: list[str] = []
        if len(self.rows) < len(training):
            self.notes.append(
                f"To stay quick, these models are fitted on a stratified sample of "
                f"{len(self.rows):,} of the {len(training):,} training rows."
            )
        self.folds = self._possible_folds(folds)
        splitter = StratifiedKFold(self.folds, shuffle=shuffle, random_state=0 if shuffle else None)
        self._masks = [
            np.isin(np.arange(len(self.rows)), unseen)
            for _, unseen in splitter.split(self.rows, self.data.labels)
        ]
        self._outcomes: dict[Trial, Score | Failure] = {}
        self._begun: dict[Trial, list[float]] = {}
        self._last: dict[int, tuple[Trial, Fit]] = {}

    def _possible_folds(self, wanted: int) -> int:
        present, sizes = np.unique(self.data.labels, return_counts=True)
        if len(present) < 2:
            raise ValueError("Cross-validation needs training points in at least two classes.")
        rarest, size = self.data.classes[present[sizes.argmin()]], int(sizes.min())
        shortage = f"Class {rarest} has only {count(size, 'training row')}"
        if size < 2:
            raise ValueError(f"{shortage}; cross-validation needs at least two of every class.")
        if size < wanted:
            self.notes.append(f"{shortage}, so there are {size} folds instead of {wanted}.")
        return min(size, wanted)

    def known(self, trial: Trial) -> Score | Failure | None:
        return self._outcomes.get(trial)

    def tasks(self, trials: Iterable[Trial]) -> list[Task]:
        return [partial(self.score, trial) for trial in trials if trial not in self._outcomes]

    def score(self, trial: Trial, budget: Budget) -> Score | Failure:
        """One fold without an optimum fails the trial: a mean of the rest would flatter it."""
        if trial not in self._outcomes:
            done = self._begun.setdefault(trial, [])
            try:
                while len(done) < self.folds:
                    done.append(self._accuracy(trial, len(done), budget))
                self._outcomes[trial] = Score(tuple(done))
            except SolveError as error:
                self._outcomes[trial] = Failure(f"Fold {len(done) + 1}: {error}")
            del self._begun[trial]
            if len(self._outcomes) > MAX_KEPT_SCORES:
                del self._outcomes[next(iter(self._outcomes))]
        return self._outcomes[trial]

    def _accuracy(self, trial: Trial, fold: int, budget: Budget) -> float:
        unseen = self._masks[fold]
        data = replace(trial.columns_of(self.data), held_out=unseen)
        # Scaling on all rows would let the fold see its own validation rows.
        settings = trial.settings.changed(scale_on="training")
        fit = warm_fit(data, settings, self._start(trial, fold), budget)
        self._last[fold] = (trial, fit)
        f = fit.decisions(data.X[unseen])
        # Rounded measurements often lie exactly on a boundary. The tie rule must place them,
        # not the last digit of f, which varies with the warm start.
        f[np.abs(f) < 1e-11 * np.abs(f).max(axis=1, keepdims=True)] = 0
        return float(np.mean(vote(fit.model.classes, f)[0] == data.labels[unseen]))

    def _start(self, trial: Trial, fold: int) -> Fit | None:
        """The same fold at another C or, failing that, the fold before."""
        for earlier, fit in (self._last[each] for each in (fold, fold - 1) if each in self._last):
            if earlier.changed(C=trial.settings.C) == trial:
                return fit
        return None
