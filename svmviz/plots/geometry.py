"""Lines, contours and hulls, as polylines."""

import numpy as np
from contourpy import contour_generator
from scipy.spatial import ConvexHull, QhullError

from svmviz.arrays import Floats
from svmviz.plots.scene import joined
from svmviz.work.display import View


def grid_axes(window: View, columns: int, rows: int) -> tuple[Floats, Floats]:
    across = np.linspace(window.left, window.right, columns)
    return across, np.linspace(window.bottom, window.top, rows)


def contours(xs: Floats, ys: Floats, values: Floats, levels: tuple[float, ...]) -> list[Floats]:
    """One set of polylines for each level."""
    tracer = contour_generator(xs, ys, values, line_type="ChunkCombinedNan", corner_mask=False)
    traced = [tracer.lines(level)[0][0] for level in levels]
    return [np.empty((0, 2)) if line is None else np.asarray(line) for line in traced]


def straight_line(w: Floats, b: float, window: View) -> Floats:
    """The part of w·x + b = 0 inside the window, as two points or none."""
    low, high = np.array([window.left, window.bottom]), np.array([window.right, window.top])
    centre, half = (low + high) / 2, (high - low) / 2
    normal = w * half
    size = float(np.hypot(*normal))
    if not size > 0 or abs(w @ centre + b) >= np.abs(normal).sum():
        return np.empty((0, 2))
    foot = -(w @ centre + b) / size * normal / size
    along = np.array([-normal[1], normal[0]]) / size
    crossing = np.abs(along) > 1e-12
    ends = (np.array([[-1.0], [1.0]]) - foot[crossing]) / along[crossing]
    reach = np.array([ends.min(axis=0).max(), ends.max(axis=0).min()])
    return centre + (foot + reach[:, None] * along) * half


def convex_hull(points: Floats) -> Floats:
    """The hull's closed outline; a segment or a point where it has no area."""
    spans = np.ptp(points, axis=0)
    try:
        corners = ConvexHull((points - points[0]) / np.where(spans > 0, spans, 1)).vertices
    except QhullError:
        corners = np.lexsort(points.T)[[0, -1]]
    return joined([points[np.append(corners, corners[0])]])
