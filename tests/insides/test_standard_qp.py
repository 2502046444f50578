import numpy as np
import pytest

from svmviz.data.builtin import Source
from svmviz.insides.epsilon import contrast, sweep, trial
from svmviz.insides.explicit import NoFeaturesError
from svmviz.insides.standard_qp import solve_qp
from svmviz.svm.budget import Budget
from svmviz.svm.errors import TimeLimitError
from svmviz.work.setup import Setup
from tests.insides.cases import KNOWN, PETALS, qp_of, solution_of


def test_three_points_give_the_matrices_written_by_hand():
    qp = qp_of(KNOWN["li-hang"][0].with_settings(hard=False, C=5.0), 0.01)
    assert qp.D.toarray().tolist() == np.diag([0.01, 1, 1, 0.01, 0.01, 0.01]).tolist()
    assert qp.d.tolist() == [0, 0, 0, -5, -5, -5]
    assert qp.A.T.toarray().tolist() == [
        [1, 3, 3, 1, 0, 0],
        [1, 4, 3, 0, 1, 0],
        [-1, -1, -1, 0, 0, 1],
        [0, 0, 0, 1, 0, 0],
        [0, 0, 0, 0, 1, 0],
        [0, 0, 0, 0, 0, 1],
    ]
    assert qp.b0.tolist() == [1, 1, 1, 0, 0, 0]


@pytest.mark.parametrize("name", KNOWN)
def test_the_matrices_solve_to_the_known_optimum(name):
    setup, objective = KNOWN[name]
    tried = trial(qp_of(setup), solution_of(setup), Budget())
    assert tried.estimate.certificate.primal == pytest.approx(objective, rel=1e-7)
    assert tried.answer.converged
    assert tried.estimate.certified
    assert tried.shift < 1e-5


@pytest.mark.parametrize(("name", "zeros"), [("islr", 1), ("watermelon", 18)])
def test_d_has_a_zero_eigenvalue_for_b_and_each_slack(name, zeros):
    values = np.linalg.eigvalsh(qp_of(KNOWN[name][0]).D.toarray())
    assert values.tolist() == [0] * zeros + [1, 1]


def test_epsilon_adds_the_stated_term_to_the_objective():
    qp = qp_of(Setup.opening(PETALS, C=3.0, class_weight=(1.0, 2.0)), 0.1)
    v = np.random.default_rng(0).normal(size=len(qp.d))
    b, w, xi = v[0], v[1:3], v[3:]
    svm = w @ w / 2 + np.where(qp.problem.y > 0, 6, 3) @ xi
    assert -qp.d @ v + v @ qp.D @ v / 2 == pytest.approx(svm + 0.1 * (b**2 + xi @ xi) / 2)


def test_a_larger_epsilon_moves_the_answer_further_and_the_certificate_sees_it():
    setup, objective = KNOWN["petals-rbf"]
    trials = {each.epsilon: each for each in sweep(qp_of(setup), solution_of(setup), Budget())}
    assert trials[1e-8].shift < 1e-5 < trials[1e-2].shift < trials[1.0].shift
    assert not trials[1.0].estimate.certified
    for each in trials.values():
        bounds = each.estimate.certificate
        assert bounds.dual - 1e-6 <= objective <= bounds.primal + 1e-6


def test_a_small_epsilon_leaves_a_pinned_line_where_it_is():
    setup = KNOWN["islr"][0]
    assert trial(qp_of(setup, 0.01), solution_of(setup), Budget()).shift < 1e-9


def test_another_optimal_b_is_not_counted_as_a_change():
    setup = KNOWN["watermelon"][0].with_settings(C=1.0)
    solution = solution_of(setup)
    tried = trial(qp_of(setup, 1e-6), solution, Budget())
    assert abs(tried.answer.b - solution.b) > 0.01
    assert tried.shift < 1e-4
    assert contrast(tried, solution)["b"][1] == "any from −1.2159 to −1.1419"


@pytest.mark.parametrize("size", [80, 700])
def test_factored_features_reproduce_the_kernel(size):
    qp = qp_of(Setup.opening(Source(name="moons", size=size), kernel="rbf"))
    X, features = qp.problem.X, qp.features.values
    expected = np.exp(-qp.problem.kernel.gamma * np.square(X[:, None] - X).sum(axis=2))
    assert np.abs(features @ features.T - expected).max() < 1e-11


def test_the_sigmoid_kernel_has_no_standard_qp():
    with pytest.raises(NoFeaturesError, match="not positive semidefinite"):
        qp_of(Setup.opening(Source(name="moons"), kernel="sigmoid"))


def test_the_budget_stops_the_solver():
    with pytest.raises(TimeLimitError):
        solve_qp(qp_of(KNOWN["petals"][0]), Budget(0))
