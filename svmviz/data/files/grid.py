"""The rows of a text file or a sheet, before the table among them has been found."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from svmviz.data.files.limits import SPARE_COLUMNS, SPARE_ROWS, check_features, check_rows

# A row is one string with this between its cells: millions of small strings would be slow.
JOINT = "\x1f"
_BLANK_OR_RULE = re.compile(r"[-=_+:\s]*+")


@dataclass(frozen=True)
class Grid:
    """The rows that hold something, and their numbers in the file.

    separator: what parted the cells in the file: " " for any run of blanks, "" for a sheet.
    """

    rows: list[str]
    numbers: list[int]
    separator: str

    @classmethod
    def collect(cls, numbered_rows: Iterable[tuple[int, str]], separator: str) -> Self:
        rows, numbers = [], []
        for number, row in numbered_rows:
            if not _BLANK_OR_RULE.fullmatch(row):  # \s matches JOINT too
                rows.append(row)
                numbers.append(number)
                check_rows(len(rows), SPARE_ROWS)
                check_features(row.rstrip(JOINT).count(JOINT) + 1, SPARE_COLUMNS)
        return cls(rows, numbers, separator)

    def cells(self, index: int) -> list[str]:
        """A row's cells, without the empty ones at its end."""
        return [cell.strip() for cell in self.rows[index].rstrip().split(JOINT)]

    def width(self, index: int) -> int:
        """How many cells a row has, empty ones included."""
        return self.rows[index].count(JOINT) + 1


def spread(count: int, most: int) -> range:
    """Up to `most` indices, evenly spread, so that titles and footers are a small share."""
    return range(0, count, 1 + count // most)
