import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from svmviz.analysis.grid import Grid, choices, ladder
from svmviz.analysis.validation import Trial, Validator, complete
from svmviz.data.builtin import Source, build
from svmviz.data.dataset import Dataset
from svmviz.work.settings import Settings

MOONS = build(Source(name="moons", size=60))


@pytest.fixture(scope="module")
def grid():
    grid = Grid(Validator(MOONS, 3), Trial(Settings(hard=True)))
    complete(grid)
    return grid


def test_the_ladder_has_round_numbers():
    assert ladder(0.013, 5) == [0.01, 0.03, 0.1, 0.3, 1]


def test_every_cell_and_the_best_match_grid_search(grid):
    gammas = [row[0].settings.gamma for row in grid.cells[1:]]
    spaces = [{"C": grid.costs, "gamma": gammas}, {"C": grid.costs, "kernel": ["linear"]}]
    search = GridSearchCV(SVC(tol=1e-9), spaces, cv=3).fit(MOONS.X, MOONS.y)
    theirs = search.cv_results_["mean_test_score"]
    ours = np.array([[score.mean for score in row] for row in grid.outcomes()])
    assert ours[1:].T.ravel() == pytest.approx(theirs[:100])
    assert ours[0] == pytest.approx(theirs[100:])
    assert choices(grid.best()[0]) == {"hard": False, "kernel": "rbf", **search.best_params_}


def test_applying_any_cell_leaves_nothing_to_recompute(grid):
    for row in grid.cells:
        applied = Settings(hard=True).changed(**choices(row[3]))
        assert not Grid(grid.validator, Trial(applied)).pending()


@pytest.mark.parametrize("size", [0, 1e-90, 1e90])
def test_gamma_stays_within_its_limits_on_extreme_data(size):
    data = Dataset.from_columns(size * MOONS.X, MOONS.y, MOONS.feature_names)
    cells = Grid(Validator(data), Trial(Settings(kernel="poly"))).cells
    assert len({row[0].settings.gamma for row in cells}) == 10
