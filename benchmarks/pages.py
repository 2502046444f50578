"""Starting the app, switching pages and changing controls, in Chromium."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.live import PROJECTOR
from benchmarks.report import Row
from svmviz.data.builtin import Source
from svmviz.ui.shell import PAGES
from svmviz.work.setup import Setup
from tests.browser.driver import BoardPage
from tests.harness import launch_chromium, running_app

# From the last click or key to the first screen refresh after the script's run has ended.
STOPWATCH = """() => {
  const app = document.querySelector("[data-testid=stApp]");
  let began = 0;
  for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, () => { began = performance.now(); }, true);
  }
  new MutationObserver(() => {
    if (app.dataset.testScriptState !== "notRunning") return;
    requestAnimationFrame(() => setTimeout(() => window.runs.push(performance.now() - began)));
  }).observe(app, { attributeFilter: ["data-test-script-state"] });
}"""


def run() -> list[Row]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        start = statistics.median(_start(browser) for _ in range(3))
        rows = [Row("Start command to first solved picture", start)]
        with running_app() as (url, _):
            board = BoardPage(browser.new_page(viewport=PROJECTOR))
            page = board.open_setup(url, Setup.opening(Source(name="iris"))).page
            page.wait_for_timeout(4000)
            page.evaluate(STOPWATCH)
            titles = [*list(PAGES.values())[1:], PAGES["playground"]]
            visits = [
                [_time(page, page.get_by_role("link", name=title).click) for title in titles]
                for _ in range(4)
            ]
            for title, (first, *later) in zip(titles, zip(*visits, strict=True), strict=True):
                note = f"first visit {first:,.0f} ms"
                rows.append(Row(f"Iris: switch to {title}", statistics.median(later), note=note))
            for title in ("Playground", "Feature pairs", "Model", "Tuning", "Solver"):
                _time(page, page.get_by_role("link", name=title).click)
                choices = ("Standardise", "To [0, 1]", "None")
                times = [_time(page, partial(board.choose, "Scaling", each)) for each in choices]
                rows.append(Row(f"Iris: change the scaling on {title}", statistics.median(times)))
    return rows


def _start(browser: Browser) -> float:
    page = browser.new_page(viewport=PROJECTOR)
    began = time.perf_counter()
    with running_app() as (url, _):
        page.goto(url)
        page.wait_for_function("document.querySelector('[class*=st-key-board-play] *')")
        page.locator(".board .blocks table").wait_for()
        spent = 1000 * (time.perf_counter() - began)
    page.close()
    return spent


def _time(page: Page, act: Callable[[], object]) -> float:
    page.wait_for_timeout(1000)
    page.evaluate("window.runs = []")
    act()
    page.wait_for_function("window.runs.length")
    return float(page.evaluate("window.runs[0]"))
