"""Starting the app, switching pages and tabs and changing controls, in Chromium."""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.live import PROJECTOR
from benchmarks.report import Row
from svmviz.data.builtin import CATALOGUE, Source
from svmviz.ui.shell import PAGES
from svmviz.work.setup import Setup
from tests.browser.driver import BoardPage
from tests.harness import launch_chromium, running_app

SETS = ("iris", "wine")
# The page's first tab comes last, so that each round ends where it began.
TABS = {
    "Playground": ("cvxpy code", "Points", "Problem and f(x)"),
    "Model": ("As each tool prints it", "Code", "Try a sample", "Decision functions"),
    "Tuning": ("C × γ grid", "C path", "Train and test"),
    "Solver": ("SMO", "Interior point", "Side by side", "Spam", "Standard QP"),
}
PANEL_SAYS = """(words) => [...document.querySelectorAll("[class*=st-key-board-play] *")].some(
  (host) => host.shadowRoot?.querySelector(".blocks")?.textContent.includes(words))"""
# Times from the last click or key to a screen refresh: the first after the script's run has ended
# or a progress bar has appeared, and the last after which nothing is running or left to draw.
STOPWATCH = """() => {
  const app = document.querySelector("[data-testid=stApp]");
  const bar = () => document.querySelector("[data-testid=stProgress]");
  const ended = () => app.dataset.testScriptState === "notRunning";
  const drawn = () => !document.querySelector(".figure[aria-busy=true]");
  let [began, ran, last] = [0, false, ""];
  for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, () => { began = performance.now(); ran = false; last = ""; }, true);
  }
  window.isStill = () => times.complete && performance.now() - began - times.complete > 400;
  const look = () => {
    ran ||= !ended();
    const state = [ended(), !!bar(), drawn()];
    if (!ran || `${state}` === last) return;
    last = `${state}`;
    times.complete = 0;
    requestAnimationFrame(() => setTimeout(() => {
      const spent = performance.now() - began;
      if (!times.painted && (state[0] || state[1])) [times.painted, times.bar] = [spent, state[1]];
      if (last === "true,false,true") times.complete = spent;
    }));
  };
  new MutationObserver(look).observe(app, {
    subtree: true, childList: true, attributeFilter: ["data-test-script-state", "aria-busy"],
  });
  // A quick run can end before the page has shown that it began. Streamlit's last message ends in
  // field 6, script_finished, with the value 0, and is given 50 ms to take effect.
  const hear = ({ data }) => {
    if (`${new Uint8Array(data).slice(-2)}` !== "48,0") return;
    setTimeout(() => { ran = true; look(); }, 50);
  };
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    if (this.url.endsWith("_stcore/stream")) this.addEventListener("message", hear);
    send.call(this, message);
  };
}"""


class Times(NamedTuple):
    """`bar` is whether what was first painted is a progress bar."""

    painted: float
    bar: bool
    complete: float

    def __str__(self) -> str:
        first = f"{'progress at ' if self.bar else ''}{self.painted:,.0f} ms"
        later = self.complete > self.painted + 1
        return f"{first}, complete at {self.complete:,.0f} ms" if later else first


def run() -> list[Row]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        starts = [_start(browser) for _ in range(3)]
        picture, rival = map(statistics.median, zip(*starts, strict=True))
        note = f"with SVC's answer at {rival:,.0f} ms"
        rows = [Row("Start command to first solved picture", picture, note=note)]
        for name in SETS:
            with running_app() as (url, _):
                board = _open(browser, url, name)
                # The pause in which the server and the browser load what they have put off.
                board.page.wait_for_timeout(6000)
                rows += _tour(board, CATALOGUE[name].title)
                board.page.close()
        with running_app() as (url, _):
            page = _open(browser, url, "iris").page
            hurried = _time(page, _link(page, "Tuning"))
            rows.append(_row("Iris: switch to Tuning before Plotly has loaded", [hurried]))
    return rows


def _start(browser: Browser) -> tuple[float, float]:
    page = browser.new_page(viewport=PROJECTOR)
    began = time.perf_counter()
    with running_app() as (url, _):
        page.goto(url)
        times = []
        for words in ("Support vectors", "They agree"):
            page.wait_for_function(PANEL_SAYS, arg=words)
            times.append(1000 * (time.perf_counter() - began))
    page.close()
    return times[0], times[1]


def _open(browser: Browser, url: str, name: str) -> BoardPage:
    board = BoardPage(browser.new_page(viewport=PROJECTOR))
    board.open_setup(url, Setup.opening(Source(name=name))).page.evaluate(STOPWATCH)
    return board


def _tour(board: BoardPage, name: str) -> Iterator[Row]:
    page = board.page
    titles = [*list(PAGES.values())[1:], PAGES["playground"]]
    yield from _rounds(page, {f"{name}: switch to {title}": _link(page, title) for title in titles})
    for title in ("Playground", "Feature pairs", "Model", "Tuning", "Solver"):
        _time(page, _link(page, title))
        choices = ("Standardise", "To [0, 1]", "None")
        times = [_time(page, partial(board.choose, "Scaling", each)) for each in choices]
        yield _row(f"{name}: change the scaling on {title}", times)
        if name == CATALOGUE[SETS[0]].title:
            role = "radio" if title == "Solver" else "tab"
            tabs = {
                f"{name}: open {title}, {tab}": page.get_by_role(role, name=tab, exact=True).click
                for tab in TABS.get(title, ())
            }
            yield from _rounds(page, tabs)


def _link(page: Page, title: str) -> Callable[[], None]:
    return page.get_by_role("link", name=title).click


def _rounds(page: Page, acts: dict[str, Callable[[], None]]) -> Iterator[Row]:
    visits = [[_time(page, act) for act in acts.values()] for _ in range(4)]
    for work, (first, *later) in zip(acts, zip(*visits, strict=True), strict=True):
        yield _row(work, later, f"first visit {first}")


def _row(work: str, times: list[Times], *notes: str) -> Row:
    painted, bar, complete = map(statistics.median, zip(*times, strict=True))
    if complete > painted + 1:
        notes = (f"{'progress, and ' if bar else ''}complete at {complete:,.0f} ms", *notes)
    return Row(work, painted, note="; ".join(notes))


def _time(page: Page, act: Callable[[], object]) -> Times:
    page.wait_for_timeout(500)
    page.evaluate("window.times = {}")
    act()
    page.wait_for_function("isStill()", polling=100, timeout=120_000)
    return Times(**page.evaluate("times"))
