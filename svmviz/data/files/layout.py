"""Find the header and the data rows among titles, comments and footers."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from svmviz.data.files.cells import MISSING_NUMBER, is_number, is_word, readings
from svmviz.data.files.grid import JOINT, Grid, spread
from svmviz.data.files.limits import SPARE_ROWS
from svmviz.data.files.table import LABEL_NAME, is_export

_COMMENT_MARK = re.compile(r"(#+|%+|//)\s*")
_FRACTION = re.compile(r"[.,]\d")
_UNIT = re.compile(r"[\[(].*[\])]|in \w+|[cmkµ]?[mgls]|%|°.?|years?|units?|-+", re.IGNORECASE)
_TOTAL = re.compile(
    r"(grand |sub)?(totale?s?|sum|summe|gesamt|somme|suma|итого|合计|总计|合計|합계"
    r"|mean|average|avg|median|std|sd|min|max|count|mittelwert|moyenne|平均值?)\b.{0,12}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Layout:
    """Indices into a grid's rows. `names` is empty if there is no header."""

    header: int | None
    names: list[str]
    body: list[int]
    width: int


class _Profile:
    """What the columns usually hold, judged from a sample of rows."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        sample = [i for i in spread(len(grid.rows), 60) if any(map(is_number, grid.cells(i)))]
        sample = [i for i in sample if not _COMMENT_MARK.match(grid.rows[i])] or sample
        if not sample:
            raise ValueError("No table of numbers was found: features must be numbers.")
        widths = Counter(grid.width(index) for index in sample)
        self.width = max(widths, key=lambda width: (widths[width], width))
        rows = [grid.cells(index) for index in sample]
        self.columns = [
            [row[place] for row in rows if place < len(row) and row[place]]
            for place in range(max(map(len, rows)))
        ]
        self.dense = {i for i, cells in enumerate(self.columns) if 2 * len(cells) > len(rows)}
        self.numeric = {
            place
            for place, cells in enumerate(self.columns)
            if sum(map(is_number, cells[-15:])) > sum(map(is_word, cells[-15:]))
        }

    def recurs(self, place: int, cell: str) -> bool:
        return place < len(self.columns) and self.columns[place].count(cell) > 1

    def has_known_label(self, cells: list[str]) -> bool:
        return any(i not in self.numeric and self.recurs(i, cell) for i, cell in enumerate(cells))

    def is_data(self, index: int) -> bool:
        cells = self.grid.cells(index)
        if self.is_comment(index) or (index == 0 and is_export(cells)):
            return False
        measured = [cell for place, cell in enumerate(cells) if place in self.numeric]
        numbers, words = sum(map(is_number, measured)), sum(map(is_word, measured))
        if numbers > words or (len(cells) > 1 and not any(map(is_word, cells))):
            return True
        if numbers == words > 0 and self.is_complete(index):
            return self.has_known_label(cells) or self.dense <= self.numeric
        return (numbers > 0 or words == 0) and self.has_known_label(cells)

    def is_complete(self, index: int) -> bool:
        return self.dense <= {place for place, cell in enumerate(self.grid.cells(index)) if cell}

    def is_comment(self, index: int) -> bool:
        """A label such as #1, or an error such as #N/A, starts no comment."""
        if not _COMMENT_MARK.match(self.grid.rows[index].lstrip(" ")):
            return False
        cells = self.grid.cells(index)
        if cells[0].lower() in MISSING_NUMBER:
            return False
        looks_like_data = self.grid.width(index) == self.width and any(map(is_number, cells))
        return 0 in self.numeric or cells[0][1:2] in ("", " ") or not looks_like_data

    def is_footer(self, index: int) -> bool:
        cells = self.grid.cells(index)
        if not self.is_data(index):
            return not (self.is_complete(index) and any(map(is_number, cells)))
        totals = [(place, cell) for place, cell in enumerate(cells) if _TOTAL.fullmatch(cell)]
        # "Average" may be a class, and in a tiny table a class may have one row.
        return any(
            place in self.numeric
            or not self.is_complete(index)
            or (len(self.grid.rows) > 10 and sum(cell in row for row in self.grid.rows) == 1)
            for place, cell in totals
        )

    def is_numeric_header(self, index: int) -> bool:
        """Names such as 0, 1, 2 or 2019, 2020, class: in order, and unlike the rows below."""
        cells = self.grid.cells(index)
        numbers = [min(found.values()) for found in map(readings, cells) if found]
        if not numbers or self.has_known_label(cells):
            return False
        steps = {round(after - before, 9) for before, after in pairwise(numbers)}
        counts_up = steps == {1} and (numbers[0] == 0 or numbers[:3] == [1, 2, 3])
        rises = min(steps, default=0) > 0 and (
            len(numbers) > (2 if len(steps) == 1 else 5) or 1900 <= numbers[0] <= 2100
        )
        for cell, column in zip(cells, self.columns, strict=False):
            below = column[1:]
            if len(below) < 4 or cell in below:
                continue
            # A first row may be the only one of its class, so a new word is not proof enough.
            heads_classes = is_word(cell) and len(set(below)) <= len(below) / 3
            if heads_classes and (counts_up or rises or LABEL_NAME.fullmatch(cell.lower())):
                return True
            heads_fractions = len(numbers) > 2 and all(map(_FRACTION.search, below))
            if counts_up and cell.isdigit() and (heads_fractions or all(map(is_word, below))):
                return True
        return counts_up and not cells[0] and 0 in self.dense  # pandas, above its index


def find_layout(grid: Grid) -> Layout:
    profile = _Profile(grid)
    top = range(min(len(grid.rows), SPARE_ROWS))
    first = next((i for i in top if profile.is_data(i)), None)
    if first is None:
        raise ValueError("No rows of data were found: each needs numbers and a class.")
    # Details above the header, such as "Rows, 150", can pass for a data row with gaps.
    full = next((i for i in top[first:50] if profile.is_complete(i) and profile.is_data(i)), first)
    header = _text_header(profile, [i for i in range(full) if not profile.is_data(i)])
    if header is None:
        header = next(filter(profile.is_numeric_header, range(first, full + 1)), None)
    start = first if header is None else header + 1
    while start < full and not profile.is_data(start):
        start += 1
    end = len(grid.rows)
    has_footer = header is None or not is_export(grid.cells(header))
    while has_footer and end > start and profile.is_footer(end - 1):
        end -= 1
    repeat = None if header is None else grid.rows[header]
    body = [i for i in range(start, end) if grid.rows[i] != repeat and not profile.is_comment(i)]
    if not body:
        raise ValueError("The table has a header but no rows of data.")
    names = [] if header is None else _aligned_names(profile, header, body)
    if header is None and first and len(above := grid.cells(first - 1)) > 2:
        is_title = grid.separator == " " or profile.is_comment(first - 1)
        is_title |= any(map(is_number, above))
        if not is_title and grid.width(first - 1) < profile.width:
            raise too_many_cells(grid, first, len(above))
    return Layout(header, names, body, max(profile.width, len(names)))


def _names(profile: _Profile, index: int) -> list[str]:
    """A header's cells. NumPy writes `# ` before them, but "# of rooms" is a name."""
    names = profile.grid.cells(index)
    if profile.grid.separator == " " and _COMMENT_MARK.fullmatch(names[0]):
        return names if len(names) == profile.width else names[1:]
    if not is_export(names):
        names[0] = re.sub(r"^# ?(?=\w)(?!of )", "", names[0])
    return names


def _text_header(profile: _Profile, candidates: list[int]) -> int | None:
    """The row that names most columns: the last such, unless it only gives units."""
    grid, used = profile.grid, max(profile.dense, default=0) + 1
    scores = {}
    for index in candidates:
        names = _names(profile, index)
        fits = len(names) <= profile.width or grid.separator != " "
        filled = [name for name in names if name]
        fits &= grid.width(index) >= used - (index == candidates[-1])
        if fits and 2 * len(filled) >= max(len(profile.dense), 3):
            units = sum(bool(_UNIT.fullmatch(name)) for name in filled)
            mostly_units = 2 * units > len(filled) or len(set(filled)) == 1
            only_names = not mostly_units and not profile.has_known_label(names)
            scores[index] = (min(len(filled), len(profile.dense) - 1), only_names, index)
    return max(scores, key=lambda index: scores[index], default=None)


def _aligned_names(profile: _Profile, header: int, body: list[int]) -> list[str]:
    grid, names = profile.grid, _names(profile, header)
    used = max(profile.dense, default=0) + 1
    if len(names) != used - 1 or (grid.width(header) >= used and grid.separator != " "):
        return names
    # R and pandas leave out the header cell above row names.
    row_names = [grid.rows[index].partition(JOINT)[0].strip() for index in body]
    all_differ = len(set(row_names)) == len(row_names)
    if all_differ and all(name.isdigit() or is_word(name) for name in row_names):
        return ["", *names]
    if grid.separator == " ":
        return names
    raise too_many_cells(grid, body[0], len(names))


def too_many_cells(grid: Grid, index: int, expected: int) -> ValueError:
    return ValueError(
        f"Row {grid.numbers[index]} has {len(grid.cells(index))} cells, but the table has "
        f"{expected} columns. Name every column, and put quotation marks around a value that "
        "contains the separator."
    )
