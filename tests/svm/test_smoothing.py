import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from svmviz import SVM
from svmviz.svm.budget import Budget
from svmviz.svm.smoothing import smoothed_optimum


def start_for(X, labels, C):
    return smoothed_optimum(X - X.mean(axis=0), 2.0 * labels - 1, np.full(len(X), C), Budget())


@given(st.integers(0, 999), st.sampled_from([1e-3, 0.1, 10.0]))
def test_nearly_every_point_gets_the_role_that_svc_gives_it(seed, C):
    X, labels = make_moons(1500, noise=0.3, random_state=seed)
    svc, expected = SVC(kernel="linear", C=C, tol=1e-6).fit(X, labels), np.zeros(1500)
    expected[svc.support_] = np.abs(svc.dual_coef_[0])
    alpha, margins = start_for(X, labels, C)
    assert np.count_nonzero(np.abs(alpha - expected) > 1e-6 * C) <= 20
    assert margins == approx((2 * labels - 1) * svc.decision_function(X), abs=0.1)


def test_a_large_cost_is_left_to_the_interior_point_method():
    assert start_for(*make_moons(1500, noise=0.3, random_state=0), 1e6) is None


@pytest.mark.parametrize("case", ["copies", "w = 0", "one of a class", "alternating labels"])
def test_awkward_sets_end_at_svcs_optimum(case):
    X, labels = make_moons(3000, noise=0.3, random_state=1)
    rows = np.arange(3000)
    X, labels = {
        "copies": (X.round(), labels),
        "w = 0": (X, rows % 9 == 0),
        "one of a class": (X, rows == X[:, 0].argmax()),
        "alternating labels": (X + (rows % 2)[:, None], rows % 2),
    }[case]
    ours, svc = SVM(kernel="linear").fit(X, labels), SVC(kernel="linear", tol=1e-5).fit(X, labels)
    assert ours.model_.pairs[0].solution.certificate.gap <= 1e-9
    assert ours.decision_function(X) == approx(svc.decision_function(X), abs=1e-3)
