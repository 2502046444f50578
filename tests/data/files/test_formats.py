"""Workbooks, LIBSVM and MATLAB files, and the limits on all formats."""

import gzip
import io
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy import sparse
from scipy.io import savemat

from svmviz.data.dataset import MAX_BYTES, MAX_ROWS
from svmviz.data.files import load, read_table, sheet_names

X = np.array([[1.234, 2.0], [0.1 + 0.7, -4.5], [5.0, 6.5], [7.5, 0.0]])
Y = np.array([1, 1, 2, 2])
ROWS = [["u", "v", "kind"], *([*point, int(y)] for point, y in zip(X.tolist(), Y, strict=True))]

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def load_bytes(tmp_path):
    def write_and_load(content, name="data", **options):
        (tmp_path / name).write_bytes(content)
        return load(tmp_path / name, **options)

    return write_and_load


def xlsx(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(sheet)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def mat(options=(), **variables):
    savemat(stream := io.BytesIO(), variables, **dict(options))
    return stream.getvalue()


def archive(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return stream.getvalue()


def ods(rows, first_repeated=1):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p>'
        return f'<table:table-cell office:value-type="float" office:value="{value}">'

    cells = ("".join(cell(value) + "</table:table-cell>" for value in row) for row in rows)
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    repeats = f'table:number-columns-repeated="{first_repeated}" office:'
    body = body.replace("office:", repeats, 1)
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="data">{body}</table:table>',
        }
    )


SAME_POINTS = {
    "plain.xlsx": xlsx(data=ROWS),
    "notes first.xlsx": xlsx(empty=[], notes=[["Read me"], ["version", 2]], data=ROWS),
    "offset.xlsx": xlsx(data=[["Title"], [], *([None, *row] for row in ROWS), ["Total", 14.5]]),
    "merged.xlsx": xlsx(lambda sheet: sheet.merge_cells("C2:C3"), data=ROWS),
    "side note.xlsx": xlsx(lambda sheet: sheet.cell(3, 6, "check this"), data=ROWS),
    "plain.ods": ods(ROWS),
    "misnamed.xls": "\n".join("\t".join(map(str, row)) for row in ROWS).encode(),
    "libsvm": b"# c\n1 1:1.234 2:2\n+1 1:0.7999999999999999 2:-4.5 # c\n\n2 1:5 2:6.5\n2 1:7.5",
    "from zero.gz": gzip.compress(
        b"1 0:1.234 1:2\n1 0:.7999999999999999 1:-4.5\n2 0:5 1:6.5\n2 0:7.5"
    ),
    "plain.mat": mat(X=X, y=Y),
    "compressed.mat": mat({"do_compression": True}, data=X, labels=Y[:, None], C=1.0),
    "version 4.mat": mat({"format": "4"}, X=X, y=Y.astype(float)),
    "transposed.mat": mat(X=X.T, y=Y),
    "sparse.mat": mat(X=sparse.csc_array(X), y=Y),
    "struct.mat": mat(data={"X": X, "y": Y}),
    "validation.mat": mat(Xval=np.ones((9, 2)), yval=np.ones(9), X=X, y=Y),
    "one matrix.mat": mat(data=np.column_stack([X, Y])),
    "vectors.mat": mat(y=Y, u=X[:, 0], v=X[:, 1]),
    "cell labels.mat": mat(meas=X, species=Y.astype(str).astype(object)),
}


@pytest.mark.parametrize("name", SAME_POINTS)
def test_same_points_in_every_format(load_bytes, name):
    dataset = load_bytes(SAME_POINTS[name], name)
    assert dataset.X.tolist() == X.tolist()
    assert dataset.y.tolist() == Y.tolist()


def test_sheets_are_listed_and_picked(load_bytes):
    content = xlsx(first=ROWS, second=ROWS[:-1])
    assert sheet_names(content, "b.xlsx") == ("first", "second")
    assert sheet_names(b"1,2\n", "b.csv") == ()
    assert read_table(content, "b.xlsx").sheet == "first"
    assert len(load_bytes(content, sheet="second")) == 3
    with pytest.raises(ValueError, match="The sheets are “first” and “second”"):
        load_bytes(content, sheet="third")


def wide(features):
    return "\n".join("0.5," * features + label for label in "abab").encode()


def tall(rows):
    return b"u,c\n" + b"0.5,a\n" * (rows - 1) + b"1.5,b\n"


def test_tables_at_the_limits_load(load_bytes):
    assert load_bytes(wide(500)).X.shape == (4, 500)
    assert len(load_bytes(tall(MAX_ROWS))) == MAX_ROWS


REFUSALS = {
    "file is larger than the limit of 50 MB": lambda: bytes(MAX_BYTES + 1),
    "After decompression": lambda: gzip.compress(bytes(MAX_BYTES + 1), 1),
    "decompression, the file is larger": lambda: archive({"sheet.xml": bytes(MAX_BYTES + 1)}),
    "decompression.*50 MB": lambda: mat({"do_compression": True}, X=np.zeros((20_000, 400))),
    "limit of 50,000": lambda: tall(MAX_ROWS + 1),
    "501 columns, more than the limit of 500 features": lambda: wide(501),
    "limit of 500 features": lambda: wide(100_000),
    "limit of 10 classes": lambda: "".join(f"{i}.5,c{i % 11}\n" for i in range(44)).encode(),
    "index 2,000,000,000": lambda: b"1 1:1\n-1 2000000000:1\n",
    "Row 2 .*up to 500 features": lambda: b"1 1:1\n-1 99999999999999999999:1\n",
    "Row 4 is not in LIBSVM format": lambda: b"1 1:1\n\n-1 1:2\n1 2:1 1:x\n-1 1:3\n",
    "Row 2 has “inf”": lambda: b"1 1:1\n-1 1:inf\n",
    "Row 4 has “x”": lambda: xlsx(lambda sheet: sheet.cell(4, 1, "x"), data=[[], *ROWS]),
    "row 1,048,576 and column 16,384": lambda: xlsx(lambda s: s.cell(2**20, 2**14, 1), data=ROWS),
    "row 5 and column 3,000,002": lambda: ods(ROWS, first_repeated=3_000_000),
    "not a readable workbook": lambda: xlsx(data=ROWS)[:-200],
    "Unzip it": lambda: archive({"table.csv": "1,2\n"}),
    "has a password": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "7.3.*-v7": lambda: b"MATLAB 7.3 MAT-file".ljust(600),
    "MATLAB file is damaged": lambda: mat(X=X, y=Y)[:200],
    # The type code of X's values, which loadmat trusts.
    "damaged, or is not one": lambda: mat(X=X, y=Y).replace(b"\x09\0\0\0@", b"\xee\0\0\0@"),
    "4 rows, but “y” has 3": lambda: mat(X=X, y=Y[:3]),
    "no array of numbers": lambda: mat(title="iris"),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals_name_the_cause(load_bytes, message):
    with pytest.raises(ValueError, match=message):
        load_bytes(REFUSALS[message]())
