"""Turn a grid of text into a Table."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from svmviz.data.dataset import MAX_CLASSES
from svmviz.data.files.cells import is_number, tidy
from svmviz.data.files.column import Column, decimal_marks
from svmviz.data.files.grid import JOINT, Grid
from svmviz.data.files.layout import Layout, find_layout, too_many_cells
from svmviz.data.files.limits import check_rows
from svmviz.data.files.spreadsheet_text import unguard
from svmviz.data.files.table import RESULT_PREFIX, Table, is_export, unique_names
from svmviz.data.files.wording import quoted, rows_listed

_ESCAPE = "\x1b"


def tabulate(grid: Grid) -> Table:
    layout = find_layout(grid)
    check_rows(len(layout.body), spare=1)  # the last may yet prove to be a sum
    columns, notes = _columns(grid, layout)
    if _ends_with_sums(columns):
        layout = replace(layout, body=layout.body[:-1])
        columns, notes = _columns(grid, layout)
    check_rows(len(layout.body))
    if layout.header is None:
        notes.append("No header row was found, so the columns are numbered.")
    elif sum(map(is_number, layout.names)) > 1:
        notes.append(f"Row {grid.numbers[layout.header]} was taken as the header.")
    if skipped := sorted(set(range(len(grid.rows))) - {layout.header, *layout.body}):
        rows = rows_listed([grid.numbers[index] for index in skipped])
        notes.append(f"Skipped as titles, comments or totals: {rows}.")
    notes += [note for column in columns for note in _spelling_notes(column)]
    before_results = [column for column in columns if not column.name.startswith(RESULT_PREFIX)]
    features = before_results[:-1] if columns[0].verbatim else []
    stated = tuple(each.name for each in features) if all(c.is_numeric for c in features) else ()
    return Table(tuple(columns), np.array(grid.numbers)[layout.body], tuple(notes), stated)


def _columns(grid: Grid, layout: Layout) -> tuple[list[Column], list[str]]:
    exported = is_export(layout.names)
    headers = [unguard(name) if exported else tidy(name) for name in layout.names]
    headers += [""] * (layout.width - len(headers))
    cells = dict(enumerate(_cells_by_column(grid, layout)))
    cells = {
        i: text for i, text in cells.items() if headers[i] or pc.not_equal(text, "").true_count
    }
    names = unique_names(headers[place] or f"column {place + 1}" for place in cells)
    marks = {place: decimal_marks(text) for place, text in cells.items()}
    table_marks = set().union(*marks.values())
    columns = []
    for name, (place, text) in zip(names, cells.items(), strict=True):
        style = _number_style(marks[place] or table_marks, grid.separator)
        column = Column.from_text(name, text, *style)
        columns.append(replace(column, named=bool(headers[place]), verbatim=exported))
    return columns, ["Commas in numbers were read as decimal marks."] if "," in table_marks else []


def _cells_by_column(grid: Grid, layout: Layout) -> list[pa.Array]:
    """Split the rows with Arrow's CSV reader, which is several times faster than Python."""
    rows = [_fitted(grid, index, layout.width) for index in layout.body]
    for special in (_ESCAPE, "\n", "\r"):
        rows = [row.replace(special, _ESCAPE + special) for row in rows]
    text = "\n".join([*rows, ""]).encode()
    names = list(map(str, range(layout.width)))
    table = csv.read_csv(
        pa.py_buffer(text),
        csv.ReadOptions(column_names=names, block_size=len(text) + 1),
        csv.ParseOptions(
            delimiter=JOINT, quote_char=False, escape_char=_ESCAPE, ignore_empty_lines=False
        ),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    return [pc.utf8_trim_whitespace(column.combine_chunks()) for column in table.columns]


def _fitted(grid: Grid, index: int, width: int) -> str:
    """The row with exactly `width` cells."""
    row, extra = grid.rows[index], grid.width(index) - width
    if extra < 0:
        # Between blanks an empty cell leaves no trace, so no value has a sure column.
        return JOINT * (width - 1) if grid.separator == " " else row + JOINT * -extra
    if extra > 0:
        *cells, rest = row.split(JOINT, width)
        if rest.strip() and not rest.lstrip().startswith("#"):
            raise too_many_cells(grid, index, width)
        return JOINT.join(cells)
    return row


def _number_style(marks: set[str], separator: str) -> tuple[str, str]:
    """The decimal mark, and the mark that leaves a value such as 1,234 or 1.234 in doubt."""
    if marks == {","}:
        # A sheet's true numbers arrive with a point, whatever its text cells use.
        return ",", "" if separator else "."
    if marks == {"."} or (not marks and separator == ","):
        return ".", ""
    return (",", ".") if not marks and separator == ";" else (".", ",")


def _ends_with_sums(columns: list[Column]) -> bool:
    """Whether the last row adds up the others, though no word in it says so."""
    numeric = [each.values for each in columns if each.is_numeric and np.isfinite(each.values[-1])]
    with np.errstate(all="ignore"):
        sums = [v[-1] for v in numeric if np.isclose(np.nansum(v[:-1]), v[-1], rtol=1e-6, atol=0)]
    enough_rows = len(columns[0].values) > 10 and not columns[0].verbatim
    return enough_rows and sum(map(bool, sums)) >= max(2, len(numeric) - 1)


def _spelling_notes(column: Column) -> list[str]:
    if column.is_numeric or column.verbatim or column.class_count > MAX_CLASSES:
        return []
    return [
        f"In {quoted(column.name)}, {quoted(text)} was read as {quoted(name)}."
        for text, name in column.class_of_text.items()
        if tidy(text) != name
    ][:MAX_CLASSES]
