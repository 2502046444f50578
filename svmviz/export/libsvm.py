"""The model as a file for LIBSVM's svm-predict, with the data and scaling that go with it."""

import numpy as np

from svmviz.analysis.layouts import LIBSVM, Layout, label_numbers, layout_of
from svmviz.arrays import Floats
from svmviz.data.scaling import Scaler
from svmviz.export.download import Download
from svmviz.export.literals import exact, exact_list, kernel_parameters, one_line
from svmviz.svm.errors import PrecisionError
from svmviz.work.fit import Fit

# The rounding error in f that svm-predict may make, where the margins are at ±1.
TOLERANCE = 1e-3


def libsvm_export(fit: Fit) -> Download:
    """A zip whose data.txt and model.txt svm-predict takes as they are, or a PrecisionError."""
    labels = label_numbers(fit.data, LIBSVM)[fit.data.labels, None].astype(float)
    files = {
        "README.txt": _read_me(fit),
        # LIBSVM gives a tied vote to the first label in the file, so ours is the order to write.
        "model.txt": _model_file(layout_of(fit, LIBSVM, fit.model.classes)),
        "data.txt": _sparse_rows(labels, fit.scaler.apply(fit.data.X)),
    }
    if fit.settings.scaling != "none":
        files["unscaled.txt"] = _sparse_rows(labels, fit.data.X)
        files["range.txt"] = _range_file(fit.scaler)
    return Download.zipped("svmviz-libsvm.zip", files)


def _model_file(layout: Layout) -> str:
    kernel = layout.fit.model.kernel
    header = {
        "svm_type": "c_svc",
        "kernel_type": "polynomial" if kernel.name == "poly" else kernel.name,
        **kernel_parameters(kernel),
        "nr_class": len(layout.order),
        "total_sv": len(layout.support),
        "rho": exact_list(layout.constants, " "),
        "label": exact_list(layout.labels, " "),
        "nr_sv": exact_list(layout.counts, " "),
    }
    lines = "".join(f"{name} {value}\n" for name, value in header.items())
    return f"{lines}SV\n{_sparse_rows(layout.coefficients, _vectors(layout))}"


def _vectors(layout: Layout) -> Floats:
    """Support vectors with which svm-predict's plain sum gives f, in spite of rounding."""
    model = layout.fit.model
    vectors = model.X[layout.support]
    if model.kernel.name in ("rbf", "sigmoid") or _drift(layout, vectors) <= TOLERANCE / 1000:
        return vectors
    if model.kernel.name == "linear":
        # As Σαy = 0, moving all support vectors by the same amount leaves w as it is.
        vectors = vectors - vectors.mean(axis=0)
    if _drift(layout, vectors) > TOLERANCE:
        raise PrecisionError(
            "With features this large, svm-predict's rounding errors would change the "
            "predictions. Choose a scaling, then export again."
        )
    return vectors


def _drift(layout: Layout, vectors: Floats) -> float:
    """How far Σ αyK + b strays from the true f on a sample of rows, relative to max(1, |f|)."""
    model = layout.fit.model
    sample = model.X[:: 1 + len(model.X) // 100]
    gram, worst = model.kernel(sample, vectors), 0.0
    place = np.zeros(len(model.X), int)
    place[layout.support] = np.arange(len(layout.support))
    for pair in model.pairs:
        solution = pair.solution
        beta = (solution.alpha * solution.problem.y)[solution.support]
        summed = gram[:, place[pair.rows[solution.support]]] @ beta + solution.b
        true = solution.function(sample)
        worst = max(worst, float(np.max(np.abs(summed - true) / np.maximum(1, np.abs(true)))))
    return worst


def _sparse_rows(leading: Floats, points: Floats) -> str:
    """Each row's leading numbers, then index:value for each feature that is not zero."""
    lines = []
    for first, point in zip(leading, points, strict=True):
        cells = [f"{i}:{exact(value)}" for i, value in enumerate(point.tolist(), 1) if value]
        lines.append(f"{exact_list(first, ' ')} {' '.join(cells or ['1:0'])}\n")
    return "".join(lines)


def _range_file(scaler: Scaler) -> str:
    """svm-scale maps a range onto [0, 1] and carries on past its ends, so it can standardise."""
    ends = zip(scaler.offset, scaler.offset + scaler.scale, strict=True)
    return "x\n0 1\n" + "".join(f"{i} {exact_list(pair, ' ')}\n" for i, pair in enumerate(ends, 1))


def _read_me(fit: Fit) -> str:
    data = fit.data
    lines = [
        "A support vector machine from svmviz, in LIBSVM's format.",
        "To predict every row of the data, in its order and with any test rows:",
        "",
        "    svm-predict data.txt model.txt predictions.txt",
        "",
    ]
    if fit.settings.scaling != "none":
        lines += [
            "The model takes scaled features. data.txt is already scaled, at full precision.",
            "Rows in the original units, such as those of unscaled.txt, are scaled first:",
            "",
            "    svm-scale -r range.txt unscaled.txt > scaled.txt",
            "    svm-predict scaled.txt model.txt predictions.txt",
            "",
            "svm-scale prints six digits, which can tip a row that lies on a boundary.",
            "",
        ]
    labels = zip(label_numbers(data, LIBSVM), data.classes, strict=True)
    lines += ["Labels:", *(f"    {label} = {one_line(name)}" for label, name in labels), ""]
    features = enumerate(data.feature_names, 1)
    lines += ["Features:", *(f"    {index} = {one_line(name)}" for index, name in features), ""]
    return "\n".join(lines)
