"""The changes that the board and the table of points can make to a setup."""

from dataclasses import replace
from string import ascii_uppercase
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from svmviz.data.dataset import MAX_ROWS, Dataset
from svmviz.record import ClassIndex, Coordinate, Record, RowIndex
from svmviz.work.setup import Setup

Point = tuple[Coordinate, Coordinate]


class Add(Record):
    """Features that the board does not show take their class's mean."""

    kind: Literal["add"] = "add"
    points: list[Point] = Field(min_length=1, max_length=MAX_ROWS)
    label: ClassIndex

    def apply(self, setup: Setup) -> Setup:
        data, count = _with_class(setup.data, self.label), len(self.points)
        if len(data) + count > MAX_ROWS:
            raise ValueError(f"The limit is {MAX_ROWS:,} points.")
        like = data.X[data.labels == self.label] if self.label in data.labels else data.X
        rows = np.tile(like.sum(axis=0) / max(len(like), 1), (count, 1))
        rows[:, setup.display.axes] = self.points
        return setup.with_points(
            replace(
                data,
                X=np.vstack([data.X, rows]),
                labels=np.append(data.labels, np.full(count, self.label)),
                held_out=np.append(data.held_out, np.zeros(count, bool)),
            )
        )


class RowEdit(Record):
    """An edit that names points by row, and so holds only for the points it was made on."""

    rows: list[RowIndex] = Field(min_length=1, max_length=MAX_ROWS)

    def apply(self, setup: Setup) -> Setup:
        if max(self.rows) >= len(setup.data):
            raise ValueError(f"There is no row {max(self.rows)}.")
        return setup.with_points(self._edited(setup))

    def _edited(self, setup: Setup) -> Dataset:
        raise NotImplementedError


class Move(RowEdit):
    kind: Literal["move"] = "move"
    to: Point

    def _edited(self, setup: Setup) -> Dataset:
        X = setup.data.X.copy()
        X[np.ix_(self.rows, setup.display.axes)] = self.to
        return replace(setup.data, X=X)


class Erase(RowEdit):
    kind: Literal["erase"] = "erase"

    def _edited(self, setup: Setup) -> Dataset:
        return setup.data.take(np.delete(np.arange(len(setup.data)), self.rows))


class Relabel(RowEdit):
    kind: Literal["relabel"] = "relabel"
    label: ClassIndex

    def _edited(self, setup: Setup) -> Dataset:
        labels = setup.data.labels.copy()
        labels[self.rows] = self.label
        return replace(_with_class(setup.data, self.label), labels=labels)


class Clear(Record):
    kind: Literal["clear"] = "clear"

    def apply(self, setup: Setup) -> Setup:
        return setup.with_points(setup.data.take(np.zeros(len(setup.data), bool)))


class Adjust(Record):
    """New values for some settings, display fields and knobs."""

    kind: Literal["adjust"] = "adjust"
    settings: dict[str, Any] = Field(default_factory=dict)
    display: dict[str, Any] = Field(default_factory=dict)
    knobs: dict[str, float] = Field(default_factory=dict)

    def apply(self, setup: Setup) -> Setup:
        display = {"knobs": setup.display.knobs | self.knobs, **self.display}
        return setup.with_settings(**self.settings).with_display(**display)


class FitView(Record):
    kind: Literal["fit"] = "fit"

    def apply(self, setup: Setup) -> Setup:
        return setup.framed()


Edit = Annotated[
    Add | Move | Erase | Relabel | Clear | Adjust | FitView, Field(discriminator="kind")
]


def spare_class_names(classes: tuple[str, ...]) -> list[str]:
    """The names that further classes get, in order."""
    return [letter for letter in ascii_uppercase if letter not in classes]


def _with_class(data: Dataset, label: int) -> Dataset:
    missing = max(0, label + 1 - len(data.classes))
    return replace(data, classes=data.classes + tuple(spare_class_names(data.classes)[:missing]))
