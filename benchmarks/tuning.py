"""Cross-validation, beside scikit-learn's on the same folds and settings."""

from collections.abc import Callable, Sequence
from itertools import combinations

from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from benchmarks.report import Row, timed
from svmviz.analysis.grid import Grid
from svmviz.analysis.pairs import Ranking
from svmviz.analysis.path import CPath
from svmviz.analysis.validation import FOLDS, Study, Trial, Validator, complete, warm_fit
from svmviz.data.builtin import Source, build
from svmviz.data.dataset import Dataset
from svmviz.svm.budget import Budget
from svmviz.work.fit import Fit
from svmviz.work.settings import Settings

RBF = Trial(Settings(kernel="rbf"))


def run() -> list[Row]:
    iris, moons = build(Source(name="iris")), build(Source(name="moons", size=200))
    pairs = [Trial(Settings(), pair) for pair in [*combinations(range(4), 2), None]]
    cells = [cell for row in Grid(Validator(moons), RBF).cells for cell in row]
    stops = CPath(Validator(iris), RBF).trials
    larger = build(Source(name="moons", size=2000))
    return [
        _row("Rank the iris pairs", iris, lambda folds: Ranking(iris, folds, Settings()), pairs),
        _row("10 × 10 grid and linear row, 200 points", moons, lambda v: Grid(v, RBF), cells),
        _row("C path on iris, RBF", iris, lambda folds: CPath(folds, RBF), stops),
        Row(
            f"{len(stops)} fits along C, 2,000 points, warm starts",
            timed(lambda: _follow(larger, stops, warm=True), 3),
            "cold starts",
            timed(lambda: _follow(larger, stops, warm=False), 3),
        ),
    ]


def _row(
    work: str, data: Dataset, study: Callable[[Validator], Study], trials: Sequence[Trial]
) -> Row:
    def with_svc() -> None:
        for trial in trials:
            X = trial.columns_of(data).X
            svc = SVC(**trial.settings.svc_parameters(X, data.labels))
            cross_val_score(svc, X, data.labels, cv=FOLDS)

    ours = timed(lambda: complete(study(Validator(data))), 3)
    return Row(work, ours, "cross_val_score(SVC)", timed(with_svc, 3), f"{FOLDS} folds")


def _follow(data: Dataset, trials: Sequence[Trial], warm: bool) -> None:
    last: Fit | None = None
    for trial in trials:
        last = warm_fit(data, trial.settings, last if warm else None, Budget())
