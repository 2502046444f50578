import numpy as np
import pytest

from svmviz.data.builtin import Source
from svmviz.lessons.catalogue import LESSONS
from svmviz.work.edits import Adjust, Clear
from svmviz.work.setup import Setup


def work(app):
    return app.session_state["session"]


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return work(app).history(work(app).board)


def test_the_address_the_picker_and_the_session_agree(open_page):
    app = open_page("lessons")
    assert app.query_params["lesson"] == "which-line"
    app.query_params["lesson"] = "uniqueness"
    assert app.run().sidebar.radio[0].value == work(app).board == "uniqueness"
    app.sidebar.radio[0].set_value("two-margins").run()
    assert app.query_params["lesson"] == work(app).board == "two-margins"
    work(app).step(1)
    assert app.run().sidebar.radio[0].value == app.query_params["lesson"] == "smallest-norm"


def test_a_click_that_comes_with_an_old_address_is_not_thrown_back(open_page):
    app = open_page("lessons")
    app.sidebar.radio[0].set_value("two-margins").run()
    app.query_params["lesson"] = "which-line"
    app.sidebar.radio[0].set_value("uniqueness").run()
    assert app.query_params["lesson"] == work(app).board == "uniqueness"


@pytest.mark.parametrize("by", [1, -1])
def test_the_arrow_keys_miss_no_step_after_a_rehearsal(open_page, by):
    talk = work(open_page("lessons"))
    everything = [(name, at) for name, each in LESSONS.items() for at in range(len(each.steps))]
    for name, lesson in LESSONS.items():
        left_at = len(lesson.steps) - 1 if by > 0 else 0
        talk.history(name).change(Adjust(knobs={"step": left_at}).apply(lesson.opening()))
    name, at = everything[::by][0]
    talk.history(name).change(Adjust(knobs={"step": at}).apply(LESSONS[name].opening()))
    talk.show(name)
    for expected in [*everything[::by][1:], everything[::by][-1]]:
        talk.step(by)
        assert (talk.board, talk.history(talk.board).setup.display.knobs["step"]) == expected


def test_a_link_to_no_lesson_says_so(open_page):
    app = open_page("lessons")
    app.query_params["lesson"] = "<b>"
    assert "names no lesson" in app.run().toast[0].value
    assert app.query_params["lesson"] == "which-line"


@pytest.mark.parametrize("name", list(LESSONS)[3:7])
def test_the_tables_and_figures_come_with_a_solution_and_go_with_it(open_page, name):
    app = open_page("lessons")
    work(app).show(name)
    history = work(app).history(name)
    for index, step in enumerate(LESSONS[name].steps):
        setup = Adjust(knobs={"step": index}).apply(LESSONS[name].opening())
        for shown, expected in ((setup, bool(step.extra)), (Clear().apply(setup), False)):
            history.change(shown)
            assert not app.run().exception
            assert bool(app.dataframe or len(app.get("bidi_component")) > 1) == expected


def test_use_my_points_takes_the_pair_in_focus_and_can_be_undone(open_page):
    iris = Setup.opening(Source(name="iris")).with_display(focus=(0, 2))
    app = open_page("lessons", iris)
    history = press(app, "Use my points")
    assert history.setup.data.classes == ("setosa", "virginica")
    assert np.array_equal(history.setup.data.X, iris.board_data.X[iris.data.labels != 1])
    assert work(app).messages == ["Took the 100 training points of setosa and virginica."]
    assert len(press(app, "Reset").setup.data) == 24
    history.undo()
    assert len(history.setup.data) == 100


def test_many_points_are_sampled_and_scaled_as_in_the_playground(open_page):
    setup = Setup.opening(Source(name="imbalanced", size=50_000), scaling="unit")
    data = press(open_page("lessons", setup), "Use my points").setup.data
    assert np.bincount(data.labels).tolist() == [359, 40]
    assert data.X.min() >= 0 and data.X.max() <= 1


def test_an_empty_playground_leaves_the_lesson_as_it_was(open_page):
    app = open_page("lessons", Setup.opening(Source(name="empty")))
    assert not press(app, "Use my points").can_undo
    assert "two classes" in work(app).messages[0]
