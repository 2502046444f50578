import io
import re
import runpy
import zipfile

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svmviz.analysis.layouts import E1071, LIBSVM, SKLEARN, label_numbers, layout_of
from svmviz.export.code import LANGUAGES, MATLAB, PYTHON, R
from svmviz.export.code.recipe import why_libsvm_differs
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings
from tests.fits import PROBLEMS, clouds, fit_named, petals
from tests.programs import r_values, svm_train


def saved(language, fit, folder):
    """The script's path, after its download has been put in the folder."""
    download = language.download(fit)
    if download.name.endswith(".zip"):
        zipfile.ZipFile(io.BytesIO(download.content)).extractall(folder)
    else:
        (folder / download.name).write_bytes(download.content)
    return folder / language.file_name


def assert_python_reproduces(fit, folder, monkeypatch):
    monkeypatch.chdir(folder)
    names = runpy.run_path(str(saved(PYTHON, fit, folder)))
    layout, model = layout_of(fit, SKLEARN), names["model"]
    assert tuple(names["classes"]) == fit.data.classes
    assert_array_equal(names["predicted"], fit.predicted)
    assert_array_equal(model.support_, layout.indices)
    assert_allclose(model.dual_coef_.T, layout.coefficients, atol=2e-3)
    assert_allclose(model.intercept_, layout.constants, atol=1e-4)
    return type(model).__name__


@pytest.mark.parametrize("name", PROBLEMS)
def test_python_reproduces_the_model(name, tmp_path, monkeypatch):
    assert assert_python_reproduces(fit_named(name), tmp_path, monkeypatch) == "SVC"


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (petals((0, 1), lambda X: X + 1e6), Settings(hard=True)),
        (petals((1, 2), lambda X: X * [1, 1e5]), Settings()),
        (clouds([0, 1], "ab"), Settings(kernel="sigmoid", gamma=1)),
        (clouds([0, 1, 1], "ab", rows=61), Settings(C=1e-3, class_weight="balanced")),
    ],
)
def test_where_svc_would_miss_the_model_python_uses_svm(data, settings, tmp_path, monkeypatch):
    fit = fit_dataset(data, settings)
    assert assert_python_reproduces(fit, tmp_path, monkeypatch) == "SVM"
    assert why_libsvm_differs(fit)[:40] in R.script(fit)


@pytest.mark.parametrize("name", PROBLEMS)
def test_r_reproduces_the_model(name, tmp_path):
    fit = fit_named(name)
    script, layout = saved(R, fit, tmp_path).read_text("utf-8"), layout_of(fit, E1071)
    wanted = ["as.integer(predicted)", "model$labels", "model$index", "model$coefs", "model$rho"]
    predicted, labels, index, coefs, rho = r_values(script, wanted, tmp_path)
    assert_array_equal(predicted - 1, fit.predicted)
    assert_array_equal(labels, layout.labels)
    assert_array_equal(index, layout.indices)
    assert_allclose(coefs, layout.coefficients.ravel(), atol=2e-3)
    assert_allclose(rho, layout.constants, atol=1e-4)


@pytest.mark.parametrize("name", PROBLEMS)
def test_matlabs_options_give_the_model_in_svm_train(name, tmp_path):
    fit = fit_named(name)
    (options,) = re.findall(r"svmtrain\(.*'(.*)'\);", MATLAB.script(fit))
    y = label_numbers(fit.data, LIBSVM)[fit.model.labels]
    real, layout = svm_train(fit.model.X, y, options, tmp_path), layout_of(fit, LIBSVM)
    assert_allclose(real["sv_coef"], layout.coefficients, atol=2e-3)
    assert_allclose(real["rho"], layout.constants, atol=1e-4)


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.title)
def test_large_data_stays_out_of_the_script(language):
    assert len(language.script(fit_named("large"))) < 2000


def test_a_long_column_is_split_over_lines_that_r_can_read(tmp_path):
    fit = fit_dataset(clouds([0, 1], "ab", rows=1500, features=2), Settings(C=0.1))
    script = R.script(fit)
    assert max(map(len, script.splitlines())) < 4096
    assert_allclose(r_values(script, ["X"], tmp_path)[0], np.ravel(fit.data.X), rtol=1e-15)
