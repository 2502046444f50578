"""A labelled table of points, and the limits on its size."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz.arrays import Bools, Floats, Ints

MAX_ROWS = 50_000
MAX_FEATURES = 500
MAX_CLASSES = 10
MAX_BYTES = 50 * 2**20
# Beyond this, squared distances and variances overflow.
MAX_MAGNITUDE = 1e100


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points with a class each. Arrays are never changed in place.

    X: shape (rows, features).
    labels: shape (rows,), each an index into `classes`. A class may have no rows.
    held_out: shape (rows,), true for test rows, which no fit sees.
    """

    X: Floats
    labels: Ints
    classes: tuple[str, ...]
    feature_names: tuple[str, ...]
    label_name: str
    held_out: Bools

    @classmethod
    def from_columns(
        cls, X: ArrayLike, y: ArrayLike, feature_names: tuple[str, ...], label_name: str = "class"
    ) -> Self:
        """Build from one label a row, numbers or text. Classes are sorted, as in scikit-learn."""
        values, labels = np.unique(np.asarray(y), return_inverse=True)
        classes = tuple(_class_name(value) for value in values.tolist())
        points = np.asarray(X, dtype=float).reshape(len(labels), len(feature_names))
        return cls(points, labels, classes, feature_names, label_name, np.zeros(len(labels), bool))

    @property
    def y(self) -> NDArray[Any]:
        """Each row's class: numbers if every class name is a plain number, else text."""
        for kind in (int, float):
            try:
                values = [kind(name) for name in self.classes]
            except ValueError:
                continue
            if tuple(map(_class_name, values)) == self.classes:
                return np.array(values)[self.labels]
        return np.array(self.classes)[self.labels]

    def __len__(self) -> int:
        return len(self.labels)

    def same_as(self, other: "Dataset") -> bool:
        return self is other or (
            (self.classes, self.feature_names) == (other.classes, other.feature_names)
            and np.array_equal(self.X, other.X)
            and np.array_equal(self.labels, other.labels)
            and np.array_equal(self.held_out, other.held_out)
        )

    def pair_name(self, first: int, second: int) -> str:
        return f"{self.classes[first]} vs {self.classes[second]}"

    def take(self, rows: Ints | Bools) -> Self:
        return replace(self, X=self.X[rows], labels=self.labels[rows], held_out=self.held_out[rows])

    def with_features(self, columns: tuple[int, ...]) -> Self:
        names = tuple(self.feature_names[column] for column in columns)
        return replace(self, X=self.X[:, list(columns)], feature_names=names)


def _class_name(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
