"""The model as an R script for e1071."""

from svmviz.analysis.layouts import E1071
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

_KERNELS = {"linear": "linear", "poly": "polynomial", "rbf": "radial", "sigmoid": "sigmoid"}


def _script(recipe: Recipe) -> list[str]:
    lines = [
        "library(e1071)",
        "",
        f"classes <- c({', '.join(map(_string, recipe.fit.data.classes))})",
        *_data(recipe),
        "y <- factor(classes[y], levels = classes)",
        *_scaling(recipe),
        "",
        *_training(recipe),
        "predicted <- predict(model, X)",
        "",
        *recipe.expected("#"),
        'print(model[c("labels", "nSV", "index", "coefs", "rho")])',
        'cat("training accuracy", mean(predicted[train] == y[train]), "\\n")',
    ]
    if len(recipe.test_rows):
        lines.append('cat("test accuracy", mean(predicted[!train] == y[!train]), "\\n")')
    return lines


def _data(recipe: Recipe) -> list[str]:
    if not recipe.inline:
        return [
            "# The columns are the class, 1 if a test row, and the features.",
            f'table <- as.matrix(read.csv("{DATA_FILE}", header = FALSE, colClasses = "numeric"))',
            "y <- table[, 1]",
            "train <- table[, 2] == 0",
            "X <- table[, -(1:2), drop = FALSE]",
        ]
    lines = [f"y <- c({numbers(recipe.y)})", f"X <- matrix(0, length(y), {len(recipe.columns)})"]
    for index, name, values in recipe.columns:
        lines += [f"# Feature {index} is {name}", f"X[, {index}] <- c({numbers(values)})"]
    lines.append("train <- rep(TRUE, length(y))")
    if len(recipe.test_rows):
        lines.append(f"train[c({numbers(recipe.test_rows)})] <- FALSE")
    return lines


def _scaling(recipe: Recipe) -> list[str]:
    settings = recipe.fit.settings
    if settings.scaling == "none":
        return []
    standard = settings.scaling == "standard"
    return [
        "",
        f"basis <- {'X' if settings.scale_on == 'all' else 'X[train, , drop = FALSE]'}",
        "span <- apply(basis, 2, max) - apply(basis, 2, min)",
        "offset <- colMeans(basis)" if standard else "offset <- apply(basis, 2, min)",
        "spread <- sqrt(colMeans(sweep(basis, 2, offset)^2))  # over n, where sd() has n - 1"
        if standard
        else "spread <- span",
        "spread[span == 0] <- 1",
        "X <- scale(X, offset, spread)  # scale new samples in the same way",
    ]


def _training(recipe: Recipe) -> list[str]:
    kernel, classes = recipe.fit.model.kernel, recipe.fit.data.classes
    arguments = {"kernel": f'"{_KERNELS[kernel.name]}"', "cost": recipe.cost}
    arguments |= kernel_parameters(kernel)
    if recipe.weights:
        weights = (f"{_string(classes[index])} = {w}" for index, w in recipe.weights.items())
        arguments["class.weights"] = f"c({', '.join(weights)})"
    return [
        *comment("#", why_libsvm_differs(recipe.fit) or ""),
        *recipe.remarks("#"),
        "# Without scale = FALSE, svm() would standardise every feature itself.",
        f"model <- svm(X[train, , drop = FALSE], y[train], scale = FALSE, tolerance = {TOLERANCE},",
        f"             {', '.join(f'{name} = {value}' for name, value in arguments.items())})",
    ]


def _string(text: str) -> str:
    """An R literal. R has no way to hold the null character."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\0", "\ufffd")
    letters = (each if each.isprintable() else f"\\U{{{ord(each):x}}}" for each in escaped)
    return f'"{"".join(letters)}"'


R = Language("R", "svm_model.R", E1071, _script)
