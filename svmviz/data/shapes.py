"""Generated point clouds.

Links carry these by name and seed, so their output must never change. RandomState's stream is
frozen, and rounding hides differences between platforms in the last digits.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from svmviz.arrays import Floats, Ints
from svmviz.data.dataset import Dataset

Cloud = tuple[Floats, Ints]


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _clusters(centres: list[tuple[float, float]], which: Ints, random: RandomState) -> Floats:
    return np.array(centres)[which] + 0.3 * random.standard_normal((len(which), 2))


def _blobs(size: int, random: RandomState) -> Cloud:
    labels = np.arange(size) % 2
    return _clusters([(-0.9, -0.5), (0.9, 0.5)], labels, random), labels


def _three_blobs(size: int, random: RandomState) -> Cloud:
    labels = np.arange(size) % 3
    return _clusters([(-1.3, -0.7), (1.3, -0.7), (0, 1.2)], labels, random), labels


def _moons(size: int, random: RandomState) -> Cloud:
    labels = np.arange(size) % 2
    arc = _polar(np.ones(size), random.uniform(0, np.pi, size)) - (0.5, 0.25)
    return 1.4 * arc * (1 - 2 * labels)[:, None], labels


def _circles(size: int, random: RandomState) -> Cloud:
    labels = np.arange(size) % 2
    return _polar(1.7 - 1.2 * labels, random.uniform(0, 2 * np.pi, size)), labels


def _xor(size: int, random: RandomState) -> Cloud:
    corner = np.arange(size) % 4
    return _clusters([(-1, -1), (-1, 1), (1, 1), (1, -1)], corner, random), corner % 2


def _spirals(size: int, random: RandomState) -> Cloud:
    labels = np.arange(size) % 2
    along = np.sqrt(np.linspace(0.02, 1, size))
    return _polar(2.6 * along, 2.6 * np.pi * along + np.pi * labels), labels


def _outlier(size: int, random: RandomState) -> Cloud:
    labels = np.arange(size) % 2
    points = _clusters([(-1.3, -0.5), (1.3, 0.5)], labels, random)
    points[1] = points[labels == 0].mean(axis=0)
    return points, labels


def _imbalanced(size: int, random: RandomState) -> Cloud:
    labels = (np.arange(size) % 10 == 1).astype(np.intp)
    return 1.6 * _clusters([(-0.3, -0.2), (0.55, 0.3)], labels, random), labels


SHAPES: dict[str, Callable[[int, RandomState], Cloud]] = {
    "blobs": _blobs,
    "three-blobs": _three_blobs,
    "moons": _moons,
    "circles": _circles,
    "xor": _xor,
    "spirals": _spirals,
    "outlier": _outlier,
    "imbalanced": _imbalanced,
}


def generate(shape: str, size: int, noise: float, seed: int) -> Dataset:
    random = RandomState(seed)
    points, labels = SHAPES[shape](size, random)
    points = np.round(points + noise * random.standard_normal(points.shape), 4)
    return Dataset.from_columns(points, np.array(["A", "B", "C"])[labels], ("x₁", "x₂"))
