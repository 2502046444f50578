"""Size checks on a zipped workbook, made before Calamine sees it.

Calamine unpacks without limit, and sets memory aside for a sheet's whole rectangle, so one stray
cell far from the table could end the process.
"""

import io
import re
import zipfile

from svmviz.data.files.limits import check_unpacked_bytes

MAX_SHEET_CELLS = 10_000_000
_EXCEL_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*>')
_OPENDOCUMENT_TAG = re.compile(rb"<table:(table|table-row|table-cell)( [^>]*)?>")
_REPEATS = re.compile(rb'-repeated="(\d+)"')


def check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked_bytes(sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            extent = _opendocument_extent if member.filename == "content.xml" else _excel_extent
            height, width = extent(archive.read(member))
            if height * width > MAX_SHEET_CELLS:
                raise ValueError(
                    f"A sheet has values as far as row {height:,} and column {width:,}, past the "
                    f"limit of {MAX_SHEET_CELLS:,} cells. Clear the cells outside the table."
                )


def _excel_extent(xml: bytes) -> tuple[int, int]:
    places = _EXCEL_CELL.findall(xml) or [(b"A", b"0")]
    letters = max({column for column, _ in places}, key=lambda text: (len(text), text))
    width = sum((code - ord("@")) * 26**power for power, code in enumerate(reversed(letters)))
    return int(places[-1][1]), width


def _opendocument_extent(xml: bytes) -> tuple[int, int]:
    height = width = row = column = 0
    for tag, attributes in _OPENDOCUMENT_TAG.findall(xml):
        count = int(repeats[1]) if (repeats := _REPEATS.search(attributes)) else 1
        if tag == b"table-cell":
            column += count
            if b"value-type" in attributes:
                height, width = max(height, row), max(width, column)
        else:
            row, column = row + count if tag == b"table-row" else 0, 0
    return height, width
