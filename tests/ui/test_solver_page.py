import pytest

from svmviz.data.builtin import Source
from svmviz.insides import growth
from svmviz.ui.solver.sections import SECTIONS
from svmviz.work.setup import Setup
from tests.insides.cases import KNOWN


@pytest.fixture(autouse=True)
def _few_sizes(monkeypatch):
    monkeypatch.setattr(growth, "SIZES", (30,))


def go_to(app, section):
    app.query_params["section"] = section
    assert not app.run().exception
    return app


def shown(app):
    return app.segmented_control[0].value


def test_the_address_picks_the_section_and_a_wrong_one_is_put_right(open_page):
    app = open_page("solver")
    for section in SECTIONS:
        assert shown(go_to(app, section)) == section
    assert shown(go_to(app, "nonsense")) == "spam"


def test_a_board_opened_from_elsewhere_wins_even_if_it_was_the_last_board_shown(open_page):
    app = go_to(go_to(open_page("solver"), "smo"), "spam")
    app.session_state["session"].show("smo")
    assert shown(app.run()) == "smo"


def test_epsilon_changes_the_qps_answer_and_not_the_svms(open_page):
    app = open_page("solver", KNOWN["petals"][0])
    before = app.table[0].value.loc["SVM objective"].tolist()
    app.select_slider(key="epsilon").set_value(1.0).run()
    after = app.table[0].value.loc["SVM objective"].tolist()
    assert float(before[0]) == pytest.approx(18.492561)
    assert float(after[0]) > 19
    assert after[1] == before[1]


def test_the_pair_picker_sets_the_focus(open_page):
    app = go_to(open_page("solver", Setup.opening(Source(name="iris"))), "side-by-side")
    app.selectbox(key="solver-pair").set_value((1, 2)).run()
    assert app.session_state["session"].history().setup.display.focus == (1, 2)
    assert app.table[0].value["Objective"][0].replace("\\", "").startswith("18.49256")


@pytest.mark.parametrize("section", ["qp", "side-by-side"])
@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup.opening(Source(name="empty")), "no training points"),
        (Setup.opening(Source(name="xor"), hard=True), "not separable"),
    ],
)
def test_a_problem_with_no_solution_gives_the_reason(open_page, section, setup, reason):
    assert reason in go_to(open_page("solver", setup), section).warning[0].value


def test_spam_on_every_fifth_row_shows_the_known_objective_and_the_credit(open_page):
    app = go_to(open_page("solver"), "spam")
    app.selectbox(key="spam-random").set_value(False).run()
    assert {each.label: each.value for each in app.metric}["Objective"] == "167.432496"
    assert "Hopkins" in app.main.caption[-1].value
