import numpy as np
import pandas as pd
import pytest

from svmviz.data.files import propose, read_table

ROWS = 60
RANDOM = np.random.default_rng(0)
U, V = RANDOM.normal(size=(2, ROWS)).round(2)
THREE = np.arange(ROWS) % 3
BINARY = RANDOM.integers(0, 2, ROWS)
NAMES = np.array(["ash", "elm", "oak"])[THREE]


def table_of(columns, header=True):
    return read_table(pd.DataFrame(columns).to_csv(index=False, header=header).encode(), "t.csv")


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"u": U, "v": V, "c": THREE}, "c"),
        ({"c": THREE, "u": U, "v": V}, "c"),
        ({"u": U, "c": NAMES, "v": V}, "c"),
        ({"tree": NAMES, "u": U, "v": V, "year": 2007 + THREE}, "tree"),
        ({"town": NAMES, "u": U, "v": V, "bought": BINARY}, "bought"),
        ({"u": U, "Class": BINARY, "v": V, "town": NAMES}, "Class"),
        ({"u": U, "v": V, "target": THREE, "species": NAMES}, "target"),
        ({"u": U, "v": V, "target": THREE, "target_name": NAMES}, "target_name"),
        ({"u": U, "v": V, "class_id": THREE}, "class_id"),
        ({"u": U, "v": V, "c": NAMES, "notes": ["odd", "wet"] + [""] * (ROWS - 2)}, "c"),
        ({"u": U, "v": V, "c": NAMES, "svm_alpha": BINARY, "svm_role": NAMES}, "c"),
        ({"u": U, "v": V}, None),
    ],
)
def test_label(columns, label):
    proposal = propose(table_of(columns))
    assert (proposal.label, proposal.features) == (label, ("u", "v"))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("PassengerId", RANDOM.integers(0, 10**6, ROWS)),
        ("patient_id", np.arange(ROWS) // 2),
        ("No.", np.arange(ROWS) * 10),
        ("#", np.arange(ROWS) * 3),
        ("编号", np.arange(ROWS)),
        ("lfd", np.arange(ROWS) + 101),
        ("lfd", RANDOM.permutation(ROWS)),
    ],
)
def test_an_id_is_offered_but_not_proposed(name, values):
    proposal = propose(table_of({name: values, "u": U, "v": V, "c": NAMES}))
    assert proposal.features == ("u", "v")
    assert proposal.numeric == (name, "u", "v")


@pytest.mark.parametrize(
    ("name", "values"),
    [("x", np.arange(ROWS)), ("acid", U), ("NO", U), ("income", RANDOM.integers(0, 10**7, ROWS))],
)
def test_a_measurement_is_not_taken_for_an_id(name, values):
    assert name in propose(table_of({name: values, "u": U, "v": V, "c": NAMES})).features


def test_unnamed_record_codes_are_no_feature():
    table = table_of({"a": RANDOM.integers(8e5, 9e6, ROWS), "c": NAMES, "u": U, "v": V}, False)
    assert propose(table).features == ("column 3", "column 4")


def test_features_follow_the_chosen_label():
    table = table_of({"u": U, "rooms": THREE, "c": BINARY})
    assert propose(table).features == ("u", "rooms")
    assert propose(table, "rooms").features == ("u", "c")


def test_a_plain_label_with_too_many_classes_is_not_passed_over():
    table = table_of({"u": U, "smoker": BINARY, "label": np.arange(ROWS) % 12})
    assert propose(table).label == "label"
