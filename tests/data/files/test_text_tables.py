"""The same small table, saved in the many ways in which people save one."""

import gzip

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz.data.files import propose, read_table, to_dataset

X = [[5.1, -3.5], [4.9, 3.0], [6.25, 2.5], [7.0, 0.2], [5.5, 1.5], [6.5, 2.75]]
Y = ["a", "a", "b", "b", "a", "b"]
BODY = "".join(f"{u},{v},{label}\n" for (u, v), label in zip(X, Y, strict=True))
CSV = "len,wid,kind\n" + BODY
FRAME = pd.DataFrame(X, columns=["len", "wid"]).assign(kind=Y)


def loaded(content):
    table = read_table(content.encode() if isinstance(content, str) else content, "pasted")
    proposal = propose(table)
    return to_dataset(table, proposal.features, proposal.label)


def european(separator):
    return CSV.replace(",", separator).replace(".", ",")


SAME_TABLE = {
    "plain": CSV,
    "windows": ("\ufeff" + CSV).replace("\n", "\r\n"),
    "old mac": CSV.replace("\n", "\r"),
    "doubled returns": CSV.replace("\n", "\r\r\n"),
    "utf-16": CSV.replace(",", "\t").encode("utf-16"),
    "utf-16 without mark": CSV.encode("utf-16-le"),
    "gzip": gzip.compress(CSV.encode()),
    "sep line": "sep=;\n" + european(";"),
    "decimal commas": european(";"),
    "decimal commas, tabs": european("\t"),
    "decimal commas, spaces": european(" "),
    "decimal commas, quoted": FRAME.to_csv(index=False, decimal=","),
    "one decimal comma": CSV.replace(",", ";").replace("4.9", "4,9"),
    "padded": CSV.replace(",", " , "),
    "comma and tab": CSV.replace(",", ",\t"),
    "two tabs": CSV.replace(",", "\t").replace("5\t", "5\t\t"),
    "tabs and spaces": CSV.replace("5,", "5 ").replace(",", "\t"),
    "non-breaking spaces": CSV.replace(",", "\xa0,"),
    "unicode minus": CSV.replace("-", "−"),
    "full-width digits": CSV.replace("4.9", "４．９"),
    "bracketed negatives": CSV.replace("-3.5", "(3.5)"),
    "trailing minus": CSV.replace("-3.5", "3.5-"),
    "label with a full stop": CSV.replace("3.0,a", "3.0,ａ."),
    "saved as one column": "".join(f'"{line}"\n' for line in CSV.splitlines()),
    "all quoted": FRAME.to_csv(index=False, quoting=1),
    "trailing separator": CSV.replace("\n", ",\n"),
    "trailing separator in the body": "len,wid,kind\n" + BODY.replace("\n", ",\n"),
    "offset": ",,,\n" + "".join(f",{line}\n" for line in CSV.splitlines()),
    "empty rows": CSV.replace("\n", "\n\n,,\n"),
    "title": "Flowers, measured, 2024\n\n" + CSV,
    "padded title": "Flowers,,\n,,\n" + CSV,
    "details": "Exported by,Lab 4\nRows,6\nDate,2024-01-05\n" + CSV,
    "group names": "Size,Size,Other\n" + CSV,
    "units": "len,wid,kind\ncm,cm,\n" + BODY,
    "bracketed units": "len,wid,kind\n[cm],[furlong],[-]\n" + BODY,
    "comments": "# one, two, three\n" + CSV.replace("7.0", "# later\n#9.9,9.9,b\n7.0"),
    "numpy header": "# " + CSV.replace(",", " "),
    "numpy header, commas": "# " + CSV,
    "footer": CSV + "\nSource: a survey, 2020\n",
    "totals": CSV + "Total,6.45,\n",
    "means": CSV + "Mean,1.07,b\n",
    "repeated header": CSV.replace("7.0", "len,wid,kind\n7.0"),
    "fence": f"```csv\n{CSV}```\n",
    "markdown": "".join(f"| {line.replace(',', ' | ')} |\n" for line in CSV.splitlines()).replace(
        "\n", "\n|---|:--|--:|\n", 1
    ),
    "pandas index": FRAME.to_csv(),
    "shuffled pandas index": FRAME.set_axis([40, 7, 19, 3, 88, 5]).to_csv(),
    "index saved twice": FRAME.reset_index(names="Unnamed: 0").to_csv(),
    "printed frame": FRAME.to_string(),
    "row names": FRAME.set_axis(list("uvwxyz")).to_csv(sep=" ", index_label=False),
    "label first": FRAME[["kind", "len", "wid"]].to_csv(index=False),
    "label case": CSV.replace("3.0,a", "3.0, A "),
    "cell with a line break": FRAME.assign(note=[f"see\n{i}, {i}" for i in range(6)]).to_csv(),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_same_table_however_saved(name):
    result = loaded(SAME_TABLE[name])
    assert result.dataset.X.tolist() == X
    assert result.dataset.y.tolist() == Y
    assert (result.dataset.feature_names, result.dataset.label_name) == (("len", "wid"), "kind")
    assert result.dropped == ()


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "Flowers\n" + BODY,
        BODY.replace(",", "   "),
        str(np.column_stack([X, [0, 0, 1, 1, 0, 1]])),
        repr(np.column_stack([X, [0, 0, 1, 1, 0, 1]])),
        "% a, b\n@relation flowers\n@data\n" + BODY,
        "0,1,2\n" + BODY,
        "0,1,kind\n" + BODY,
        "2019,2020,class\n" + BODY,
        pd.DataFrame(FRAME.to_numpy()).to_csv(),
        "0,1,2\n" + BODY.replace("a", "0").replace("b", "1"),
    ],
)
def test_no_header_or_a_header_of_numbers(text):
    assert loaded(text).dataset.X.tolist() == X


@pytest.mark.parametrize(
    "text",
    [
        "1,2,1\n2,3,1\n3,3,1\n2,1,-1\n3,2,-1",
        "1 2 a\n2 3 b\n3 3 b\n2 1 b\n3 2 b",
        "0,1,1\n1,0,1\n0,0,0\n1,1,0",
        "1\t3\t3\n1\t4\t3\n-1\t1\t1",
        "1,0\n2,1",
    ],
)
def test_a_textbook_example_keeps_every_row_and_column(text):
    dataset = loaded(text).dataset
    rows = [line.replace(",", " ").split() for line in text.splitlines()]
    assert dataset.X.shape == (len(rows), len(rows[0]) - 1)
    assert len(dataset.classes) == 2


@pytest.mark.parametrize("gap", [" ", "   "])
@pytest.mark.parametrize("other", ["b", "Iris virginica"])
def test_labels_with_spaces_between_blanks(gap, other):
    text = CSV.replace(",a", ",Iris setosa").replace(",b", f",{other}").replace(",", gap)
    dataset = loaded(text).dataset
    assert dataset.X.tolist() == X
    assert set(dataset.classes) == {"Iris setosa", other}


@pytest.mark.parametrize(
    ("separator", "cells", "expected"),
    [
        (",", ['"19,000"', '"1,200"', "800"], [19000, 1200, 800]),
        (",", ['"$1,234.50"', "-$3.00", "$0.25"], [1234.5, -3, 0.25]),
        (";", ["1.234,5", "2.000", "3,5 €"], [1234.5, 2000, 3.5]),
        (";", ["1 234,5", "2\u202f000", "3,5"], [1234.5, 2000, 3.5]),
        (";", ["1'234.5", "2’000", "3.5"], [1234.5, 2000, 3.5]),
        (";", ["1,234", "2,500", "3,125"], [1.234, 2.5, 3.125]),
        ("\t", ["1,234", "0,500", "3,125"], [1.234, 0.5, 3.125]),
        ("\t", ["1,234", "1,234,567", "5"], [1234, 1234567, 5]),
        (",", ["50%", "12.5 %", "1E+02"], [0.5, 0.125, 100]),
    ],
)
def test_number_styles(separator, cells, expected):
    rows = [("v", "kind"), *zip(cells, "aba", strict=True)]
    assert loaded("\n".join(map(separator.join, rows))).dataset.X[:, 0].tolist() == expected


@pytest.mark.parametrize("spelling", ["", "NA", "n/a", "NaN", "?", "null", "None", "-", "#N/A"])
@pytest.mark.parametrize(("cell", "row"), [("5.1", 3), ("6.25", 5), ("6.5", 8)])
def test_missing_values_drop_their_row_and_say_which(spelling, cell, row):
    result = loaded("Title\n" + CSV.replace(f"{cell},", f"{spelling},"))
    assert result.dropped == (row,)
    assert result.dropped_message.endswith(f"row {row}.")
    assert result.dataset.X.tolist() == X[: row - 3] + X[row - 2 :]


def test_a_gap_between_blanks_never_shifts_values():
    result = loaded("kind u v w\na 1.5 2.5 3\nb 2.5 7\nb 4.5 1.5 9\na 0.5 0.5 4\n")
    assert result.dropped == (3,)


@pytest.mark.parametrize(
    "names",
    [("None", "Severe"), ("+", "-"), ("#1", "#2"), ("AA", "aa"), ("Average", "Good"), ("是", "否")],
)
@pytest.mark.parametrize("order", [["kind", "len", "wid"], ["len", "wid", "kind"]])
def test_labels_that_look_like_something_else(names, order):
    labels = [names[label == "a"] for label in Y]
    assert loaded(FRAME.assign(kind=labels)[order].to_csv(index=False)).dataset.y.tolist() == labels


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ("größer", "süß")),
        ("gbk", ("这是好的西瓜", "这是坏的西瓜")),
        ("cp1251", ("больной", "здоровый")),
        ("shift_jis", ("合格です", "不合格です")),
    ],
)
def test_legacy_encodings(encoding, names):
    labels = [names[label == "a"] for label in Y]
    text = FRAME.assign(kind=labels).to_csv(index=False)
    assert loaded(text.encode(encoding)).dataset.y.tolist() == labels
    assert "save the file as UTF-8" in read_table(text.encode(encoding), "x").notes[0]


@pytest.mark.parametrize("first", ["5.5,1.5,c", "1.5,5.5,c", "3,8,c"])
def test_a_first_row_alone_in_its_class_is_no_header(first):
    assert loaded(f"{first}\n{BODY * 3}").dataset.classes == ("a", "b", "c")


def test_a_row_of_sums_is_found_without_a_word():
    rows = [[i * i % 17 + 0.5, i % 5 + 0.25, i % 2] for i in range(30)]
    text = pd.DataFrame([*rows, np.sum(rows, axis=0)], columns=["u", "v", "c"]).to_csv(index=False)
    assert loaded(text).dataset.classes == ("0", "1")


def test_notes_and_preview():
    table = read_table(("Title\n" + european(";").replace("3,0;a", "3,0;A")).encode(), "x.csv")
    assert table.notes == (
        "Commas in numbers were read as decimal marks.",
        "Skipped as titles, comments or totals: row 1.",
        "In “kind”, “A” was read as “a”.",
    )
    assert table.preview(1).to_dict("index") == {3: {"len": "5,1", "wid": "-3,5", "kind": "a"}}


def test_repeated_names_become_unique():
    assert read_table(("x,x,x (2)\n" + BODY).encode(), "x").columns == ("x", "x (2)", "x (2) (2)")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("len,wid,kind\n", "No table of numbers"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text table"),
        (gzip.compress(CSV.encode())[:-12], "damaged or incomplete gzip"),
        (CSV.replace("6.25", "6.2x"), "Row 4 has “6.2x” in column “len”"),
        (CSV.replace("5.1", "5.l"), "Row 2 has “5.l”"),
        (CSV.replace("6.5", "6..5"), "Row 7 has “6..5”"),
        (BODY.replace("5.1", "5.l"), "Row 1 has “5.l”"),
        (CSV.replace("6.25", "inf"), "Row 4 has “inf”"),
        (CSV.replace("6.25", "1e200"), "Row 4 has “1e200”"),
        (CSV.replace("6.25", "6,25"), "Row 4 has 4 cells"),
        (CSV.replace(".", ","), "Row 2 has 5 cells"),
        (CSV.replace("3.0,a", '3.0,"a'), "Row 3 opens a quotation mark"),
        (CSV.replace(",b", ",a"), "“kind” has only one class"),
        ("x,y\n1,2\n2,3\n3,5\n", "No column can be the label"),
        ("v\tkind\n19,000\ta\n20,500\tb\n", "Row 2 has “19,000”.*could be 19 or 19000"),
        ("v;kind\n19.000;a\n20.500;b\n", "could be 19 or 19000"),
        ("v;kind\n0.697;a\n1,234;b\n0.774;b\n", "Row 3 has “1,234”"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        loaded(text)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    points=st.lists(st.tuples(*[st.floats(-1e99, 1e99)] * 2), min_size=4, max_size=20),
    style=st.sampled_from([(",", "."), ("\t", "."), (" ", "."), (";", ",")]),
    index=st.booleans(),
)
def test_what_pandas_writes_comes_back_exactly(points, style, index):
    frame = pd.DataFrame(points, columns=["x1", "x2"])
    frame["label"] = np.arange(len(frame)) % 2
    dataset = loaded(frame.to_csv(sep=style[0], decimal=style[1], index=index)).dataset
    assert dataset.X.tolist() == [list(point) for point in points]
    assert dataset.y.tolist() == frame["label"].tolist()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.text(',;\t\n "#.:-01a', max_size=3), min_size=1, max_size=4), st.randoms())
def test_damaged_text_gives_finite_points_or_a_sentence(insertions, random):
    text = CSV
    for insertion in insertions:
        place = random.randrange(len(text))
        text = text[:place] + insertion + text[place + random.randrange(20) :]
    try:
        assert np.isfinite(loaded(text + "\n").dataset.X).all()
    except ValueError as error:
        assert str(error).endswith(".")
