"""The model as a scikit-learn script."""

from svmviz.analysis.layouts import SKLEARN
from svmviz.export.code.language import Language
from svmviz.export.code.recipe import TOLERANCE, Recipe, comment, why_libsvm_differs
from svmviz.export.literals import kernel_parameters


def _opening(recipe: Recipe) -> list[str]:
    return [
        "import numpy as np",
        "from svmviz import SVM"
        if why_libsvm_differs(recipe.fit)
        else "from sklearn.svm import SVC",
        "",
        f"classes = {list(recipe.fit.data.classes)!r}  # y holds 0 for the first",
    ]


def _training(recipe: Recipe) -> list[str]:
    doubt = why_libsvm_differs(recipe.fit)
    return [
        *(_with_svm(recipe, doubt) if doubt else _with_svc(recipe)),
        "model.fit(X[train], y[train])",
        "predicted = model.predict(X)",
    ]


def _with_svc(recipe: Recipe) -> list[str]:
    arguments = f"C={recipe.cost}, {_arguments(recipe)}, tol={TOLERANCE}"
    return [*recipe.remarks("#"), f"model = SVC({arguments})"]


def _with_svm(recipe: Recipe, doubt: str) -> list[str]:
    settings = recipe.fit.settings
    cost = "np.inf" if settings.hard else recipe.cost
    return [
        *comment("#", f"{doubt} SVC uses that solver, so svmviz's SVM stands in for it."),
        f'model = SVM(C={cost}, {_arguments(recipe)}, formulation="{settings.formulation}")',
    ]


def _arguments(recipe: Recipe) -> str:
    kernel = recipe.fit.model.kernel
    arguments = {"kernel": f'"{kernel.name}"', **kernel_parameters(kernel)}
    if recipe.weights:
        weights = ", ".join(f"{index}: {weight}" for index, weight in recipe.weights.items())
        arguments["class_weight"] = f"{{{weights}}}"
    return ", ".join(f"{name}={value}" for name, value in arguments.items())


_SCALE = "spread[np.ptp(basis, axis=0) == 0] = 1\nX = (X - offset) / spread"

PYTHON = Language(
    title="Python",
    file_name="svm_model.py",
    tool=SKLEARN,
    comment_mark="#",
    opening=_opening,
    read_file='table = np.loadtxt("{file}", delimiter=",")\n'
    "y, train, X = table[:, 0].astype(int), table[:, 1] == 0, table[:, 2:]",
    start_data="y = np.array([{y}])\n"
    "X, train = np.empty((len(y), {features})), np.ones(len(y), bool)",
    set_column="X[:, {index}] = [{values}]",
    hold_out="train[[{rows}]] = False",
    training_rows="X[train]",
    standardise="basis = {basis}\n"
    "offset, spread = basis.mean(axis=0), basis.std(axis=0)\n" + _SCALE,
    to_unit_range="basis = {basis}\n"
    "offset, spread = basis.min(axis=0), np.ptp(basis, axis=0)\n" + _SCALE,
    training=_training,
    report='for name in ("n_support_", "support_", "dual_coef_", "intercept_"):\n'
    '    print(name, getattr(model, name), sep="\\n")\n'
    'print("training accuracy", np.mean(predicted[train] == y[train]))',
    test_report='print("test accuracy", np.mean(predicted[~train] == y[~train]))',
)
