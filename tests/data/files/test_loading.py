from pathlib import Path

import numpy as np
import pytest

from svmviz.data.files import load

PUBLIC_FILES = Path(__file__).parents[4] / "shared" / "files"


@pytest.fixture
def path(tmp_path):
    file = tmp_path / "t.csv"
    file.write_text("u,v,size,kind\n1.5,2,0,a\n2.5,,1,b\n3.5,7,1,a\n4.5,9,0,b\n")
    return file


def test_dropped_rows_are_a_warning(path):
    with pytest.warns(UserWarning, match="Dropped 1 row that lacks a value .*: row 3"):
        assert len(load(path)) == 3


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("features", "label"), [(["size", "u"], "kind"), ([2, 0], -1), (np.array([2, 0]), None)]
)
def test_only_chosen_columns_cost_rows(path, features, label):
    dataset = load(path, features=features, label=label)
    assert dataset.X.tolist() == [[0, 1.5], [1, 2.5], [1, 3.5], [0, 4.5]]
    assert dataset.y.tolist() == list("abab")


def test_one_feature_and_a_name_in_another_case(path):
    dataset = load(str(path), features="u", label="Size")
    assert (dataset.feature_names, dataset.y.tolist()) == (("u",), [0, 1, 1, 0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "sort"}, "no column “sort”. The columns are “u”, “v”, “size” and “kind”"),
        ({"features": [9]}, "positions are 0 to 3"),
        ({"features": []}, "no feature"),
        ({"features": ["u", "u"]}, "chosen twice"),
        ({"features": ["u", "size"], "label": "size"}, "both the label and a feature"),
        ({"features": ["kind"], "label": "size"}, "Row 2 has “a”"),
        ({"sheet": "one"}, "not a workbook"),
    ],
)
def test_bad_choices(path, options, message):
    with pytest.raises(ValueError, match=message):
        load(path, **options)


def test_a_file_that_is_not_there(tmp_path):
    with pytest.raises(ValueError, match="cannot be opened"):
        load(tmp_path / "absent.csv")


@pytest.mark.skipif(not PUBLIC_FILES.is_dir(), reason="the folder of public files is absent")
@pytest.mark.filterwarnings("ignore:Dropped")
@pytest.mark.parametrize(
    ("name", "first_point", "label", "class_sizes"),
    [
        ("iris.data", [5.1, 3.5, 1.4, 0.2], "column 5", [50] * 3),
        ("iris_kaggle.csv", [5.1, 3.5, 1.4, 0.2], "Species", [50] * 3),
        ("iris_R_write.csv", [5.1, 3.5, 1.4, 0.2], "Species", [50] * 3),
        ("iris_R_write_csv2.csv", [5.1, 3.5, 1.4, 0.2], "Species", [50] * 3),
        ("iris_R_write_table.txt", [5.1, 3.5, 1.4, 0.2], "Species", [50] * 3),
        ("iris_noheader.xlsx", [5.1, 3.5, 1.4, 0.2], "column 5", [50] * 3),
        ("Social_Network_Ads.csv", [19, 19000], "Purchased", [257, 143]),
        ("penguins.csv", [39.1, 18.7, 181, 3750], "species", [151, 68, 123]),
        ("watermelon3_0a_gbk.csv", [0.697, 0.46], "好瓜", [9, 8]),
        ("watermelon3_0a_space.txt", [0.697, 0.46], "好瓜", [9, 8]),
        ("testSet.txt", [3.542485, 1.977398], "column 3", [54, 46]),
        ("esl_mixture.txt", [2.526092968, 0.321050446], "y", [100, 100]),
        ("heart_scale", 13, "label", [150, 120]),
        ("ex6data1.mat", 2, "y", [30, 21]),
        ("ex6data2.mat", 2, "y", [383, 480]),
    ],
)
def test_public_files_load_with_no_options(name, first_point, label, class_sizes):
    dataset = load(PUBLIC_FILES / name)
    assert first_point in (dataset.X[0].tolist(), dataset.X.shape[1])
    assert (dataset.label_name, np.bincount(dataset.labels).tolist()) == (label, class_sizes)
