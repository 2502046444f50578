import math

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_iris, make_blobs
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmviz import SVM, NotSeparableError

IRIS = load_iris(return_X_y=True)


def test_signs_flip_with_a_third_class_as_in_svc():
    two = SVM(C=10, kernel="linear").fit([[1], [3]], [0, 1])
    three = SVM(C=10, kernel="linear").fit([[1], [3], [5]], [0, 1, 2])
    assert (two.coef_[0, 0], two.intercept_[0]) == approx((1, -2))
    assert (three.coef_[0, 0], three.intercept_[0]) == approx((-1, 2))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("shape", ["ovr", "ovo"])
def test_layout_matches_svc(classes, kernel, shape):
    # Apart enough that w is not zero, where α would not be unique.
    X, y = make_blobs(120, 6, centers=classes, cluster_std=1.2, center_box=(-1, 1), random_state=0)
    y = np.array(["d", "b", "a", "c"])[y]
    options = {"kernel": kernel, "decision_function_shape": shape, "class_weight": {"b": 3}}
    ours, theirs = SVM(**options).fit(X, y), SVC(**options, tol=1e-10).fit(X, y)
    assert ours.support_.tolist() == theirs.support_.tolist()
    assert ours.n_support_.tolist() == theirs.n_support_.tolist()
    assert ours.predict(X + 0.1).tolist() == theirs.predict(X + 0.1).tolist()
    assert ours.decision_function(X) == approx(theirs.decision_function(X), abs=1e-3)
    for name in ["dual_coef_", "intercept_", "support_vectors_"] + ["coef_"] * (kernel == "linear"):
        assert getattr(ours, name) == approx(getattr(theirs, name), abs=2e-3)


def test_a_tied_vote_goes_to_the_first_class():
    model = SVM(kernel="linear").fit(*make_blobs(random_state=27))
    assert np.round(model.decision_function([[1.6, 8.1]])).tolist() == [[1, 1, 1]]
    assert model.predict([[1.6, 8.1]]).tolist() == [0]


def test_the_classic_iris_experiment():
    X, y = MinMaxScaler().fit_transform(IRIS[0]), IRIS[1]
    train = np.arange(150) % 50 < 30
    model = SVM(C=2, gamma=1).fit(X[train], y[train])
    assert (model.n_support_.tolist(), model.dual_coef_.shape) == ([4, 18, 14], (2, 36))
    assert -model.intercept_ == approx([0.0480623, 0.2193018, 0.2409440], abs=1e-6)
    assert (model.predict(X[~train]) == y[~train]).sum() == 57


def test_it_tunes_in_a_pipeline_like_svc():
    def scores(model):
        search = GridSearchCV(make_pipeline(StandardScaler(), model), grid(model), cv=3)
        return search.fit(*IRIS).cv_results_["mean_test_score"]

    def grid(model):
        return {f"{type(model).__name__.lower()}__C": [0.1, 10]}

    assert scores(SVM()) == approx(scores(SVC()))


def test_a_failed_fit_leaves_no_stale_model():
    model = SVM(C=math.inf, kernel="linear").fit([[0], [1]], [0, 1])
    with pytest.raises(NotSeparableError):
        model.fit([[0], [1], [2]], [0, 1, 0])
    with pytest.raises(NotFittedError):
        model.predict([[0]])


@pytest.mark.parametrize(
    "bad", [{"C": 0}, {"C": math.nan}, {"kernel": "cubic"}, {"gamma": -1}, {"degree": 2.5}]
)
def test_bad_parameters_are_quoted(bad):
    ((name, value),) = bad.items()
    with pytest.raises(ValueError, match=f"{name} must be .*{value}"):
        SVM(**bad).fit(*IRIS)


@parametrize_with_checks([SVM(), SVM(kernel="linear", formulation="primal")])
def test_scikit_learns_checks(estimator, check):
    check(estimator)
