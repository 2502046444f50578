"""Each kernel's Gram matrix on a lesson's points, and its eigenvalues."""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats
from svmviz.lessons.points import thinned, training_points
from svmviz.plots.scene import Line, Scene
from svmviz.svm.errors import PrecisionError
from svmviz.svm.kernels import KERNEL_NAMES, KernelName
from svmviz.views.frame import Chart, Stage
from svmviz.work.display import View

MAX_POINTS = 40
SHADES = 8
CELL = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (np.nan, np.nan)])


@dataclass(frozen=True, eq=False)
class GramMatrix:
    """`eigenvalues` are largest first. Those that rounding cannot tell from zero are zero."""

    entries: Floats
    eigenvalues: Floats


def gram_matrices(stage: Stage) -> dict[KernelName, GramMatrix]:
    """On a sample of the points, one class after the other and each in order of angle."""
    data = training_points(stage.data)
    sample = thinned(data, MAX_POINTS)
    angles = np.arctan2(*(sample.X - sample.X.mean(axis=0)).T)
    X = sample.X[np.lexsort([angles, sample.labels])]
    matrices = {}
    for name in KERNEL_NAMES:
        with np.errstate(over="ignore"):
            entries = stage.settings.changed(kernel=name).kernel_for(data.X)(X, X)
        if not np.abs(entries).max() < 1e300:
            raise PrecisionError("The polynomial kernel overflows on these points. Lower γ.")
        values = np.linalg.eigvalsh(entries)[::-1]
        noise = 4 * len(X) * np.finfo(float).eps * np.abs(values).max()
        matrices[name] = GramMatrix(entries, np.where(np.abs(values) > noise, values, 0))
    return matrices


def gram_chart(entries: Floats) -> Chart:
    """The matrix as shaded cells."""
    size = len(entries)
    shades = np.round(SHADES * entries / (np.abs(entries).max() or 1.0))
    scene = Scene(View(left=0, right=size, bottom=0, top=size, unit=None))
    for shade in np.unique(shades[shades != 0]).tolist():
        cells = (np.argwhere(shades == shade)[:, None] + CELL).reshape(-1, 2)
        scene.lines.append(
            Line(cells, "accent" if shade > 0 else "alert", 0.01, fill=abs(shade) / SHADES)
        )
    return Chart(scene, "point x", "point z", 230)
