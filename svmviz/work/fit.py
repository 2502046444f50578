"""Fitting a Dataset with Settings: the one way from a setup to a model."""

import time
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.data.dataset import Dataset
from svmviz.data.scaling import Scaler
from svmviz.svm.budget import Budget
from svmviz.svm.errors import NotSeparableError, SolveError
from svmviz.svm.multiclass import Model, Pair, fit_model, vote
from svmviz.work.settings import Settings


class TooFewClassesError(SolveError):
    """The training rows hold fewer than two classes."""


@dataclass(frozen=True, eq=False)
class Fit:
    """`model` is on the scaled training rows: its row i is row `train[i]` of `data`."""

    data: Dataset
    settings: Settings
    train: Ints
    scaler: Scaler
    model: Model
    seconds: float

    def decisions(self, points: Floats) -> Floats:
        """Each pair's f at unscaled points, shape (pairs, len(points))."""
        return self.model.decisions(self.scaler.apply(points))

    def predict(self, points: Floats) -> Ints:
        return vote(self.model.classes, self.decisions(points))[0]

    @cached_property
    def data_decisions(self) -> Floats:
        """Each pair's f at every row of the data, test rows included."""
        decisions = np.empty((len(self.model.pairs), len(self.data)))
        for values, pair in zip(decisions, self.model.pairs, strict=True):
            unseen = np.ones(len(self.data), bool)
            unseen[self.rows(pair)] = False
            values[~unseen] = pair.solution.margins * pair.solution.problem.y
            if unseen.any():
                values[unseen] = pair.solution.function(self.scaler.apply(self.data.X[unseen]))
        return decisions

    @cached_property
    def predicted(self) -> Ints:
        """The class index predicted for every row of the data."""
        return vote(self.model.classes, self.data_decisions)[0]

    def rows(self, pair: Pair) -> Ints:
        """The rows of the data that a pair's solution is on."""
        return self.train[pair.rows]

    def pair_name(self, pair: Pair) -> str:
        return self.data.pair_name(pair.negative, pair.positive)

    def focused(self, focus: tuple[int, int] | None) -> Pair | None:
        """The only pair, or the one in focus, or None."""
        pairs = self.model.pairs
        return next(
            (p for p in pairs if len(pairs) == 1 or (p.negative, p.positive) == focus), None
        )


def scaler_for(data: Dataset, settings: Settings) -> Scaler:
    rows = data.X if settings.scale_on == "all" else data.X[~data.held_out]
    return Scaler.fitted(settings.scaling, rows)


def fit_dataset(
    data: Dataset,
    settings: Settings,
    *,
    last: Fit | None = None,
    budget: Budget | None = None,
    bulk: bool = False,
    live: bool = False,
) -> Fit:
    """Fit the rows that are not held out, starting from `last`, or raise a SolveError.

    `bulk` skips the cvxpy round, for the many fits of a cross-validation. `live` marks a
    preview, as in `fit_model`. A problem that is not convex has many KKT points, so other fits
    of one start cold, and a setup always gives the same picture.
    """
    started = time.perf_counter()
    train = np.flatnonzero(~data.held_out)
    labels = data.labels[train]
    if not len(labels):
        raise TooFewClassesError("There are no training points yet.")
    if labels.min() == labels.max():
        raise TooFewClassesError(
            f"Every training point is in class {data.classes[labels[0]]}; an SVM needs two classes."
        )
    scaler = scaler_for(data, settings)
    X = scaler.apply(data.X[train])
    kernel = settings.kernel_for(X)
    follows = last and (live or bulk or kernel.always_psd)
    try:
        model = fit_model(
            X,
            labels,
            settings.cost * settings.class_weights(labels)[labels],
            kernel,
            formulation=None if bulk else settings.formulation,
            last=last.model if last and follows else None,
            budget=budget,
            live=live,
        )
    except SolveError as error:
        if isinstance(error, NotSeparableError) and error.rows is not None:
            error.rows = train[error.rows]
        if error.classes and len(data.classes) > 2:
            error.args = (f"{data.pair_name(*error.classes)}: {error}",)
        raise
    return Fit(data, settings, train, scaler, model, time.perf_counter() - started)


class Fitter:
    """Fits one changing problem: each fit starts from the last, and a repeat costs nothing."""

    def __init__(self, *, live: bool = False) -> None:
        self._live = live
        self._last: Fit | None = None
        self._failure: tuple[Dataset, Settings, SolveError] | None = None

    def __call__(self, data: Dataset, settings: Settings, budget: Budget) -> Fit:
        last = self._last
        if last and last.settings == settings and last.data.same_as(data):
            return last
        if self._failure and self._failure[1] == settings and self._failure[0].same_as(data):
            raise self._failure[2].with_traceback(None)
        self._failure = None
        try:
            self._last = fit_dataset(data, settings, last=last, budget=budget, live=self._live)
        except SolveError as error:
            self._failure = (data, settings, error)
            raise
        return self._last
