"""A Scene is plain geometry in data coordinates. The board and Plotly both just paint it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Floats, Ints
from svmviz.work.display import View

# A class index, or the name of a Palette field such as "ink".
Colour = str | int


@dataclass(frozen=True, eq=False)
class Line:
    """Polylines of shape (m, 2), parted by rows of NaN. A `name` puts it in the legend.

    fill: the opacity with which closed outlines are filled. arrows: heads at the end, or both.
    """

    points: Floats
    colour: Colour = "ink"
    width: float = 1.5
    dash: tuple[float, ...] = ()
    opacity: float = 1.0
    fill: float = 0.0
    arrows: int = 0
    name: str = ""


@dataclass(frozen=True, eq=False)
class Dots:
    """Markers other than the data's own points. A class colour brings the class's shape."""

    points: Floats
    colour: Colour = "ink"
    radius: float = 4.0
    name: str = ""


@dataclass(frozen=True)
class Label:
    """Text beside a place. Where labels would collide, the earlier one is kept."""

    x: float
    y: float
    text: str
    colour: Colour = "ink"


@dataclass(frozen=True, eq=False)
class Shading:
    """Values on an even grid from corner to corner of the window, bottom row first.

    With a `pair` (negative class, positive class) they are f. Without, they are the winning
    class, plus TIED where the vote is a tie.
    """

    values: NDArray[np.float32] | NDArray[np.uint8]
    pair: tuple[int, int] | None
    visible: bool = True


TIED = 128


class Ring(IntEnum):
    NONE = 0
    FREE = 1
    BOUND = 2
    FLAGGED = 3


@dataclass(frozen=True, eq=False)
class Marks:
    """What is drawn round each data point: a `Ring` and its size from 0 to 1.

    With a `hard` margin no α has an upper bound, and the legend names none.
    """

    rings: Ints
    sizes: Floats
    hard: bool = False
    flag_name: str = "cannot be parted"


@dataclass(eq=False)
class Scene:
    """`faded` are the classes that take no part. A `bare` scene has no axes or data points."""

    window: View
    shading: Shading | None = None
    lines: list[Line] = field(default_factory=list)
    dots: list[Dots] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    marks: Marks | None = None
    faded: tuple[int, ...] = ()
    bare: bool = False


def joined(polylines: Iterable[Floats]) -> Floats:
    gap = np.full((1, 2), np.nan)
    return np.concatenate([np.empty((0, 2)), *(part for line in polylines for part in (line, gap))])


def segments(starts: Floats, ends: Floats) -> Floats:
    return np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, 2)
