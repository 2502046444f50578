"""Excel and OpenDocument workbooks."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from svmviz.data.files.archive import check_archive
from svmviz.data.files.grid import JOINT, Grid
from svmviz.data.files.proposal import propose
from svmviz.data.files.table import Table
from svmviz.data.files.tabulate import tabulate
from svmviz.data.files.wording import listed, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")


def workbook_sheets(content: bytes) -> tuple[str, ...]:
    with _opened(content) as book:
        return _sheets(book)


def read_workbook(content: bytes, sheet: str | int | None) -> Table:
    """Read `sheet`, or else the first sheet that has a label and features."""
    with _opened(content) as book:
        names = _sheets(book)
        if isinstance(sheet, int) and 0 <= sheet < len(names):
            sheet = names[sheet]
        if sheet is not None and sheet not in names:
            known = listed([quoted(name) for name in names])
            raise ValueError(f"There is no sheet {quoted(str(sheet))}. The sheets are {known}.")
        tables, refusals = [], []
        for name in names if sheet is None else [str(sheet)]:
            try:
                table = tabulate(Grid.collect(_rows(book, name), separator=""))
            except ValueError as error:
                refusals.append(f"Sheet {quoted(name)}: {error}")
                continue
            note = [f"Read from sheet {quoted(name)}."] if len(names) > 1 else []
            tables.append(replace(table, sheet=name, notes=(*note, *table.notes)))
            if _holds_points(table):
                return tables[-1]
    if not tables:
        raise ValueError(" ".join(refusals[:3]) or "The workbook has no sheets.")
    return max(tables, key=len)


def _holds_points(table: Table) -> bool:
    """A sheet of notes may have numbers too, but no classes that recur."""
    proposal = propose(table)
    if proposal.label is None or not proposal.features:
        return False
    return 1 < table.column(proposal.label).class_count < len(table)


@contextmanager
def _opened(content: bytes) -> Iterator["CalamineWorkbook"]:
    from python_calamine import CalamineWorkbook

    try:
        if content.startswith(_ZIP):
            check_archive(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            yield book
    except (ValueError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a damaged file can make Calamine panic, which is no Exception
        raise ValueError(
            "The file is not a readable workbook: it is damaged, has a password, or is another "
            "kind of document or archive. Unzip it, or save the table as .xlsx or CSV."
        ) from error


def _sheets(book: "CalamineWorkbook") -> tuple[str, ...]:
    """Sheets of cells, the hidden ones last."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return tuple(sheet.name for sheet in sheets)


def _rows(book: "CalamineWorkbook", name: str) -> Iterator[tuple[int, str]]:
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges or []
    except MergedCellsNotSupported:  # OpenDocument
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    rows = sheet.to_python(skip_empty_area=False)
    # A label in a cell merged down the rows belongs to each of them.
    for (top, left), (bottom, right) in merged:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    for number, row in enumerate(rows, 1):
        texts = [repr(c).removesuffix(".0") if isinstance(c, float) else str(c) for c in row]
        yield number, JOINT.join(texts)
