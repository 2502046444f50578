"""What only a browser can show: clicks on figures, and long work carrying on by itself."""

import pytest
from playwright.sync_api import expect

PATIENCE = {"timeout": 120_000}


@pytest.fixture
def visit(fresh_browser, url):
    def open_page(path):
        page = fresh_browser().page
        page.set_default_timeout(PATIENCE["timeout"])
        page.goto(url + path)
        return page

    return open_page


def test_the_grid_finishes_and_a_click_anywhere_in_a_cell_applies_it(visit):
    page = visit("tuning")
    page.get_by_role("tab", name="C × γ grid").click()
    expect(page.get_by_text("★ Best", exact=True)).to_be_visible(**PATIENCE)
    expect(page.locator(".textpoint", has_text="%")).to_have_count(110, **PATIENCE)
    # The first cell comes twice: a figure that remembered its selection would miss that click.
    for across, up, cost in [(2.2, 0.3, "0.1"), (8.8, 0.7, "100"), (2.5, 0.5, "0.1")]:
        page.locator(".js-plotly-plot .hm image").wait_for()
        area = page.locator(".nsewdrag")
        box = area.bounding_box()
        area.click(position={"x": box["width"] * across / 10, "y": box["height"] * (1 - up / 11)})
        expect(page.get_by_text(f"In use: Linear, C = {cost}", exact=True)).to_be_visible(
            **PATIENCE
        )
        expect(page.get_by_test_id("stProgress")).to_have_count(0)


def test_a_pair_opens_while_the_ranking_is_under_way(visit):
    page = visit("pairs")
    page.get_by_role("button", name="Breast cancer").click()
    expect(page.locator("canvas.thumbnail")).to_have_count(6, **PATIENCE)
    expect(page.get_by_text("Anderson and Fisher")).to_have_count(0, **PATIENCE)
    page.locator(".st-key-open-pair-21-22 button").click()
    sidebar = page.get_by_test_id("stSidebar")
    expect(sidebar.get_by_role("combobox", name="Across")).to_have_value(
        "worst texture", **PATIENCE
    )


def test_a_click_on_the_path_applies_its_cost(visit):
    page = visit("tuning")
    page.get_by_role("tab", name="C path").click()
    dots = page.locator(".st-key-path-margin .figure[aria-busy=false] .point")
    expect(dots).to_have_count(21, **PATIENCE)
    expect(page.get_by_test_id("stProgress")).to_have_count(0, **PATIENCE)
    dots.nth(4).click(force=True)
    expect(page.get_by_role("spinbutton", name="C", exact=True)).to_have_value("0.1", **PATIENCE)
