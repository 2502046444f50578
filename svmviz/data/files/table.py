"""A file's columns, before any is chosen as a feature or the label."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import TYPE_CHECKING, Self

import numpy as np
import pyarrow as pa

from svmviz.arrays import Bools, Ints
from svmviz.data.files.column import Column
from svmviz.data.files.wording import listed, quoted

if TYPE_CHECKING:
    import pandas as pd

# The app's points export ends with result columns whose names start with this.
RESULT_PREFIX = "svm_"
SPLIT_COLUMN = RESULT_PREFIX + "split"
# Names, in lower-case words, that plainly mark the label.
LABEL_NAME = re.compile(
    r"(.* )?(labels?|class(es|e)?|target|klasse|clase|класс|标签|类别|ラベル)( (name|id|no|label))?"
)


@dataclass(frozen=True, eq=False)
class Table:
    """Columns with unique names.

    row_numbers: each row's number in the file, from 1, as an editor or spreadsheet shows it.
    notes: sentences on what was skipped or assumed.
    stated_features: the features, where the format itself says which they are.
    sheet: the sheet that was read, for a workbook.
    """

    data: tuple[Column, ...]
    row_numbers: Ints
    notes: tuple[str, ...] = ()
    stated_features: tuple[str, ...] = ()
    sheet: str | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.data)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def column(self, key: str | int) -> Column:
        """Find a column by position from 0, or by name, in another letter case if need be."""
        if isinstance(key, Integral):
            if -len(self.data) <= int(key) < len(self.data):
                return self.data[int(key)]
            raise ValueError(f"There is no column {key}: positions are 0 to {len(self.data) - 1}.")
        for spelling in (str, str.casefold):
            for column in self.data:
                if spelling(column.name) == spelling(str(key)):
                    return column
        names = listed([quoted(name) for name in self.columns], most=20)
        raise ValueError(f"There is no column {quoted(str(key))}. The columns are {names}.")

    @property
    def held_out(self) -> Bools:
        """The test rows of the app's own export. A file cut down to them alone has none."""
        if SPLIT_COLUMN in self.columns:
            tested = self.column(SPLIT_COLUMN).as_labels()[0] == "test"
            if not tested.all():
                return tested
        return np.zeros(len(self), bool)

    def without(self, names: list[str]) -> Self:
        return replace(self, data=tuple(each for each in self.data if each.name not in names))

    def preview(self, rows: int = 10) -> "pd.DataFrame":
        """The first rows as text, indexed by their row numbers."""
        import pandas as pd

        text = {each.name: each.cells[:rows].cast(pa.string()).to_pylist() for each in self.data}
        return pd.DataFrame(text, index=pd.Index(self.row_numbers[:rows], name="row"))


def is_export(header: list[str]) -> bool:
    return any(name.startswith(RESULT_PREFIX) for name in header)


def unique_names(names: Iterable[str]) -> list[str]:
    """Number the repeats: x, x (2), x (3)."""
    taken: dict[str, None] = {}
    for name in names:
        unique, copy = name, 1
        while unique in taken:
            copy += 1
            unique = f"{name} ({copy})"
        taken[unique] = None
    return list(taken)
