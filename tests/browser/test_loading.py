"""What is loaded late, early or not at all, and what stays in place."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.harness import ROOT

PATIENCE = {"timeout": 120_000}
DRAWN = ".figure[aria-busy=false] .cartesianlayer"


def test_the_first_page_imports_no_scikit_learn():
    modules = "svmviz.ui.board.live, svmviz.ui.details, svmviz.ui.shell"
    script = f"import sys, {modules}; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0


def test_the_board_appears_though_the_data_changed_while_its_code_was_loading(fresh_browser, url):
    board, held = fresh_browser(), []
    board.page.route("**/board/board.js", lambda route: held.append(route))
    board.page.goto(url)
    board.until(lambda: held).choose("Data", "Moons")
    expect(board.page.get_by_text("Checked on all 100 points")).to_be_visible(**PATIENCE)
    held[0].continue_()
    assert len(board.settle().points()) == 100


def test_plotly_and_the_table_code_load_in_a_lull(board):
    board.page.wait_for_function("window.Plotly", **PATIENCE)
    loaded = board.page.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
    assert any("/DataFrame." in name for name in loaded)


def test_a_figure_is_redrawn_in_place_and_follows_the_width(board):
    page = board.page
    page.get_by_role("link", name="Tuning").click()
    expect(page.locator(DRAWN)).to_have_count(2, **PATIENCE)
    roc = page.locator(".st-key-roc .figure").element_handle()
    board.choose("Data", "Iris")
    board.until(lambda: "setosa vs versicolor" in roc.text_content())
    page.set_viewport_size({"width": 1800, "height": 768})
    fills = (
        "roc => roc.clientWidth > 400 && roc.clientWidth - roc.querySelector('svg').clientWidth < 2"
    )
    board.until(lambda: roc.evaluate(fills))


def test_a_figure_says_so_if_plotly_cannot_be_loaded_and_recovers(board):
    page = board.page
    page.route("**/plotly.min.js*", lambda route: route.fulfill(status=503))
    page.reload()
    page.get_by_role("link", name="Tuning").click()
    expect(page.get_by_text("Plotly could not be loaded")).to_have_count(2, **PATIENCE)
    page.unroute("**/plotly.min.js*")
    board.errors.clear()
    board.choose("Data", "Iris")
    expect(page.locator(DRAWN)).to_have_count(2, **PATIENCE)
    expect(page.get_by_text("Plotly could not be loaded")).to_have_count(0)


def test_the_sidebar_outlasts_a_change_of_page(board):
    page = board.page
    box = page.get_by_role("combobox", name="Scaling").element_handle()
    page.get_by_role("link", name="Model").click()
    expect(page.get_by_role("tab", name="Try a sample")).to_be_visible(**PATIENCE)
    assert box.evaluate("box => box.isConnected")
