"""The model as a MATLAB script for LIBSVM's svmtrain."""

from svmviz.analysis.layouts import LIBSVM
from svmviz.export.code.language import Language
from svmviz.export.code.recipe import TOLERANCE, Recipe, comment, why_libsvm_differs
from svmviz.export.literals import kernel_parameters, one_line

_KERNELS = {"linear": 0, "poly": 1, "rbf": 2, "sigmoid": 3}
_FLAGS = {"degree": "-d", "gamma": "-g", "coef0": "-r"}


def _opening(recipe: Recipe) -> list[str]:
    names = zip(recipe.labels, recipe.fit.data.classes, strict=True)
    return [
        "% LIBSVM's svmtrain and svmpredict must be on the path.",
        *(f"% Label {label} is {one_line(name)}" for label, name in names),
    ]


def _training(recipe: Recipe) -> list[str]:
    return [
        *comment("%", why_libsvm_differs(recipe.fit) or ""),
        *recipe.remarks("%"),
        f"model = svmtrain(y(train), X(train, :), '{_options(recipe)}');",
        "predicted = svmpredict(y, X, model, '-q');",
    ]


def _options(recipe: Recipe) -> str:
    kernel = recipe.fit.model.kernel
    options = [f"-s 0 -t {_KERNELS[kernel.name]} -c {recipe.cost}"]
    options += [f"{_FLAGS[name]} {value}" for name, value in kernel_parameters(kernel).items()]
    options += [f"-w{recipe.labels[index]} {weight}" for index, weight in recipe.weights.items()]
    return " ".join([*options, f"-e {TOLERANCE} -q"])


_SCALE = "spread(max(basis) == min(basis)) = 1;\nX = (X - offset) ./ spread;"

MATLAB = Language(
    title="MATLAB",
    file_name="svm_model.m",
    tool=LIBSVM,
    comment_mark="%",
    continuation=" ...",
    opening=_opening,
    read_file="data = load('{file}');\n"
    "y = data(:, 1);\ntrain = data(:, 2) == 0;\nX = data(:, 3:end);",
    start_data="y = [{y}]';\nX = zeros(numel(y), {features});\ntrain = true(size(y));",
    set_column="X(:, {index}) = [{values}];",
    hold_out="train([{rows}]) = false;",
    training_rows="X(train, :)",
    standardise="basis = {basis};\noffset = mean(basis);\nspread = std(basis, 1);\n" + _SCALE,
    to_unit_range="basis = {basis};\noffset = min(basis);\nspread = max(basis) - offset;\n"
    + _SCALE,
    training=_training,
    report="model.Label, model.nSV, model.sv_indices, model.sv_coef, model.rho\n"
    "training_accuracy = mean(predicted(train) == y(train))",
    test_report="test_accuracy = mean(predicted(~train) == y(~train))",
)
