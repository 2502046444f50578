"""One column of a table, read both as numbers and as classes."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats
from svmviz.data.files.cells import MISSING_NUMBER, MISSING_TEXT, readings, tidy
from svmviz.data.files.spreadsheet_text import unguard

_MISSING_SPELLINGS = sorted(
    {"NaN"} | {case(text) for text, case in product(MISSING_NUMBER, (str.lower, str.upper))}
)


@dataclass(frozen=True, eq=False)
class Column:
    """All arrays have shape (rows,).

    cells: an Arrow array of the text, or of the numbers if the file holds no text.
    values: NaN where the cell is missing or is no number.
    ambiguous: true where a cell such as 1,234 could be either of two numbers.
    verbatim: the text comes from the app's own export, so each spelling is meant.
    """

    name: str
    cells: pa.Array
    values: Floats
    missing: Bools
    ambiguous: Bools
    named: bool = True
    verbatim: bool = False

    @classmethod
    def from_numbers(cls, name: str, numbers: NDArray[Any]) -> Self:
        values = np.ascontiguousarray(numbers, dtype=float)
        return cls(name, pa.array(values), values, np.isnan(values), np.zeros(len(values), bool))

    @classmethod
    def from_text(cls, name: str, cells: pa.Array, mark: str = ".", doubtful: str = "") -> Self:
        """Read with decimal `mark`. A cell like 1,234 is ambiguous if its mark is `doubtful`."""
        if (plain := _plain_numbers(cells, mark)) is not None:
            return cls(name, cells, plain, np.isnan(plain), np.zeros(len(plain), bool))
        encoded = cells.dictionary_encode()
        texts, rows = encoded.dictionary.to_pylist(), encoded.indices.to_numpy()
        options = [readings(text) for text in texts]
        # A cell that fits only the other mark, such as 2,5 among 1.5 and 3.5, is still clear.
        values = [found.get(mark, next(iter(found.values()), math.nan)) for found in options]
        if re.search(rf"[{mark}]\d{{3}}$", "\n".join(texts), re.MULTILINE):
            doubtful += ".,".replace(mark, "")  # 1,234 among 0.697 may well be a slip
        ambiguous = [
            any(map(text.count, doubtful)) and len(set(found.values())) > 1
            for text, found in zip(texts, options, strict=True)
        ]
        missing = [text.lower() in MISSING_NUMBER for text in texts]
        return cls(name, cells, *(np.array(each)[rows] for each in (values, missing, ambiguous)))

    def text(self, row: int) -> str:
        return str(self.cells[row].cast(pa.string()).as_py())

    @cached_property
    def words(self) -> Bools:
        """True where a cell holds something other than a number."""
        return np.isnan(self.values) & ~self.missing

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers, so that a few typos are reported and do not hide the column."""
        return bool(np.count_nonzero(~np.isnan(self.values)) > np.count_nonzero(self.words))

    @cached_property
    def distinct(self) -> Floats:
        """The different finite numbers, in order."""
        return np.unique(self.values[np.isfinite(self.values)])

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and np.array_equal(self.values.round(), self.values, equal_nan=True)

    @cached_property
    def has_text_classes(self) -> bool:
        unread = np.isnan(self.values) if self.verbatim else self.words
        return bool(unread.any()) or not self.is_numeric

    @cached_property
    def class_of_text(self) -> dict[str, str]:
        """Each spelling's class. Missing values are left out."""
        texts = Counter(self.cells.cast(pa.string()).to_pylist())
        if self.verbatim:
            return {text: unguard(text) for text in texts if text}
        names = {text: tidy(text) for text, _ in texts.most_common()}
        names = {text: name for text, name in names.items() if name.lower() not in MISSING_TEXT}
        commonest = {_folded(name): name for name in reversed(names.values())}
        if len(commonest) == 1:  # case is all that tells classes such as AA, Aa and aa apart
            return names
        return {text: commonest[_folded(name)] for text, name in names.items()}

    @cached_property
    def class_count(self) -> int:
        return len(set(self.class_of_text.values()) if self.has_text_classes else self.distinct)

    def as_labels(self) -> tuple[NDArray[Any], Bools]:
        """Each row's class, and where there is none."""
        if not self.has_text_classes:
            return self.values, self.missing
        encoded = self.cells.dictionary_encode()
        names = [self.class_of_text.get(text, "") for text in encoded.dictionary.to_pylist()]
        labels = np.array(names, dtype=object)[encoded.indices.to_numpy()]
        return labels, labels == ""


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")


def _plain_numbers(cells: pa.Array, mark: str) -> Floats | None:
    """The whole column in one step, if it holds only plain numbers and missing values."""
    absent = pc.is_in(cells, pa.array(_MISSING_SPELLINGS, cells.type))
    if absent.true_count:
        cells = pc.if_else(absent, None, cells)
    if mark == ",":
        if pc.match_substring(cells, ".").true_count:
            return None
        cells = pc.replace_substring(cells, ",", ".")
    try:
        cells[:50].cast(pa.float64())  # a cast that fails on every row is slow
        return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def decimal_marks(cells: pa.Array) -> set[str]:
    """The decimal marks that a sample of the column shows beyond doubt."""
    sample = cells.take(np.arange(0, len(cells), 1 + len(cells) // 1000))
    marks: set[str] = set()
    for mark in ".,":
        for text in sample.filter(pc.match_substring(sample, mark)).to_pylist():
            if len(found := readings(text)) == 1:
                marks.update(found)
                break
    return marks
