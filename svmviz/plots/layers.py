"""Parts of a Scene for any f or α, optimal or not, and the window of a small chart."""

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.plots.geometry import contours
from svmviz.plots.scene import Line, Marks, Ring
from svmviz.svm.problem import Problem
from svmviz.work.display import View

DASHED = (7, 5)


def level_lines(
    xs: Floats, ys: Floats, f: Floats, classes: tuple[int, int], name: str = "f = 0"
) -> list[Line]:
    """The boundary, called `name`, and then the negative and positive classes' margins."""
    below, boundary, above = contours(xs, ys, f, (-1, 0, 1))
    return [
        Line(boundary, "ink", 2.5, name=name),
        Line(below, classes[0], 1.8, DASHED, name="f = −1"),
        Line(above, classes[1], 1.8, DASHED, name="f = +1"),
    ]


def alpha_marks(
    problem: Problem, alpha: Floats, rows: Ints, total: int, largest: float | None = None
) -> Marks:
    """A ring for each α > 0, of full size at `largest`. The problem is on `rows` out of `total`."""
    rings, sizes = np.zeros(total, np.intp), np.zeros(total)
    rings[rows] = np.select([problem.free(alpha), alpha > 0], [Ring.FREE, Ring.BOUND])
    sizes[rows] = np.sqrt(alpha / (largest or alpha.max() or 1.0))
    return Marks(rings, sizes, problem.hard)


def chart_window(left: float, right: float, bottom: float, top: float) -> View:
    # α and the objectives can be larger or smaller than the coordinates that a View checks for.
    return View.model_construct(left=left, right=right, bottom=bottom, top=top, unit=None)
