"""The Solver page's charts: the effect of ε, growth in time, and the spam filter."""

import numpy as np
import plotly.graph_objects as go

from svmviz.insides.epsilon import Trial
from svmviz.insides.growth import SIZES, Growth
from svmviz.insides.spam import SpamFilter
from svmviz.plots.figure import layout, plain
from svmviz.plots.palette import SHAPES, Palette
from svmviz.wording import number

# A change in f below this is rounding, and zero has no place on a log axis.
SMALLEST_SHIFT = 1e-12
MARGIN_RANGE = (-4.0, 8.0)
BIN_WIDTH = 0.25


def _axis(title: str, **options: object) -> dict[str, object]:
    return {"title": {"text": title}, "fixedrange": True, **options}


def epsilon_figure(trials: list[Trial], epsilon: float, palette: Palette) -> go.Figure:
    sizes = [16 if trial.epsilon == epsilon else 7 for trial in trials]
    trace = {
        "type": "scatter", "mode": "lines+markers",
        "x": [number(trial.epsilon) for trial in trials],
        "y": [max(trial.shift, SMALLEST_SHIFT) for trial in trials],
        "line": {"color": palette.accent},
        "marker": {"size": sizes, "opacity": 1},
        "hovertemplate": "ε = %{x}: f moves by %{y:.2g}<extra></extra>",
    }  # fmt: skip
    return go.Figure(
        [trace],
        layout(
            palette,
            xaxis=_axis("ε", type="category"),
            yaxis=_axis("largest change in f", type="log", exponentformat="power"),
        ),
    )


def growth_figure(growth: Growth, palette: Palette) -> go.Figure:
    """A hollow marker is a capped run, whose true time is longer."""
    traces = []
    for index, (name, by_size) in enumerate(growth.items()):
        runs = {size: run for size, run in by_size.items() if not run.failure}
        traces.append({
            "type": "scatter", "mode": "lines+markers", "name": name, "x": list(runs),
            "y": [1000 * run.seconds for run in runs.values()],
            "text": [f" (capped at {run.cap})" if run.cap else "" for run in runs.values()],
            "line": {"color": palette.classes[index]},
            "marker": {
                "symbol": [SHAPES[index] + "-open" * bool(run.cap) for run in runs.values()],
                "size": [15 if run.cap else 8 for run in runs.values()],
                "opacity": 1, "line": {"width": 2, "color": palette.classes[index]},
            },
            "hovertemplate": "%{x:,} points: %{y:,.1f} ms%{text}",
        })  # fmt: skip
    return go.Figure(
        traces,
        layout(
            palette,
            xaxis=_axis("points", type="log", tickvals=SIZES, tickformat=","),
            yaxis=_axis("milliseconds", type="log", dtick=1, tickformat=","),
        ),
    )


def weights_figure(weights: dict[str, float], palette: Palette) -> go.Figure:
    trace = {
        "type": "bar", "orientation": "h",
        "x": list(weights.values()), "y": [plain(name) for name in weights],
        "marker": {"color": [palette.classes[weight > 0] for weight in weights.values()]},
        "hovertemplate": "%{y}: %{x:.3f}<extra></extra>",
    }  # fmt: skip
    across = _axis("← not spam  ·  weight  ·  spam →")
    up = _axis("", autorange="reversed", dtick=1, type="category", ticksuffix=" ")
    return go.Figure([trace], layout(palette, xaxis=across, yaxis=up))


def margins_figure(spam: SpamFilter, palette: Palette) -> go.Figure:
    """The end bins hold the tails."""
    low, high = MARGIN_RANGE
    edges = np.arange(low - BIN_WIDTH, high + 2 * BIN_WIDTH, BIN_WIDTH)
    ticks = np.arange(low, high + 1)
    tick_names = [f"< {number(low)}", *map(number, ticks[1:-1]), f"≥ {number(high)}"]
    traces = []
    for name, held_out, colour in (
        ("training", False, palette.accent),
        ("held out", True, palette.rival),
    ):
        # Rounding keeps the free support vectors together, in the bin that starts at 1.
        margins = np.clip(spam.margins(held_out=held_out).round(8), edges[0], edges[-1])
        traces.append({
            "type": "bar", "name": name, "marker": {"color": colour},
            "x": edges[1:] - BIN_WIDTH / 2,
            "y": np.histogram(margins, edges)[0] / len(margins),
            "hovertemplate": "near %{x}: %{y:.1%}",
        })  # fmt: skip
    lines = [
        {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "layer": "below",
         "line": {"color": palette.ink, "width": 1.5, "dash": dash}}
        for x, dash in ((0, "solid"), (1, "dash"))
    ]  # fmt: skip
    return go.Figure(
        traces,
        layout(
            palette,
            xaxis=_axis("margin y(b + w·x)", tickvals=ticks, ticktext=tick_names),
            yaxis=_axis("share of messages", tickformat=".0%"),
            shapes=lines,
            bargap=0.1,
        ),
    )
