"""From an input event to the painted solution, in Chromium."""

import sys
from typing import Any

import numpy as np
from playwright.sync_api import Browser, ViewportSize, sync_playwright

from benchmarks.report import Row
from svmviz.data.builtin import Source
from svmviz.work.setup import Setup
from tests.browser.driver import BoardPage
from tests.harness import launch_chromium, running_app

PROJECTOR = ViewportSize(width=1366, height=768)
KERNELS: dict[str, dict[str, Any]] = {
    "linear": {"kernel": "linear"},
    "cubic": {"kernel": "poly", "coef0": 1},
    "RBF": {"kernel": "rbf", "C": 10},
    "sigmoid": {"kernel": "sigmoid"},
}

# Each input comes at a screen refresh, as real ones do. Reading a pixel back makes the browser
# finish drawing before the clock stops.
FOLLOW = """async (root, { drag, x, y }) => {
  const { plot } = root.board;
  const slider = root.querySelector("input[aria-label=C]");
  const start = slider.valueAsNumber;
  const times = [];
  for (let step = 1; step <= 90; step++) {
    await new Promise(requestAnimationFrame);
    const painted = new Promise((done) => root.addEventListener("painted", done, { once: true }));
    const began = performance.now();
    if (drag) {
      const at = { clientX: x + 50 * Math.sin(step / 9), clientY: y + 35 * Math.sin(step / 13) };
      plot.notes.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
    } else {
      slider.valueAsNumber = start + 3 * Math.abs(((step + 30) % 60) - 30);
      slider.dispatchEvent(new Event("input"));
    }
    await painted;
    for (const layer of plot.layers) layer.getContext("2d").getImageData(0, 0, 1, 1);
    times.push(performance.now() - began);
  }
  slider.dispatchEvent(new Event("change"));
  return times.slice(5);
}"""
REDRAW = """() => new Promise((done) => {
  const began = performance.now();
  document.querySelector(".js-plotly-plot").once("plotly_afterplot", () =>
    done(performance.now() - began));
  for (const type of ["keydown", "keyup"]) {
    const key = new KeyboardEvent(type, { key: "ArrowRight", bubbles: true });
    document.querySelector("[data-testid=stSlider] input").dispatchEvent(key);
  }
})"""


def run() -> list[Row]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        usual = _usual_app(browser)
        with running_app() as (url, _):
            board = BoardPage(browser.new_page(viewport=PROJECTOR)).open(url)
            # Lets the server finish compiling its cvxpy problems.
            board.page.wait_for_timeout(4000)
            return [
                row
                for title, setup in _cases().items()
                for row in _follow(board.open_setup(url, setup), title, usual.get(title))
            ]


def _cases() -> dict[str, Setup]:
    def cloud(name: str, size: int, noise: float = 0.3, **settings: Any) -> Setup:
        return Setup.opening(Source(name=name, size=size, noise=noise, seed=11), **settings)

    cases = {
        f"{size:,} moons, {name}": cloud("moons", size, **settings)
        for size in (200, 1000, 5000)
        for name, settings in KERNELS.items()
    }
    return cases | {
        "1,000 spirals, RBF γ = 20, primal": cloud(
            "spirals", 1000, kernel="rbf", gamma=20, formulation="primal"
        ),
        "1,000 overlapping, RBF C = 10,000": cloud("xor", 1000, 1.0, kernel="rbf", C=1e4),
        "1,000 imbalanced, RBF C = 0.001": cloud("imbalanced", 1000, 0.6, kernel="rbf", C=1e-3),
        "Iris, three classes, RBF": Setup.opening(Source(name="iris"), kernel="rbf"),
        "50,000 moons, RBF": cloud("moons", 50_000, kernel="rbf"),
    }


def _follow(board: BoardPage, title: str, usual_ms: float | None) -> list[Row]:
    x, y = board.screen(*board.free_support_vector())
    rows = []
    for action, drag in (("drag", True), ("scrub C", False)):
        board.until(lambda: "still running" not in board.root.inner_text())
        board.page.mouse.move(x, y)
        board.page.wait_for_timeout(300)
        if drag:
            board.page.mouse.down()
        times = board.root.evaluate(FOLLOW, {"drag": drag, "x": x, "y": y})
        board.page.mouse.up()
        board.settle()
        median, slow = np.percentile(times, [50, 95])
        against = "the usual app" if usual_ms else ""
        rows.append(Row(f"{title}: {action}", median, against, usual_ms, f"95%: {slow:.0f} ms"))
    return rows


def _usual_app(browser: Browser) -> dict[str, float]:
    command = [sys.executable, "-m", "streamlit", "run", "benchmarks/usual_app.py"]
    medians = {}
    with running_app("--runner.postScriptGC=true", command=command) as (url, _):
        for points in (200, 1000):
            page = browser.new_page(viewport=PROJECTOR)
            page.goto(f"{url}?points={points}")
            page.wait_for_selector(".js-plotly-plot .contour", state="attached")
            times = []
            for _ in range(9):
                page.wait_for_timeout(600)
                times.append(page.evaluate(REDRAW))
            medians[f"{points:,} moons, RBF"] = float(np.median(times))
            page.close()
    return medians
