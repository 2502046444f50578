"""From an input event to the painted solution, in Chromium."""

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, ViewportSize, sync_playwright

from benchmarks.bare_browser import Tab, bare_tab
from benchmarks.report import Row
from svmviz.data.builtin import Source
from svmviz.export.document import SavedScene, to_token
from svmviz.work.setup import Setup
from tests.harness import chromium_path, launch_chromium, running_app

PROJECTOR = ViewportSize(width=1366, height=768)
KERNELS: dict[str, dict[str, Any]] = {
    "linear": {"kernel": "linear"},
    "cubic": {"kernel": "poly", "coef0": 1},
    "RBF": {"kernel": "rbf", "C": 10},
    "sigmoid": {"kernel": "sigmoid"},
}

FOLLOW = (Path(__file__).parent / "follow.js").read_text()
REDRAW = """() => {
  window.redrawn = 0;
  let began = 0;
  addEventListener("pointerup", () => { began ||= performance.now(); }, true);
  const lines = () => document.querySelector(".js-plotly-plot .contour")?.innerHTML;
  const before = lines();
  const check = () => {
    if (lines() && lines() !== before) window.redrawn = performance.now() - began;
    else requestAnimationFrame(check);
  };
  check();
}"""


def run() -> list[Row]:
    with sync_playwright() as playwright:
        usual = _usual_app(launch_chromium(playwright))
        chromium = chromium_path() or playwright.chromium.executable_path
    with running_app() as (url, _), bare_tab(chromium, **PROJECTOR) as tab:
        # Lets the server finish compiling its cvxpy problems.
        time.sleep(6)
        return [
            row
            for title, setup in _cases().items()
            for row in _follow(tab, url, title, setup, usual.get(title))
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
        "1,000 three blobs, RBF": cloud("three-blobs", 1000, 0.6, kernel="rbf"),
        "1,000 circles, RBF γ = 300": cloud("circles", 1000, kernel="rbf", gamma=300),
        "Iris, three classes, RBF": Setup.opening(Source(name="iris"), kernel="rbf"),
        "50,000 moons, RBF": cloud("moons", 50_000, kernel="rbf"),
    }


def _follow(tab: Tab, url: str, title: str, setup: Setup, usual_ms: float | None) -> list[Row]:
    rows = []
    for slider in ("", "C") if setup.settings.kernel == "linear" else ("", "C", "γ"):
        action = f"scrub {slider}" if slider else "drag"
        tab.open(f"{url}?s={to_token([SavedScene('', setup)])}")
        times = tab.evaluate(f"{FOLLOW}; follow({slider!r})")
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
            for step in range(9):
                page.wait_for_timeout(600)
                page.evaluate(REDRAW)
                track = page.get_by_test_id("stSlider").bounding_box()
                assert track
                page.mouse.click(track["x"] + 260 + 25 * step, track["y"] + track["height"] - 20)
                times.append(page.wait_for_function("window.redrawn").json_value())
            medians[f"{points:,} moons, RBF"] = float(np.median(times))
            page.close()
    return medians
