"""How a setup is shown: which features, which part of the plane, which layers."""

from typing import Annotated, Literal, Self, get_args

import numpy as np
from pydantic import Field, model_validator

from svmviz.arrays import Floats
from svmviz.data.dataset import MAX_FEATURES
from svmviz.record import ClassIndex, FeatureIndex, Record

Layer = Literal["boundary", "margins", "shading", "support", "slack", "w", "svc"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
Edge = Annotated[float, Field(ge=-1e110, le=1e110)]
# Past this ratio of the two features' ranges, equal scales squash the points into a line.
MAX_EQUAL_RATIO = 10
# A board's width over its height, until the browser has said what it is.
USUAL_ASPECT = 1.6


class View(Record):
    """A box that must be visible.

    `unit` is the length on the vertical axis that is drawn as long as 1 on the horizontal.
    With None the axes are stretched apart to fill the board.
    """

    left: Edge = -3.0
    right: Edge = 3.0
    bottom: Edge = -2.0
    top: Edge = 2.0
    unit: float | None = Field(default=1.0, ge=1e-150, le=1e150)

    @model_validator(mode="after")
    def _has_area(self) -> Self:
        for low, high in ((self.left, self.right), (self.bottom, self.top)):
            if not high - low > max(1e-13 * abs(low), 1e-150):
                raise ValueError("the view has no area")
        return self

    @classmethod
    def around(cls, points: Floats, scale: Floats) -> Self:
        """Frame 2D points, so that geometry looks true once they are divided by `scale`."""
        if not len(points):
            return cls()
        low, high = points.min(axis=0), points.max(axis=0)
        spans = (high - low) / scale
        lopsided = len(points) >= 8 and 0 < MAX_EQUAL_RATIO * spans.min() < spans.max()
        if not lopsided:
            spans = np.full(2, spans.max() or 8.0)
        room = (0.08 if len(points) >= 8 else 0.3) * spans * scale
        room = np.maximum(room, np.maximum(1e-10 * np.abs(low), 1e-140))
        (left, bottom), (right, top) = low - room, high + room
        unit = None if lopsided else float(np.clip(scale[1] / scale[0], 1e-9, 1e9))
        return cls(left=left, right=right, bottom=bottom, top=top, unit=unit)

    def contains(self, points: Floats) -> bool:
        low, high = (self.left, self.bottom), (self.right, self.top)
        return bool(np.all((low <= points) & (points <= high)))

    def window(self, aspect: float) -> Self:
        """The box grown to fill a drawing area of this width-to-height ratio."""
        if self.unit is None:
            return self
        width = max(self.right - self.left, (self.top - self.bottom) / self.unit * aspect)
        height = width / aspect * self.unit
        x, y = (self.left + self.right) / 2, (self.bottom + self.top) / 2
        edges = (x - width / 2, x + width / 2, y - height / 2, y + height / 2)
        names = ("left", "right", "bottom", "top")
        return self.model_copy(update=dict(zip(names, edges, strict=True)))


class Display(Record):
    """axes: the board's two features. features: the Model and Tuning pages'; None is all.

    focus: the pair of classes shown in detail. knobs: a lesson's own controls.
    """

    axes: tuple[FeatureIndex, FeatureIndex] = (0, 1)
    features: tuple[FeatureIndex, ...] | None = Field(
        default=None, min_length=1, max_length=MAX_FEATURES
    )
    view: View = View()
    layers: tuple[Layer, ...] = Field(default=LAYERS, max_length=len(LAYERS))
    focus: tuple[ClassIndex, ClassIndex] | None = None
    knobs: dict[Annotated[str, Field(max_length=30)], Edge] = Field(default={}, max_length=30)
