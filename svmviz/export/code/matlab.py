"""The model as a MATLAB script for LIBSVM's svmtrain."""

from collections.abc import Iterable

from svmviz.analysis.layouts import LIBSVM
from svmviz.export.code.recipe import (
    DATA_FILE,
    TOLERANCE,
    Language,
    Recipe,
    comment,
    numbers,
    why_libsvm_differs,
)
from svmviz.export.literals import kernel_parameters, one_line

_KERNELS = {"linear": 0, "poly": 1, "rbf": 2, "sigmoid": 3}
_FLAGS = {"degree": "-d", "gamma": "-g", "coef0": "-r"}


def _script(recipe: Recipe) -> list[str]:
    names = zip(recipe.labels, recipe.fit.data.classes, strict=True)
    lines = [
        "% LIBSVM's svmtrain and svmpredict must be on the path.",
        *(f"% Label {label} is {one_line(name)}" for label, name in names),
        *_data(recipe),
        *_scaling(recipe),
        "",
        *comment("%", why_libsvm_differs(recipe.fit) or ""),
        *recipe.remarks("%"),
        f"model = svmtrain(y(train), X(train, :), '{_options(recipe)}');",
        "predicted = svmpredict(y, X, model, '-q');",
        "",
        *recipe.expected("%"),
        "model.Label, model.nSV, model.sv_indices, model.sv_coef, model.rho",
        "training_accuracy = mean(predicted(train) == y(train))",
    ]
    if len(recipe.test_rows):
        lines.append("test_accuracy = mean(predicted(~train) == y(~train))")
    return lines


def _data(recipe: Recipe) -> list[str]:
    if not recipe.inline:
        return [
            f"data = load('{DATA_FILE}');  % label, 1 if a test row, features",
            "y = data(:, 1);",
            "train = data(:, 2) == 0;",
            "X = data(:, 3:end);",
        ]
    lines = [f"y = {_vector(recipe.y)}';", f"X = zeros(numel(y), {len(recipe.columns)});"]
    for index, name, values in recipe.columns:
        lines += [f"% Feature {index} is {name}", f"X(:, {index}) = {_vector(values)};"]
    lines.append("train = true(size(y));")
    if len(recipe.test_rows):
        lines.append(f"train({_vector(recipe.test_rows)}) = false;")
    return lines


def _vector(values: Iterable[float]) -> str:
    return "[" + numbers(values, " ...\n    ") + "]"


def _scaling(recipe: Recipe) -> list[str]:
    settings = recipe.fit.settings
    if settings.scaling == "none":
        return []
    standard = settings.scaling == "standard"
    return [
        "",
        f"basis = {'X' if settings.scale_on == 'all' else 'X(train, :)'};",
        "offset = mean(basis);" if standard else "offset = min(basis);",
        "spread = std(basis, 1);" if standard else "spread = max(basis) - min(basis);",
        "spread(max(basis) == min(basis)) = 1;",
        "X = (X - offset) ./ spread;  % scale new samples in the same way",
    ]


def _options(recipe: Recipe) -> str:
    kernel = recipe.fit.model.kernel
    options = [f"-s 0 -t {_KERNELS[kernel.name]} -c {recipe.cost}"]
    options += [f"{_FLAGS[name]} {value}" for name, value in kernel_parameters(kernel).items()]
    options += [f"-w{recipe.labels[index]} {weight}" for index, weight in recipe.weights.items()]
    return " ".join([*options, f"-e {TOLERANCE} -q"])


MATLAB = Language("MATLAB", "svm_model.m", LIBSVM, _script)
