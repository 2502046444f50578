import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import SVC

from svmviz.analysis.layouts import E1071, LIBSVM, SKLEARN, label_numbers, layout_of
from svmviz.data.builtin import Source, build
from svmviz.data.dataset import Dataset
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings
from tests.fits import clouds, fit_named
from tests.programs import r_values, svm_train

CLASSIC_RHO = (0.0480623, 0.2193018, 0.2409440)
ORDERS = [
    ([0, 1, 2], "abc"),
    ([2, 0, 1], "abc"),
    ([3, 1, 0, 2], ("-1", "1", "5", "7")),
    ([0, 1], "ab"),
    ([1, 0], "ab"),
    ([0, 1], ("-1", "1")),
    ([1, 0], ("-1", "1")),
    ([0, 1], ("0", "1")),
    ([0, 1, 2], ("-1", "1", "2")),
]


@pytest.fixture(params=ORDERS, ids=str)
def fit(request):
    return fit_dataset(clouds(*request.param), Settings(kernel="rbf", gamma=0.5, C=2))


def assert_is_svm_trains(fit, options, folder):
    layout, model = layout_of(fit, LIBSVM), fit.model
    real = svm_train(model.X, label_numbers(fit.data, LIBSVM)[model.labels], options, folder)
    assert_array_equal(layout.labels, real["label"])
    assert_array_equal(layout.counts, real["nr_sv"])
    assert_allclose(model.X[layout.indices - 1], real["SVs"], rtol=1e-6)
    assert_allclose(layout.coefficients, real["sv_coef"], atol=1e-3)
    assert_allclose(layout.constants, real["rho"], atol=1e-5)


def test_libsvm_layout_is_svm_trains(fit, tmp_path):
    assert_is_svm_trains(fit, "-c 2 -g 0.5 -e 1e-10", tmp_path)


def test_e1071_layout_is_the_real_one(fit, tmp_path):
    np.savetxt(tmp_path / "rows.txt", np.column_stack([fit.data.labels, fit.data.X]))
    script = """
        rows <- as.matrix(read.table("rows.txt"))
        m <- e1071::svm(rows[, -1], factor(rows[, 1]), scale = FALSE, cost = 2, gamma = 0.5,
                        tolerance = 1e-10)
    """
    fields = ["m$labels", "m$nSV", "m$index", "m$coefs", "m$rho"]
    layout = layout_of(fit, E1071)
    ours = [layout.labels, layout.counts, layout.indices, layout.coefficients, layout.constants]
    for mine, real in zip(ours, r_values(script, fields, tmp_path), strict=True):
        assert_allclose(mine.ravel(), real, atol=1e-4)


def test_scikit_learn_layout_is_svcs(fit):
    svc = SVC(C=2, gamma=0.5, tol=1e-10).fit(fit.data.X, fit.data.labels)
    layout = layout_of(fit, SKLEARN)
    assert_array_equal(layout.labels, svc.classes_)
    assert_array_equal(layout.counts, svc.n_support_)
    assert_array_equal(layout.indices, svc.support_)
    assert_allclose(layout.coefficients.T, svc.dual_coef_, atol=1e-4)
    assert_allclose(layout.constants, svc.intercept_, atol=1e-5)


def test_classic_experiment_has_the_known_answer():
    fit = fit_named("classic")
    layout = layout_of(fit, LIBSVM)
    assert layout.coefficients.shape == (36, 2)
    assert layout.counts.tolist() == [4, 18, 14]
    assert_allclose(layout.constants, CLASSIC_RHO, atol=1e-6)
    right = (fit.predicted == fit.data.labels)[fit.data.held_out]
    assert (right.sum(), len(right)) == (57, 60)


def test_classic_experiment_is_svm_trains(tmp_path):
    assert_is_svm_trains(fit_named("classic"), "-c 2 -g 1 -e 1e-10", tmp_path)


@pytest.fixture
def e1071_default_layout():
    iris = build(Source(name="iris"))
    X = (iris.X - iris.X.mean(axis=0)) / iris.X.std(axis=0, ddof=1)
    data = Dataset.from_columns(X, iris.y, iris.feature_names)
    return layout_of(fit_dataset(data, Settings(kernel="rbf", gamma=0.25)), E1071)


def test_e1071s_defaults_have_the_known_rho(e1071_default_layout):
    rho = (-0.0202675, 0.1310939, -0.0623640)
    assert_allclose(e1071_default_layout.constants, rho, atol=1e-6)


def test_e1071_standardises_by_default(e1071_default_layout, tmp_path):
    script = "m <- e1071::svm(Species ~ ., iris, tolerance = 1e-10)"
    (rho,) = r_values(script, ["m$rho"], tmp_path)
    assert_allclose(e1071_default_layout.constants, rho, atol=1e-6)


@pytest.mark.parametrize(
    ("x", "y", "tool", "positive", "b", "constant"),
    [
        ([1, 3], "ab", SKLEARN, 1, -2, -2),
        ([1, 3, 5], "abc", SKLEARN, 0, 2, 2),
        ([1, 3], "ab", LIBSVM, 0, 2, -2),
        ([3, 1], "ba", LIBSVM, 1, -2, 2),
        ([3, 1], "ba", E1071, 1, -2, 2),
    ],
)
def test_signs_of_a_boundary_at_two(x, y, tool, positive, b, constant):
    layout = layout_of(fit_dataset(Dataset.from_columns(x, list(y), ("x",)), Settings(C=10)), tool)
    assert layout.surfaces[0].positive == positive
    assert (layout.surfaces[0].b, layout.constants[0]) == pytest.approx((b, constant))


@pytest.mark.parametrize("names", [("01", "1"), ("0.5", "1"), ("1", "99999999999"), ("1", "²")])
def test_names_that_libsvm_cannot_hold_are_numbered_from_one(names):
    assert label_numbers(clouds([0, 1], names), LIBSVM).tolist() == [1, 2]
