"""The C × γ heatmap."""

import textwrap

import numpy as np
import plotly.graph_objects as go

from svmviz.analysis.grid import Grid, choices
from svmviz.analysis.validation import Failure, Score, Trial
from svmviz.plots.figure import layout, plain
from svmviz.plots.palette import Palette
from svmviz.wording import number, percent
from svmviz.work.settings import KERNEL_TITLES, Settings

# Scores crowd near the top, so most of the colours are spent there.
COLOURS = [[0, "#2a2150"], [0.5, "#3b528b"], [0.75, "#21918c"], [0.9, "#5ec962"], [1, "#fde725"]]
DARK_TEXT_FROM = 0.82
MIN_SPREAD = 0.05


def describe(settings: Settings) -> str:
    cost = "hard margin" if settings.hard else f"C = {number(settings.C)}"
    text, gamma = f"{KERNEL_TITLES[settings.kernel]}, {cost}", settings.gamma
    if settings.kernel == "linear":
        return text
    return f"{text}, γ = {gamma if isinstance(gamma, str) else number(gamma)}"


def grid_figure(grid: Grid, current: Settings, palette: Palette) -> go.Figure:
    """A cell is at x = its column and y = its row. The one that is `current` is outlined."""
    outcomes = grid.outcomes()
    means = np.array(
        [[each.mean if isinstance(each, Score) else np.nan for each in row] for row in outcomes]
    )
    high = np.nanmax(means, initial=0)
    low = min(np.nanmin(means, initial=1), high - MIN_SPREAD)
    shades = (means - low) / (high - low)
    colours = {
        "type": "heatmap", "z": shades, "zmin": 0, "zmax": 1, "colorscale": COLOURS,
        "showscale": False, "xgap": 2, "ygap": 2, "hoverinfo": "skip",
    }  # fmt: skip

    best = grid.best()
    places = list(np.ndindex(means.shape))
    inks = np.where(shades > DARK_TEXT_FROM, "#11161e", "#ffffff")
    # An unseen marker in each cell carries its text, and takes the click even if it has no score.
    targets = {
        "type": "scatter", "mode": "markers+text", "marker": {"opacity": 0, "size": 1},
        "x": [column for _, column in places], "y": [row for row, _ in places],
        "text": [_label(outcomes[r][c], best and best[0] == grid.cells[r][c]) for r, c in places],
        "textfont": {"color": np.where(np.isnan(means), palette.alert, inks).ravel().tolist()},
        "hovertext": [_hover(grid.cells[r][c], outcomes[r][c]) for r, c in places],
        "hoverinfo": "text",
    }  # fmt: skip
    outlines = [
        {"type": "rect", "x0": c - 0.5, "x1": c + 0.5, "y0": r - 0.5, "y1": r + 0.5,
         "line": {"color": palette.alert, "width": 4}}
        for r, c in places
        if current.changed(**choices(grid.cells[r][c])) == current
    ]  # fmt: skip
    firsts = [row[0].settings for row in grid.cells]
    gammas = ["linear" if each.kernel == "linear" else number(float(each.gamma)) for each in firsts]
    return go.Figure(
        [colours, targets],
        layout(
            palette,
            xaxis=_axis("C", [number(C) for C in grid.costs]),
            yaxis=_axis("γ", gammas),
            shapes=outlines,
            showlegend=False,
            hovermode="closest",
            hoverdistance=-1,
            hoverlabel={"bgcolor": palette.ground, "font": {"color": palette.ink}},
            margin={"l": 60, "r": 4, "t": 4, "b": 45},
        ),
    )


def _axis(title: str, ticks: list[str]) -> dict[str, object]:
    return {
        "title": {"text": title}, "tickvals": list(range(len(ticks))), "ticktext": ticks,
        "range": [-0.55, len(ticks) - 0.45], "showgrid": False, "fixedrange": True,
    }  # fmt: skip


def _label(outcome: Score | Failure | None, best: bool | None) -> str:
    if not isinstance(outcome, Score):
        # Plotly drops an empty label, and does not bring it back when the figure is updated.
        return "✕" if outcome else "\u00a0"
    return f"<b>★ {percent(outcome.mean)}</b>" if best else percent(outcome.mean)


def _hover(cell: Trial, outcome: Score | Failure | None) -> str:
    lines = ["Not scored yet"]
    if isinstance(outcome, Score):
        lines = [f"{percent(outcome.mean)} ± {percent(outcome.deviation)} across the folds"]
    elif outcome:
        lines = textwrap.wrap(outcome.reason, 50)
    return "<br>".join([describe(cell.settings), *map(plain, lines)])
