import numpy as np
import pytest

from svmviz.insides.walks import MAX_SMO_STEPS, SMO_TOLERANCE, interior_walk, smo_walk
from svmviz.svm.budget import Budget
from tests.insides.cases import KNOWN, solution_of


def signed_gram(problem):
    return problem.kernel(problem.X, problem.X) * np.outer(problem.y, problem.y)


def test_smo_solves_the_three_point_example():
    walk, _ = smo_walk(solution_of(KNOWN["li-hang"][0]), Budget())
    assert walk.alpha(0).tolist() == [0, 0, 0]
    assert walk.alpha(len(walk)) == pytest.approx([0.25, 0, 0.25], abs=1e-3)


@pytest.mark.parametrize("name", KNOWN)
def test_each_smo_step_goes_to_the_best_point_of_its_line_within_the_box(name):
    solution = solution_of(KNOWN[name][0])
    problem, (walk, _) = solution.problem, smo_walk(solution, Budget())
    Q = signed_gram(problem)
    for step in range(1, len(walk) + 1):
        move, old, new = walk.move(step), walk.alpha(step - 1), walk.alpha(step)
        C, y = problem.C[move.rows], problem.y[move.rows]
        assert np.array_equal(np.delete(old, move.rows), np.delete(new, move.rows))
        assert move.after @ y == pytest.approx(move.before @ y, abs=1e-9)
        assert np.all((move.after >= 0) & (move.after <= C))
        assert new.sum() - new @ Q @ new / 2 > old.sum() - old @ Q @ old / 2

        peak = old.copy()
        peak[move.rows] = move.peak
        if move.peak.max() < 1e9:  # Two copies of one point give a line with no peak.
            assert (1 - Q @ peak)[move.rows] @ (y * (1, -1)) == pytest.approx(0, abs=1e-7)
        if move.clipped:
            assert np.any((move.peak <= 0) | (move.peak >= C))
            assert np.any((move.after == 0) | (move.after == C))
        else:
            assert move.after == pytest.approx(move.peak)

    asked_b = problem.y * (1 - Q @ new)
    can_rise = np.where(problem.y > 0, new < problem.C, new > 0)
    can_fall = np.where(problem.y > 0, new > 0, new < problem.C)
    assert asked_b[can_rise].max() - asked_b[can_fall].min() <= SMO_TOLERANCE


@pytest.mark.parametrize("record", [smo_walk, interior_walk])
@pytest.mark.parametrize("name", KNOWN)
def test_the_objectives_close_in_on_the_optimum_from_both_sides(name, record):
    setup, optimum = KNOWN[name]
    _, path = record(solution_of(setup), Budget())
    assert path.dual.max() <= optimum * (1 + 1e-7)
    assert path.primal.min() >= optimum * (1 - 1e-7)
    assert path.primal[-1] - path.dual[-1] < 3e-3 * optimum < path.primal[0] - path.dual[0]


@pytest.mark.parametrize("name", KNOWN)
def test_interior_iterates_stay_inside_the_box_and_end_at_the_solution(name):
    solution = solution_of(KNOWN[name][0])
    walk, _ = interior_walk(solution, Budget())
    problem = solution.problem
    for each in walk.estimates:
        assert np.all((each.alpha > 0) & (each.alpha < walk.C))
        assert problem.y * each.function(problem.X) == pytest.approx(each.margins, abs=1e-7)
    assert walk.estimates[-1].certified
    assert not walk.estimates[0].certified
    assert walk.estimates[-1].margins == pytest.approx(solution.margins, abs=1e-3)


def test_a_long_smo_walk_is_capped():
    walk, _ = smo_walk(solution_of(KNOWN["watermelon"][0].with_settings(C=1e6)), Budget())
    assert (len(walk), walk.capped) == (MAX_SMO_STEPS, True)
