"""How the solution and its errors change along C."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np

from svmviz.analysis.evaluation import accuracy
from svmviz.analysis.grid import LOWEST_C, ladder
from svmviz.analysis.validation import Failure, Task, Trial, Validator, warm_fit
from svmviz.arrays import Floats
from svmviz.svm.budget import Budget
from svmviz.svm.errors import SolveError
from svmviz.work.fit import Fit

STOPS = 21


@dataclass(frozen=True, eq=False)
class Stop:
    """The model at one C. `widths` and `alphas` have an entry for each pair of classes.

    support: the rows that support any pair. bound: those of them with an α at its bound.
    """

    widths: list[float | None]
    alphas: list[Floats]
    support: int
    bound: int
    training_error: float


class CPath:
    """Five decades of C, each fit starting from the one before. `stops` fills in as it goes."""

    def __init__(self, validator: Validator, trial: Trial, lowest_C: float = LOWEST_C) -> None:
        self.validator = validator
        self.data = trial.columns_of(validator.data)
        self.costs = ladder(lowest_C, STOPS, (1, 2, 3, 5))
        self.trials = [trial.changed(hard=False, C=C) for C in self.costs]
        self.pairs = list(combinations(np.unique(self.data.labels).tolist(), 2))
        self.stops: list[Stop | Failure] = []
        self.total = 2 * STOPS
        self._last: Fit | None = None

    def pending(self) -> list[Task]:
        tasks: list[Task] = []
        for trial in self.trials[len(self.stops) :]:
            tasks += [*self.validator.tasks([trial]), partial(self._extend, trial)]
        return tasks

    def _extend(self, trial: Trial, budget: Budget) -> None:
        try:
            self._last = fit = warm_fit(self.data, trial.settings, self._last, budget)
        except SolveError as error:
            self.stops.append(Failure(str(error)))
        else:
            self.stops.append(_stop(fit))

    def lacks_width(self) -> bool:
        return any(None in stop.widths for stop in self.stops if isinstance(stop, Stop))

    def failures(self) -> list[tuple[float, Failure]]:
        """Each C at which the fit, or else one of its folds, has no optimum."""
        outcomes = (
            stop if isinstance(stop, Failure) else self.validator.known(trial)
            for stop, trial in zip(self.stops, self.trials, strict=False)
        )
        found = zip(self.costs, outcomes, strict=False)
        return [(C, outcome) for C, outcome in found if isinstance(outcome, Failure)]


def _stop(fit: Fit) -> Stop:
    pairs = fit.model.pairs
    at_bound = [pair.rows[pair.solution.alpha == pair.solution.problem.C] for pair in pairs]
    return Stop(
        widths=[pair.solution.width for pair in pairs],
        alphas=[pair.solution.alpha for pair in pairs],
        support=len(fit.model.support),
        bound=len(np.unique(np.concatenate(at_bound))),
        training_error=1 - accuracy(fit, ~fit.data.held_out),
    )
