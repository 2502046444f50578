"""Points on a curved sheet in three dimensions, cut by a plane; and a flat view of them."""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.plots.scene import Dots, Label, Line, Scene, joined, segments
from svmviz.work.display import USUAL_ASPECT, View

CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if np.count_nonzero(a - b) == 1])
FLOOR = EDGES[(EDGES[:, :, 2] < 0).all(axis=1)]
# The box's height, against its width and depth.
HEIGHT = 0.75
WIRE_EVERY = 3
MAX_STEMS = 150


@dataclass(frozen=True, eq=False)
class Space:
    """Everything lies in the box from `low` to `high`, whose three axes are `names`.

    sheet: shape (rows, columns, 3). cut: polylines on it, parted by NaN. plane: a flat outline.
    """

    low: Floats
    high: Floats
    names: tuple[str, str, str]
    points: Floats
    labels: Ints
    sheet: Floats
    cut: Floats
    plane: Floats

    def boxed(self, points: Floats) -> Floats:
        """From −1 to 1 along each side of the box, and NaN outside it."""
        inside = 2 * (points - self.low) / (self.high - self.low) - 1
        return np.where((np.abs(inside) <= 1 + 1e-6).all(axis=-1, keepdims=True), inside, np.nan)


def padded_box(points: Floats, share: float) -> tuple[Floats, Floats]:
    """The points' bounds with some room, and with no side of length zero."""
    low, high = points.min(axis=0), points.max(axis=0)
    spans = np.where(high > low, high - low, (high - low).max() or 1.0)
    room = np.maximum(share * spans, 1e-10 * np.abs(low))
    return low - room, high + room


def plane_in_box(w: Floats, b: float, low: Floats, high: Floats) -> Floats:
    """The closed outline of the part of w·x + b = 0 that lies in the box."""
    centre, half = (low + high) / 2, (high - low) / 2
    normal = w * half
    values = EDGES @ normal + (w @ centre + b)
    crossed = (values[:, 0] < 0) != (values[:, 1] < 0)
    if not crossed.any():
        return np.empty((0, 3))
    starts, ends, values = EDGES[crossed, 0], EDGES[crossed, 1], values[crossed]
    corners = starts + (ends - starts) * values[:, :1] / (values[:, :1] - values[:, 1:])
    face_on = np.delete(corners - corners.mean(axis=0), np.abs(normal).argmax(), axis=1)
    order = np.argsort(np.arctan2(*face_on.T))
    return centre + half * corners[np.append(order, order[0])]


def projected(space: Space, window: View, turn: float, tilt: float) -> Scene:
    """The view from `turn` degrees round the upright axis and `tilt` degrees above the floor."""
    (cos_turn, cos_tilt), (sin_turn, sin_tilt) = (
        each(np.radians([turn, tilt])) for each in (np.cos, np.sin)
    )
    right = (cos_turn, sin_turn, 0)
    up = (-sin_turn * sin_tilt, cos_turn * sin_tilt, HEIGHT * cos_tilt)
    width, height = window.right - window.left, window.top - window.bottom
    aspect = width / height * window.unit if window.unit else USUAL_ASPECT
    # Room for the box at any turn, so that its size holds still while it spins.
    size = min(aspect / 3.1, 1 / (2.1 * (np.sqrt(2) * sin_tilt + HEIGHT * cos_tilt)))
    camera = np.array([right, up]).T * size * (width / aspect, height)
    centre = np.array([window.left + width / 2, window.bottom + height / 2])

    def seen(boxed: Floats) -> Floats:
        return centre + boxed @ camera

    def edges(pairs: Floats) -> Floats:
        return segments(seen(pairs[:, 0]), seen(pairs[:, 1]))

    points, sheet = space.boxed(space.points), seen(space.boxed(space.sheet))
    wires = joined([*sheet[::WIRE_EVERY], *sheet.transpose(1, 0, 2)[::WIRE_EVERY]])
    scene = Scene(window, bare=True)
    scene.lines = [
        Line(edges(EDGES), "muted", 1, opacity=0.18),
        Line(edges(FLOOR), "muted", 1.2, opacity=0.6),
        Line(wires, "muted", 1, opacity=0.4),
    ]
    if len(space.plane):
        outline = seen(space.boxed(space.plane))
        scene.lines.append(Line(outline, "accent", 1.5, fill=0.2, name="the plane f = 0"))
    if len(space.cut):
        scene.lines.append(Line(seen(space.boxed(space.cut)), "ink", 2.5, name="the cut: f = 0"))
    for label in np.unique(space.labels).tolist():
        own = points[space.labels == label]
        if len(points) <= MAX_STEMS:
            stems = segments(seen(own), seen(own * (1, 1, 0) - (0, 0, 1)))
            scene.lines.insert(0, Line(stems, label, 1, opacity=0.25))
        scene.dots.append(Dots(seen(own), label, 5.5 if len(points) <= MAX_STEMS else 2.5))

    near_x, near_y = np.copysign(1.12, sin_turn), np.copysign(1.12, -cos_turn)
    rightmost = np.copysign(1, right[:2])
    places = seen(np.array([(0, near_y, -1), (near_x, 0, -1), (*rightmost, 1)]))
    scene.labels = [
        Label(x, y, name, "muted") for (x, y), name in zip(places, space.names, strict=True)
    ]
    return scene
