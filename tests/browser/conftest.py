import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import BoardPage
from tests.harness import launch_chromium, running_app


@pytest.fixture(scope="session")
def url():
    with running_app() as (address, _):
        yield address


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def fresh_browser(browser):
    """Makes pages that share nothing with each other."""
    pages = []

    def make(**options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        pages.append(BoardPage(context.new_page()))
        return pages[-1]

    yield make
    for each in pages:
        each.page.context.close()


@pytest.fixture
def board(fresh_browser, url):
    opened = fresh_browser().open(url)
    yield opened
    assert opened.errors == []
    assert opened.page.get_by_test_id("stException").count() == 0
