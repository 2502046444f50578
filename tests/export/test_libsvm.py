import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import make_blobs

from svmviz.analysis.layouts import LIBSVM, label_numbers
from svmviz.data.dataset import Dataset
from svmviz.export.libsvm import libsvm_export
from svmviz.svm.errors import PrecisionError
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings
from tests.fits import PROBLEMS, clouds, fit_named, petals
from tests.programs import run


def assert_same_predictions(fit, folder):
    """Follow the read-me: svm-predict on the data, and on the output of svm-scale."""
    zipfile.ZipFile(io.BytesIO(libsvm_export(fit).content)).extractall(folder)
    inputs = ["data.txt"]
    if fit.settings.scaling != "none":
        scaled = run("svm-scale", "-r", "range.txt", "unscaled.txt", cwd=folder)
        (folder / "scaled.txt").write_text(scaled)
        inputs.append("scaled.txt")
    expected = label_numbers(fit.data, LIBSVM)[fit.predicted].tolist()
    for name in inputs:
        run("svm-predict", name, "model.txt", "predictions.txt", cwd=folder)
        assert np.loadtxt(folder / "predictions.txt").tolist() == expected


@pytest.mark.parametrize("name", PROBLEMS)
def test_svm_predict_agrees(name, tmp_path):
    assert_same_predictions(fit_named(name), tmp_path)


def test_a_sigmoid_model(tmp_path):
    settings = Settings(kernel="sigmoid", coef0=-0.5)
    assert_same_predictions(fit_dataset(clouds([2, 0, 1], "abc"), settings), tmp_path)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_points_far_from_the_origin(kernel, tmp_path):
    data = petals((1, 2), lambda X: X + 1e9)
    assert_same_predictions(fit_dataset(data, Settings(kernel=kernel)), tmp_path)


def test_a_tied_vote_goes_the_same_way_whichever_class_comes_first(tmp_path):
    X, y = make_blobs(random_state=27)
    last_first = np.argsort(-y)
    data = Dataset.from_columns([*X[last_first], (1.6, 8.1)], [*y[last_first], 0], ("p", "q"))
    fit = fit_dataset(replace(data, held_out=np.arange(101) == 100), Settings())
    assert fit.predicted[100] == 0
    assert_same_predictions(fit, tmp_path)


def test_a_model_that_rounding_would_spoil_is_refused():
    data = petals((1, 2), lambda X: X + 1e4)
    fit = fit_dataset(data, Settings(kernel="poly", degree=2, gamma=1))
    with pytest.raises(PrecisionError, match="Choose a scaling"):
        libsvm_export(fit)


def test_read_me_names_the_labels():
    archive = zipfile.ZipFile(io.BytesIO(libsvm_export(fit_named("classic")).content))
    assert "3 = virginica" in archive.read("README.txt").decode()
