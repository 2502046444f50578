"""Setups and small helpers for the tests of the Solver page."""

from dataclasses import replace

from svmviz.data.builtin import Source
from svmviz.insides.epsilon import standard_qp
from svmviz.svm.budget import Budget
from svmviz.views.frame import Stage
from svmviz.work.fit import fit_dataset
from svmviz.work.setup import Setup

PETALS = Source(name="iris", classes=(1, 2))
# Each setup with its optimal objective, from books or from a separate solver.
KNOWN = {
    "li-hang": (Setup.opening(Source(name="li-hang-example")), 0.25),
    "xor": (Setup.opening(Source(name="xor-corners")), 0.25),
    "islr": (Setup.opening(Source(name="islr")), 4.0),
    "watermelon": (Setup.opening(Source(name="watermelon")), 1062.07634),
    "petals": (Setup.opening(PETALS), 18.492561),
    "petals-rbf": (Setup.opening(PETALS, kernel="rbf", gamma=1.0, C=10.0), 110.729948),
}


def solution_of(setup):
    return fit_dataset(setup.board_data, setup.settings).model.pairs[0].solution


def qp_of(setup, epsilon=0.0):
    return replace(standard_qp(solution_of(setup).problem, Budget()), epsilon=epsilon)


def stage_of(setup, **changes):
    display = setup.display.changed(**changes)
    return Stage(setup.board_data, setup.settings, display, display.view.window(1.6))
