from dataclasses import replace

import numpy as np
import pytest

from svmviz.data.builtin import Source
from svmviz.data.dataset import Dataset
from svmviz.ui import studies
from svmviz.work.setup import Setup

IRIS = Setup.opening(Source(name="iris"))
VIEWS = ("Train and test", "C × γ grid", "C path")


def setup_of(app):
    return app.session_state["session"].history().setup


def finished(app):
    """In the app, the browser asks for these runs."""
    while app.get("progress"):
        app.run()
    assert not app.exception
    return app


def press(app, label):
    next(button for button in app.main.button if button.label == label).click()
    finished(app.run())


def view(app, name):
    app.session_state["tuning-view"] = name
    app.run()
    assert not app.exception


def words(app):
    kinds = (app.main.markdown, app.main.caption, app.main.info, app.main.warning)
    return " ".join(each.value for kind in kinds for each in kind).replace("\\", "")


def test_two_features_lead_to_iris_and_a_pair_opens_on_the_board(open_page):
    app = open_page("pairs")
    press(app, "Iris")
    assert [button.label for button in app.main.button] == ["Open"] * 6
    assert "all 4 features: **98.0%**" in words(app)
    app.button("open-pair-0-1").click().run()
    assert setup_of(app).display.axes == (0, 1)
    assert app.session_state["session"].wanted_page == "playground"


def test_a_ranking_cut_into_instalments_ends_the_same(open_page, monkeypatch):
    whole = words(finished(open_page("pairs", IRIS)))
    monkeypatch.setattr(studies, "FIRST_SECONDS", 0.01)
    monkeypatch.setattr(studies, "LATER_SECONDS", 0.01)
    app = open_page("pairs", IRIS)
    assert app.get("progress")
    assert words(finished(app)) == whole


def test_pairs_without_a_hard_margin_show_no_score(open_page):
    app = finished(open_page("pairs", IRIS.with_settings(hard=True)))
    assert "No score for 6 pairs" in words(app)
    assert "%" not in words(app)
    press(app, "Use the soft margin")
    assert "96.0%" in words(app)


def test_a_split_keeps_the_source_and_is_judged(open_page):
    app = open_page("tuning", IRIS)
    press(app, "Hold out 30% for testing")
    first = setup_of(app).data.held_out
    assert (first.sum(), setup_of(app).source) == (45, IRIS.source)
    assert app.metric[1].label == "Test accuracy, 45 rows"
    app.number_input("split-seed").set_value(1).run()
    assert setup_of(app).data.held_out.sum() == 45
    assert not np.array_equal(setup_of(app).data.held_out, first)


def test_the_features_can_be_the_boards_two(open_page):
    app = open_page("tuning", IRIS)
    assert "uses 4 features" in words(app)
    press(app, "Use the board's two")
    assert setup_of(app).display.features == (2, 3)
    assert "no boundary" not in words(app)


def test_the_key_shows_class_names_as_text(open_page):
    data = replace(IRIS.data, classes=("<b>", "1. choice", "$x$"))
    (key,) = open_page("pairs", IRIS.with_points(data)).main.get("html")
    assert "&lt;b&gt;" in key.proto.body


def awkward(rows, features, classes):
    X = np.random.default_rng(0).normal(size=(rows, features))
    return Dataset.from_columns(X, np.arange(rows) % classes, tuple(map(str, range(features))))


AWKWARD = {
    "no points": (replace(awkward(0, 3, 1), classes=("A", "B")), {}, "two classes"),
    "one class": (awkward(8, 3, 1), {}, "two classes"),
    "a class of one": (awkward(3, 3, 2), {}, "only 1 training row"),
    "a class of two": (awkward(5, 3, 2), {"kernel": "sigmoid"}, "2 folds instead of 5"),
    "hostile names": (
        replace(awkward(4, 3, 2), classes=("<b>", "$x$")),
        {"hard": True, "class_weight": "balanced", "scaling": "unit"},
        "has only 2 training rows",
    ),
}


@pytest.mark.parametrize(("data", "settings", "message"), AWKWARD.values(), ids=AWKWARD)
def test_awkward_data_gets_a_message_on_every_view(open_page, data, settings, message):
    setup = IRIS.with_data(data, "awkward").with_settings(**settings)
    assert message in words(open_page("pairs", setup))
    app = open_page("tuning", setup)
    for name in VIEWS[1:]:
        view(app, name)
        assert message in words(app)
