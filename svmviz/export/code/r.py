"""The model as an R script for e1071."""

from svmviz.analysis.layouts import E1071
from svmviz.export.code.language import Language
from svmviz.export.code.recipe import TOLERANCE, Recipe, comment, why_libsvm_differs
from svmviz.export.literals import kernel_parameters

_KERNELS = {"linear": "linear", "poly": "polynomial", "rbf": "radial", "sigmoid": "sigmoid"}


def _opening(recipe: Recipe) -> list[str]:
    classes = ", ".join(map(_string, recipe.fit.data.classes))
    return ["library(e1071)", "", f"classes <- c({classes})"]


def _training(recipe: Recipe) -> list[str]:
    kernel, classes = recipe.fit.model.kernel, recipe.fit.data.classes
    arguments = {"kernel": f'"{_KERNELS[kernel.name]}"', "cost": recipe.cost}
    arguments |= kernel_parameters(kernel)
    if recipe.weights:
        weights = (f"{_string(classes[index])} = {w}" for index, w in recipe.weights.items())
        arguments["class.weights"] = f"c({', '.join(weights)})"
    return [
        "y <- factor(classes[y], levels = classes)",
        *comment("#", why_libsvm_differs(recipe.fit) or ""),
        *recipe.remarks("#"),
        "# Without scale = FALSE, svm() would standardise every feature itself.",
        f"model <- svm(X[train, , drop = FALSE], y[train], scale = FALSE, tolerance = {TOLERANCE},",
        f"             {', '.join(f'{name} = {value}' for name, value in arguments.items())})",
        "predicted <- predict(model, X)",
    ]


def _string(text: str) -> str:
    """An R literal. R has no way to hold the null character."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\0", "\ufffd")
    letters = (each if each.isprintable() else f"\\U{{{ord(each):x}}}" for each in escaped)
    return f'"{"".join(letters)}"'


_SCALE = "spread[apply(basis, 2, max) == apply(basis, 2, min)] <- 1\nX <- scale(X, offset, spread)"

R = Language(
    title="R",
    file_name="svm_model.R",
    tool=E1071,
    comment_mark="#",
    opening=_opening,
    read_file='table <- as.matrix(read.csv("{file}", header = FALSE, colClasses = "numeric"))\n'
    "y <- table[, 1]\ntrain <- table[, 2] == 0\nX <- table[, -(1:2), drop = FALSE]",
    start_data="y <- c({y})\nX <- matrix(0, length(y), {features})\ntrain <- rep(TRUE, length(y))",
    set_column="X[, {index}] <- c({values})",
    hold_out="train[c({rows})] <- FALSE",
    training_rows="X[train, , drop = FALSE]",
    standardise="basis <- {basis}\noffset <- colMeans(basis)\n"
    "spread <- sqrt(colMeans(sweep(basis, 2, offset)^2))  # over n; sd() has n - 1\n" + _SCALE,
    to_unit_range="basis <- {basis}\noffset <- apply(basis, 2, min)\n"
    "spread <- apply(basis, 2, max) - offset\n" + _SCALE,
    training=_training,
    report='print(model[c("labels", "nSV", "index", "coefs", "rho")])\n'
    'cat("training accuracy", mean(predicted[train] == y[train]), "\\n")',
    test_report='cat("test accuracy", mean(predicted[!train] == y[!train]), "\\n")',
)
