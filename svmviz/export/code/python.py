"""The model as a scikit-learn script."""

from svmviz.analysis.layouts import SKLEARN
from svmviz.export.code.recipe import (
    DATA_FILE,
    TOLERANCE,
    Language,
    Recipe,
    comment,
    numbers,
    why_libsvm_differs,
)
from svmviz.export.literals import kernel_parameters


def _script(recipe: Recipe) -> list[str]:
    doubt = why_libsvm_differs(recipe.fit)
    lines = [
        "import numpy as np",
        "from svmviz import SVM" if doubt else "from sklearn.svm import SVC",
        "",
        f"classes = {list(recipe.fit.data.classes)!r}  # y holds 0 for the first",
        *_data(recipe),
        *_scaling(recipe),
        "",
        *(_with_svm(recipe, doubt) if doubt else _with_svc(recipe)),
        "model.fit(X[train], y[train])",
        "predicted = model.predict(X)",
        "",
        *recipe.expected("#"),
        'for name in ("n_support_", "support_", "dual_coef_", "intercept_"):',
        '    print(name, getattr(model, name), sep="\\n")',
        'print("training accuracy", np.mean(predicted[train] == y[train]))',
    ]
    if len(recipe.test_rows):
        lines.append('print("test accuracy", np.mean(predicted[~train] == y[~train]))')
    return lines


def _data(recipe: Recipe) -> list[str]:
    if not recipe.inline:
        return [
            f'table = np.loadtxt("{DATA_FILE}", delimiter=",")  # class, 1 if a test row, features',
            "y, train, X = table[:, 0].astype(int), table[:, 1] == 0, table[:, 2:]",
        ]
    lines = [f"y = np.array([{numbers(recipe.y)}])", f"X = np.empty({recipe.fit.data.X.shape})"]
    for index, name, values in recipe.columns:
        lines += [f"# Feature {index} is {name}", f"X[:, {index}] = [{numbers(values)}]"]
    lines.append("train = np.ones(len(y), bool)")
    if len(recipe.test_rows):
        lines.append(f"train[[{numbers(recipe.test_rows)}]] = False")
    return lines


def _scaling(recipe: Recipe) -> list[str]:
    settings = recipe.fit.settings
    if settings.scaling == "none":
        return []
    standard = settings.scaling == "standard"
    return [
        "",
        f"basis = {'X' if settings.scale_on == 'all' else 'X[train]'}",
        "offset, scale = basis.mean(axis=0), basis.std(axis=0)"
        if standard
        else "offset, scale = basis.min(axis=0), np.ptp(basis, axis=0)",
        "scale[np.ptp(basis, axis=0) == 0] = 1",
        "X = (X - offset) / scale  # scale new samples in the same way",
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


PYTHON = Language("Python", "svm_model.py", SKLEARN, _script)
