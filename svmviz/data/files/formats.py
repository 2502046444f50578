"""Tell a file's format from its content, and hand it to that format's reader."""

import gzip
import io
import zlib
from dataclasses import replace

from svmviz.data.dataset import MAX_BYTES
from svmviz.data.files import workbook
from svmviz.data.files.delimited import read_delimited
from svmviz.data.files.libsvm import is_libsvm, read_libsvm
from svmviz.data.files.limits import check_bytes, check_rows, check_unpacked_bytes
from svmviz.data.files.matlab import read_matlab
from svmviz.data.files.table import Table
from svmviz.data.files.tabulate import tabulate
from svmviz.data.files.wording import quoted

_GZIP = b"\x1f\x8b"
# A spreadsheet may save every one of its 2**20 rows, empty or not.
_SPARE_LINES = 2**20


def sheet_names(content: bytes, name: str) -> tuple[str, ...]:
    """A workbook's sheets. Any other file has none."""
    content = _unpacked(content, name)
    return workbook.workbook_sheets(content) if content.startswith(workbook.SIGNATURES) else ()


def read_table(content: bytes, name: str, *, sheet: str | int | None = None) -> Table:
    """Read the file called `name`. Raises a ValueError that names the cause if it cannot."""
    content = _unpacked(content, name)
    if content.startswith(workbook.SIGNATURES):
        return workbook.read_workbook(content, sheet)
    if sheet is not None:
        raise ValueError(f"{quoted(name)} is not a workbook, so it has no sheets.")
    # Version 4 has no signature, and `save -ascii` writes plain text under the same extension.
    is_mat = name.lower().endswith(".mat") and (b"\0" in content[:128] or b"# name:" in content)
    if is_mat or content.startswith((b"MATLAB 5.0 MAT-file", b"MATLAB 7.3 MAT-file")):
        return read_matlab(content)
    lines, notes = _decoded(content, name)
    table = read_libsvm(lines) if is_libsvm(lines) else tabulate(read_delimited(lines))
    return replace(table, notes=(*notes, *table.notes))


def _unpacked(content: bytes, name: str) -> bytes:
    check_bytes(len(content))
    if content.startswith(_GZIP):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise ValueError(f"{quoted(name)} is a damaged or incomplete gzip file.") from error
        check_unpacked_bytes(len(content))
    return content


def _decoded(content: bytes, name: str) -> tuple[list[str], list[str]]:
    """The lines, and a note if their encoding is a guess."""
    import chardet

    encoding = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise ValueError(
            f"{quoted(name)} is not a text table, a workbook or a MATLAB file. Save it as CSV."
        )
    text = content.decode(encoding, errors="replace").lstrip("\ufeff").replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise ValueError(f"{quoted(name)} is empty.")
    check_rows(text.count("\n"), _SPARE_LINES)
    is_guess = not text.isascii() and not encoding.lower().startswith("utf")
    note = f"The text was read as {encoding}. If names look wrong, save the file as UTF-8."
    return text.split("\n"), [note] if is_guess else []
