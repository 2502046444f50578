"""The catalogue of built-in data sets, each made from a small `Source` record."""

from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import AfterValidator, Field

from svmviz.data.dataset import MAX_ROWS, Dataset
from svmviz.data.shapes import SHAPES, generate
from svmviz.data.textbook import EXAMPLES
from svmviz.record import ClassIndex, Record


@dataclass(frozen=True)
class Entry:
    """`axes` are the two features that the board opens on."""

    title: str
    credit: str = ""
    axes: tuple[int, int] = (0, 1)


CATALOGUE = {
    "empty": Entry("Empty board"),
    "blobs": Entry("Blobs"),
    "moons": Entry("Moons"),
    "circles": Entry("Circles"),
    "xor": Entry("XOR"),
    "spirals": Entry("Spirals"),
    "outlier": Entry("An outlier"),
    "imbalanced": Entry("Imbalanced classes"),
    "three-blobs": Entry("Three blobs"),
    "iris": Entry("Iris", "Anderson and Fisher; scikit-learn's copy.", (2, 3)),
    "wine": Entry("Wine", "Forina and others, UCI; scikit-learn's copy.", (0, 6)),
    "breast-cancer": Entry(
        "Breast cancer", "Wolberg, Street and Mangasarian, UCI; scikit-learn's copy.", (0, 1)
    ),
    "spam": Entry(
        "Spam",
        "UCI Spambase, by Hopkins, Reeber, Forman and Suermondt of Hewlett-Packard Labs "
        "(CC BY 4.0), as R's kernlab has it.",
        (51, 52),
    ),
    **{name: Entry(example.title, example.credit) for name, example in EXAMPLES.items()},
}


def _in_catalogue(name: str) -> str:
    if name not in CATALOGUE:
        raise ValueError(f"there is no built-in set called {name!r}")
    return name


class Source(Record):
    """Size, noise and seed apply to generated shapes. `classes` picks some; None is all."""

    name: Annotated[str, Field(max_length=40), AfterValidator(_in_catalogue)]
    size: int = Field(default=60, ge=4, le=MAX_ROWS)
    noise: float = Field(default=0.25, ge=0, le=2)
    seed: int = Field(default=0, ge=0, lt=2**32)
    classes: tuple[ClassIndex, ...] | None = Field(default=None, min_length=1, max_length=10)


def build(source: Source) -> Dataset:
    if source.name in SHAPES:
        return generate(source.name, source.size, source.noise, source.seed)
    data = _fixed(source.name)
    if source.classes is None:
        return data
    kept = sorted(set(source.classes))
    if kept[-1] >= len(data.classes):
        raise ValueError(f"{source.name} has only {len(data.classes)} classes")
    data = data.take(np.isin(data.labels, kept))
    names = tuple(data.classes[index] for index in kept)
    return replace(data, labels=np.searchsorted(kept, data.labels), classes=names)


@cache
def _fixed(name: str) -> Dataset:
    if name in EXAMPLES:
        return EXAMPLES[name].dataset()
    if name == "empty":
        return replace(Dataset.from_columns([], [], ("x₁", "x₂")), classes=("A", "B"))
    if name == "spam":
        with files(__package__).joinpath("spam.csv.gz").open("rb") as packed:
            table = pd.read_csv(packed, compression="gzip")
        y = table.pop("type").to_numpy(str)
        return Dataset.from_columns(table, y, tuple(table.columns), "type")
    from svmviz.scikit import load_breast_cancer, load_iris, load_wine

    load, label_name = {
        "iris": (load_iris, "species"),
        "wine": (load_wine, "cultivar"),
        "breast-cancer": (load_breast_cancer, "diagnosis"),
    }[name]
    bunch = load()
    y = bunch.target_names[bunch.target]
    return Dataset.from_columns(bunch.data, y, tuple(map(str, bunch.feature_names)), label_name)
