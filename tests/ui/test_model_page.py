from dataclasses import replace

import pytest

from svmviz.data.builtin import Source
from svmviz.work.settings import Settings
from svmviz.work.setup import Setup
from tests.fits import clouds, hostile, petals

TABS = ("Decision functions", "As each tool prints it", "Code", "Try a sample")
IRIS = Setup.opening(Source(name="iris"))


def on_tab(app, tab):
    app.session_state["model-tab"] = tab
    assert not app.run().exception
    return app


def words(app):
    return " ".join(each.value for each in app.markdown).replace("\\", "")


def test_the_classic_experiment_is_one_click_and_one_undo(open_page):
    app = open_page("model")
    history = app.session_state["session"].history()
    before = history.setup
    next(b for b in app.button if b.label == "Classic iris experiment").click().run()
    assert "**36 support vectors** among 90 training rows" in words(app)
    assert "57 of 60 test rows" in words(app)
    assert history.setup.source == Source(name="iris")
    assert "nSV: [4; 18; 14]" in on_tab(app, TABS[1]).code[0].value
    history.undo()
    assert (history.setup.data, history.setup.settings) == (before.data, before.settings)


def test_a_subset_of_features_is_fitted(open_page):
    app = open_page("model", IRIS)
    app.multiselect(key="model-features").set_value(["petal width (cm)"]).run()
    assert list(app.dataframe[0].value.columns[5:]) == ["petal width (cm)"]
    app.multiselect(key="model-features").set_value([]).run()
    assert app.session_state["session"].history().setup.display.features is None


def test_a_typed_sample_is_voted_on(open_page):
    app = on_tab(open_page("model", IRIS), TABS[3])
    assert app.subheader[0].value == "Predicted: setosa"
    for box, value in zip(app.main.number_input[1:], (6.5, 6.0, 3.0, 2.3), strict=True):
        box.set_value(value)
    assert on_tab(app, TABS[3]).subheader[0].value == "Predicted: virginica"


@pytest.mark.parametrize(
    "setup",
    [
        Setup(hostile(), "names"),
        Setup(clouds(range(10), "abcdefghij", features=500), "wide"),
        Setup(replace(petals((1, 2)), X=0 * petals((1, 2)).X), "constant"),
        Setup(petals((1, 2)), "local", settings=Settings(kernel="sigmoid")),
    ],
    ids=lambda setup: setup.title,
)
def test_every_tab_copes(open_page, setup):
    app = open_page("model", setup)
    assert on_tab(app, TABS[0]).dataframe
    assert "Against" in words(on_tab(app, TABS[1]))
    assert "model.fit(" in on_tab(app, TABS[2]).code[0].value
    assert on_tab(app, TABS[3]).subheader[0].value.startswith("Predicted")


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup.opening(Source(name="empty")), "no training points"),
        (Setup.opening(Source(name="iris", classes=(0,))), "two classes"),
        (Setup.opening(Source(name="iris"), hard=True), "versicolor vs virginica"),
    ],
)
def test_without_a_model_the_page_says_why(open_page, setup, reason):
    app = open_page("model", setup)
    assert reason in app.warning[0].value
    assert not app.tabs
