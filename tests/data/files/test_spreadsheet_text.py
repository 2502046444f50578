import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svmviz.data.files import load
from svmviz.data.files.spreadsheet_text import guard, unguard


@pytest.mark.parametrize("text", ["=1+1", "+x", "-", "@a", "\tb", "\rb", "'c", "-1+1", "-inf"])
def test_risky_text_is_guarded(text):
    assert guard(text) == "'" + text


@pytest.mark.parametrize("text", ["", "oak", "-1", "+1", "-2.5e-3", "a=b"])
def test_harmless_text_is_left(text):
    assert guard(text) == text


@settings(derandomize=True)
@given(st.text("'=+-1a\t"))
def test_unguard_undoes_guard(text):
    assert unguard(guard(text)) == text


@pytest.mark.parametrize(
    "names", [("=x", "id", "@label"), ("1", "2", "3"), ("# a", "cm", "year"), ("x", "'y", "c")]
)
@pytest.mark.parametrize(
    "classes",
    [
        ("=1+1", "'quoted"),
        ("NA", "None"),
        ("a", "A", "b"),
        ("a;b|c", 'say "x", y'),
        ("-1", "1"),
        ("1", "other"),
        ("Total", "#2"),
    ],
)
@pytest.mark.parametrize("rows", [3, 25])
def test_a_points_export_loads_back(tmp_path, names, classes, rows):
    points = [[float(row + 1), -0.125 * row] for row in range(rows)]
    labels = [classes[min(rows - 1 - row, 1 + row % (len(classes) - 1))] for row in range(rows)]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(guard, [*names, "svm_split", "svm_role", "svm_alpha (a vs b)"]))
    for row, (point, label) in enumerate(zip(points, labels, strict=True)):
        writer.writerow([*point, guard(label), "train", ["on", "off"][row % 2], row % 2 or ""])
    path = tmp_path / "points.csv"
    path.write_bytes(text.getvalue().encode("utf-8-sig"))
    dataset = load(path)
    assert (*dataset.feature_names, dataset.label_name) == names
    assert dataset.X.tolist() == points
    assert [dataset.classes[index] for index in dataset.labels] == labels
