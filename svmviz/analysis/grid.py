"""The cross-validated C × γ grid."""

import math

from svmviz.analysis.validation import Failure, Score, Task, Trial, Validator
from svmviz.data.scaling import Scaler
from svmviz.svm.kernels import resolve_gamma
from svmviz.work.settings import LARGEST, SMALLEST

SIDE = 10
LOWEST_C = 0.01


def ladder(lowest: float, size: int, rungs: tuple[int, ...] = (1, 3)) -> list[float]:
    """Round numbers, such as 0.1, 0.3, 1, 3, from the power of ten nearest to `lowest`."""
    first = round(math.log10(lowest))
    return [float(f"{rungs[i % len(rungs)]}e{first + i // len(rungs)}") for i in range(size)]


class Grid:
    """`cells` has a row for each γ and a column for each C, both rising.

    It does not depend on the trial's own C and γ, so applying a cell leaves it as it is. The
    linear kernel has no γ: it shares RBF's grid, as one more row at the start.
    """

    def __init__(self, validator: Validator, trial: Trial, lowest_C: float = LOWEST_C) -> None:
        self.validator = validator
        self.costs = ladder(lowest_C, SIDE)
        self.kernel = "rbf" if trial.settings.kernel == "linear" else trial.settings.kernel
        rows = [trial.changed(kernel=self.kernel, gamma=gamma) for gamma in self._gammas(trial)]
        if self.kernel == "rbf":
            rows.insert(0, trial.changed(kernel="linear", gamma="scale"))
        self.cells = [[row.changed(hard=False, C=C) for C in self.costs] for row in rows]
        self.total = len(rows) * SIDE

    def _gammas(self, trial: Trial) -> list[float]:
        X = trial.columns_of(self.validator.data).X
        usual = resolve_gamma("scale", Scaler.fitted(trial.settings.scaling, X).apply(X))
        # Far above the usual γ, a polynomial overflows and a sigmoid saturates.
        lowest = usual / (100 if self.kernel == "rbf" else 3000)
        return ladder(min(max(lowest, SMALLEST), LARGEST / 1e5), SIDE)

    def pending(self) -> list[Task]:
        return self.validator.tasks(cell for row in self.cells for cell in row)

    def outcomes(self) -> list[list[Score | Failure | None]]:
        return [[self.validator.known(cell) for cell in row] for row in self.cells]

    def best(self) -> tuple[Trial, Score] | None:
        """The highest score so far. Among equals, the smoothest model: least C, then least γ."""
        scored = [
            (cell, score)
            for column in zip(*self.cells, strict=True)
            for cell in column
            if isinstance(score := self.validator.known(cell), Score)
        ]
        return max(scored, key=lambda each: each[1].mean, default=None)


def choices(cell: Trial) -> dict[str, object]:
    """The settings that applying a cell changes."""
    settings = cell.settings
    gamma = {} if settings.kernel == "linear" else {"gamma": settings.gamma}
    return {"hard": False, "C": settings.C, "kernel": settings.kernel, **gamma}
