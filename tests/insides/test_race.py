import numpy as np
import pytest

from svmviz.data.builtin import Source
from svmviz.insides import growth
from svmviz.insides.race import METHODS, outcome, race, results_row
from svmviz.svm.solve import solve
from svmviz.work.setup import Setup
from tests.insides.cases import KNOWN, PETALS, solution_of

pytestmark = pytest.mark.filterwarnings("ignore:Solver terminated early")


def quietly(*_):
    pass


@pytest.mark.parametrize("name", KNOWN)
def test_every_method_brackets_the_known_optimum(name):
    setup, optimum = KNOWN[name]
    runs = race(solution_of(setup).problem, quietly)
    for run in runs:
        assert run.finished
        assert run.certificate.dual * (1 - 1e-7) <= optimum <= run.certificate.primal * (1 + 1e-7)
        assert run.certificate.gap < 3e-3
    assert {outcome(run, convex=True) for run in runs[:3]} == {"Certified optimum"}


def test_class_weights_reach_every_method():
    solution = solution_of(Setup.opening(PETALS, class_weight=(1.0, 7.0)))
    objectives = [run.certificate.primal for run in race(solution.problem, quietly)]
    assert objectives == pytest.approx([solution.objective] * 5, rel=1e-3)


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.name)
def test_a_method_out_of_time_is_reported_as_capped(method):
    run = method.run(solution_of(KNOWN["petals"][0]).problem, 1e-9, quietly)
    assert results_row(method, run, convex=True)["Result"].startswith("Capped at")


def test_nothing_is_called_optimal_when_the_problem_is_not_convex():
    solution = solution_of(Setup.opening(Source(name="moons"), kernel="sigmoid"))
    runs = race(solution.problem, quietly)
    assert [run.finished for run in runs] == [False, True, False, True, True]
    assert not any("optimum" in outcome(run, convex=False) for run in runs)


@pytest.mark.parametrize("size", [2, 5, 300])
def test_resizing_keeps_the_classes_and_a_hard_margin(size):
    solution = solution_of(KNOWN["islr"][0])
    problem = growth.resized(solution.problem, size)
    assert len(np.unique(problem.X, axis=0)) == size
    assert abs(np.count_nonzero(problem.y > 0) - size * 4 / 7) < 1
    assert solve(problem).objective <= solution.objective + 1e-9


def test_growth_drops_a_method_once_it_is_capped(monkeypatch):
    monkeypatch.setattr(growth, "SIZES", (30, 100))
    problem = solution_of(KNOWN["petals"][0]).problem
    assert [list(runs) for runs in growth.growth(problem, quietly).values()] == [[30, 100]] * 5
    monkeypatch.setattr(growth, "CAP_SECONDS", 1e-9)
    capped = growth.growth(problem, quietly)
    assert list(capped["SMO"]) == [30]
    assert "SMO was capped at 1e-09 s on 30 points." in growth.cut_short(capped)
