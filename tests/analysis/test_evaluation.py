import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.svm import SVC

from svmviz.analysis.evaluation import accuracy, confusion, roc_curves
from svmviz.data.builtin import Source, build
from svmviz.data.split import split
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings

DATA = split(build(Source(name="three-blobs", size=120, noise=1.0)), 0.4)
TEST = DATA.held_out
FIT = fit_dataset(DATA, Settings(kernel="rbf"))
THEIRS = SVC(tol=1e-9, decision_function_shape="ovo").fit(DATA.X[~TEST], DATA.y[~TEST])


def test_accuracy_and_confusion_match_svc():
    names, counts = confusion(FIT, TEST)
    assert names == ["A", "B", "C"]
    assert np.array_equal(counts, confusion_matrix(DATA.y[TEST], THEIRS.predict(DATA.X[TEST])))
    assert accuracy(FIT, TEST) == THEIRS.score(DATA.X[TEST], DATA.y[TEST])


def test_each_pairs_curve_matches_svc():
    curves = roc_curves(FIT, TEST)
    for column, (curve, (first, second)) in enumerate(zip(curves, ["AB", "AC", "BC"], strict=True)):
        rows = TEST & np.isin(DATA.y, (first, second))
        positive, f = DATA.y[rows] == second, -THEIRS.decision_function(DATA.X[rows])[:, column]
        (tn, fp), (fn, tp) = confusion_matrix(positive, f >= 0)
        assert curve.name == f"{first} vs {second}"
        assert curve.area == pytest.approx(roc_auc_score(positive, f))
        assert curve.at_zero == pytest.approx((fp / (fp + tn), tp / (tp + fn)))


def test_a_class_without_test_rows_has_no_curves():
    assert [curve.name for curve in roc_curves(FIT, TEST & (DATA.y != "B"))] == ["A vs C"]
