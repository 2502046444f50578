import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.analysis.path import CPath
from svmviz.analysis.validation import Trial, Validator, complete
from svmviz.data.builtin import Source, build
from svmviz.data.dataset import Dataset
from svmviz.svm.budget import Budget
from svmviz.work.settings import Settings


def path_of(data, **settings):
    path = CPath(Validator(data), Trial(Settings(**settings)))
    complete(path)
    return path


def test_a_path_solvable_by_hand():
    # Only the points at ±1 count once C > 1/18: α = min(C, ½) and w = 2α.
    path = path_of(Dataset.from_columns([-9, -1, 1, 9], list("AABB"), ("x",)))
    for C, stop in zip(path.costs[4:], path.stops[4:], strict=True):
        alpha = min(C, 0.5)
        assert stop.alphas[0] == pytest.approx([0, alpha, alpha, 0])
        assert stop.widths == pytest.approx([1 / alpha])
        assert (stop.support, stop.training_error) == (2, 0)
        assert C == 0.5 or stop.bound == (2 if C < 0.5 else 0)


def test_every_stop_matches_svc():
    data = build(Source(name="three-blobs", noise=0.7))
    path = path_of(data, kernel="rbf", gamma=1.0)
    for C, stop in zip(path.costs, path.stops, strict=True):
        svc = SVC(C=C, gamma=1.0, tol=1e-10).fit(data.X, data.y)
        assert stop.support == len(svc.support_)
        assert stop.bound == np.count_nonzero(np.abs(svc.dual_coef_).max(axis=0) == C)
        assert stop.training_error == pytest.approx(1 - svc.score(data.X, data.y))
    assert not path.pending()
    assert not path.failures()


def test_a_stop_that_runs_out_of_time_is_a_failure_and_the_path_goes_on():
    path = CPath(Validator(build(Source(name="moons"))), Trial(Settings()))
    score, fit, *_ = path.pending()
    score(Budget())
    fit(Budget(0))
    complete(path)
    ((C, failure),) = path.failures()
    assert path.costs[0] == C
    assert "time budget" in failure.reason
    assert len(path.stops) == len(path.costs)
