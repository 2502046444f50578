import csv
import io

import numpy as np
import pytest

import svmviz
from svmviz.data.builtin import Source, build
from svmviz.data.dataset import Dataset
from svmviz.export.points import points_csv
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings
from tests.fits import PROBLEMS, fit_named


def rows_of(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_a_textbook_example():
    data = Dataset.from_columns([[3, 3], [4, 3], [1, 1]], [1, 1, -1], ("p", "q"))
    rows = rows_of(points_csv(data, fit_dataset(data, Settings(hard=True))))
    assert list(rows[0]) == ["p", "q", "class", "svm_alpha", "svm_slack", "svm_margin", "svm_role"]
    assert [float(row["svm_alpha"]) for row in rows] == pytest.approx([0.25, 0, 0.25])
    assert [float(row["svm_margin"]) for row in rows] == pytest.approx([1, 1.5, 1])
    assert [row["svm_role"] for row in rows[:2]] == ["on the margin", "outside the margin"]


def test_a_pairs_columns_hold_only_its_own_rows():
    fit = fit_named("classic")
    rows = rows_of(points_csv(fit.data, fit))
    assert [rows[i]["svm_split"] for i in (29, 30)] == ["train", "test"]
    filled = {
        name: [i for i, row in enumerate(rows) if row[f"svm_{name} (setosa vs virginica)"]]
        for name in ("alpha", "margin")
    }
    assert filled["alpha"] == [*range(30), *range(100, 130)]
    assert filled["margin"] == [*range(50), *range(100, 150)]


def assert_loads_back(data, fit, folder):
    (folder / "points.csv").write_bytes(points_csv(data, fit))
    back = svmviz.load(folder / "points.csv")
    assert (back.feature_names, back.label_name) == (data.feature_names, data.label_name)
    assert np.array_equal(back.X, data.X)
    assert np.array_equal(back.held_out, data.held_out)
    assert [back.classes[i] for i in back.labels] == [data.classes[i] for i in data.labels]


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.parametrize("solved", [True, False])
def test_it_loads_back_exactly(name, solved, tmp_path):
    assert_loads_back(PROBLEMS[name][0], fit_named(name) if solved else None, tmp_path)


def test_all_features_are_kept_when_the_fit_is_on_two(tmp_path):
    wine = build(Source(name="wine"))
    assert_loads_back(wine, fit_dataset(wine.with_features((0, 6)), Settings()), tmp_path)


def test_test_rows_saved_alone_load_as_training_rows(tmp_path):
    data = fit_named("classic").data
    (tmp_path / "test.csv").write_bytes(points_csv(data.take(data.held_out), None))
    assert svmviz.load(tmp_path / "test.csv").held_out.tolist() == [False] * 60


def test_no_cell_is_a_formula():
    fit = fit_named("hostile names")
    rows = rows_of(points_csv(fit.data, fit))
    cells = [*rows[0], *(cell for row in rows for cell in row.values())]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@", "+"))]
