from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from svmviz.analysis import validation
from svmviz.analysis.validation import Failure, Trial, Validator
from svmviz.data.builtin import Source, build
from svmviz.data.split import split
from svmviz.svm.budget import Budget
from svmviz.work.settings import Settings

IRIS, WINE = build(Source(name="iris")), build(Source(name="wine"))


def score(validator, features=None, **settings):
    return validator.score(Trial(Settings(**settings), features), Budget())


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize(
    ("scaling", "scaler"), [("standard", StandardScaler()), ("unit", MinMaxScaler())]
)
def test_scores_are_those_of_the_matching_pipeline(scaling, scaler, kernel, shuffle):
    data, features = split(WINE, 0.25), (1, 2, 4)
    X, y = data.X[~data.held_out][:, features], data.y[~data.held_out]
    pipeline = make_pipeline(scaler, SVC(C=3, kernel=kernel, class_weight="balanced", tol=1e-9))
    folds = StratifiedKFold(4, shuffle=True, random_state=0) if shuffle else 4
    settings = {"C": 3, "kernel": kernel, "scaling": scaling, "class_weight": "balanced"}
    ours = score(Validator(data, 4, shuffle), features, scale_on="all", **settings)
    assert ours.folds == pytest.approx(cross_val_score(pipeline, X, y, cv=folds))


def test_a_fold_without_a_solution_fails_the_trial():
    outcome = score(Validator(IRIS), (2, 3), hard=True)
    assert isinstance(outcome, Failure)
    assert "versicolor vs virginica: The classes are not separable" in outcome.reason


def test_an_interrupted_trial_resumes_at_its_next_fold(monkeypatch):
    expected, fits, real_fit = score(Validator(IRIS)), [], validation.warm_fit

    def fit_until_interrupted(*arguments):
        fits.append(arguments)
        if len(fits) == 4:
            raise KeyboardInterrupt
        return real_fit(*arguments)

    monkeypatch.setattr(validation, "warm_fit", fit_until_interrupted)
    validator = Validator(IRIS)
    with pytest.raises(KeyboardInterrupt):
        score(validator)
    assert score(validator) == score(validator) == expected
    assert len(fits) == 6


def test_a_score_with_an_indefinite_kernel_does_not_depend_on_earlier_trials():
    settings = {"kernel": "sigmoid", "gamma": 1.0, "scaling": "standard"}
    used = Validator(IRIS)
    score(used, C=100, **settings)
    assert score(used, C=10, **settings) == score(Validator(IRIS), C=10, **settings)


def test_a_small_class_means_fewer_folds():
    validator = Validator(IRIS.take(np.arange(103)))
    assert len(score(validator).folds) == 3
    assert validator.notes == [
        "Class virginica has only 3 training rows, so there are 3 folds instead of 5."
    ]


@pytest.mark.parametrize(
    ("training", "message"),
    [(0, "two classes"), (50, "two classes"), (101, "virginica has only 1 training row;")],
)
def test_rows_that_cannot_be_folded_are_refused(training, message):
    with pytest.raises(ValueError, match=message):
        Validator(replace(IRIS, held_out=np.arange(150) >= training))


def test_a_large_set_is_sampled_from_its_training_rows():
    data = split(build(Source(name="moons", size=10_000)), 0.2)
    validator = Validator(data)
    assert not data.held_out[validator.rows].any()
    assert "1,000 of the 8,000 training rows" in validator.notes[0]
