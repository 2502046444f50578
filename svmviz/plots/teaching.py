"""The Plotly figures that go under the lessons' boards."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from svmviz.arrays import Floats
from svmviz.plots.figure import layout, plain
from svmviz.plots.palette import Palette
from svmviz.plots.space import HEIGHT, Space

SYMBOLS_3D = ("circle", "diamond")


def space_figure(space: Space, classes: Sequence[str], palette: Palette) -> go.Figure:
    """The same space as the board shows, to turn and zoom with the pointer."""

    def trace(kind: str, points: Floats, **look: object) -> dict[str, object]:
        x, y, z = np.moveaxis(points, -1, 0)
        return {"type": kind, "x": x, "y": y, "z": z, "hoverinfo": "skip", **look}

    grey = [[0, palette.muted], [1, palette.muted]]
    traces = [
        trace("surface", space.sheet, opacity=0.25, colorscale=grey, showscale=False),
        trace("scatter3d", space.cut, mode="lines", name="the cut: f = 0",
              line={"color": palette.ink, "width": 6}),
    ]  # fmt: skip
    if len(space.plane):
        fan = np.arange(1, len(space.plane) - 2)
        traces.append(
            trace("mesh3d", space.plane, i=0 * fan, j=fan, k=fan + 1, color=palette.accent,
                  opacity=0.35, name="the plane f = 0", showlegend=True)
        )  # fmt: skip
    for label, symbol in zip(np.unique(space.labels), SYMBOLS_3D, strict=False):
        marker = {"color": palette.classes[label], "size": 4, "symbol": symbol}
        own = space.points[space.labels == label]
        traces.append(
            trace("scatter3d", own, mode="markers", marker=marker, name=plain(classes[label]))
        )
    look = {"gridcolor": palette.grid, "showbackground": False, "zeroline": False}
    scene: dict[str, object] = {
        f"{axis}axis": {"title": {"text": plain(name)}, "range": [low, high], **look}
        for axis, name, low, high in zip("xyz", space.names, space.low, space.high, strict=True)
    }
    scene["aspectratio"] = {"x": 1, "y": 1, "z": HEIGHT}
    scene["camera"] = {"eye": {"x": 0.9, "y": -1.5, "z": 0.45}, "center": {"z": -0.15}}
    margin = {"l": 0, "r": 0, "t": 30, "b": 0}
    return go.Figure(traces, layout(palette, scene=scene, margin=margin, uirevision="kept"))


def gram_figure(gram: Floats, palette: Palette) -> go.Figure:
    reach = float(np.abs(gram).max()) or 1.0
    heatmap = {
        "type": "heatmap", "z": gram, "zmin": -reach, "zmax": reach, "showscale": False,
        "colorscale": [[0, palette.alert], [0.5, palette.ground], [1, palette.accent]],
        "hovertemplate": "K = %{z:.4g}<extra></extra>",
    }  # fmt: skip
    upright = {"visible": False, "scaleanchor": "x"}
    margin = dict.fromkeys("lrtb", 4)
    return go.Figure(
        [heatmap], layout(palette, xaxis={"visible": False}, yaxis=upright, margin=margin)
    )


def spectrum_figure(eigenvalues: Floats, palette: Palette) -> go.Figure:
    """The sizes of the eigenvalues that are not zero, on a log scale."""
    traces = []
    for sign, name, colour in ((1, "λ > 0", palette.accent), (-1, "λ < 0", palette.alert)):
        sizes = np.sort(np.abs(eigenvalues[sign * eigenvalues > 0]))[::-1]
        traces.append(
            {"type": "scatter", "mode": "markers", "x0": 1, "y": sizes, "name": name,
             "marker": {"color": colour}, "showlegend": True}
        )  # fmt: skip
    across = {"title": {"text": "largest first"}, "range": [0, len(eigenvalues) + 1]}
    top = np.log10(np.abs(eigenvalues).max() or 1.0)
    up = {
        "title": {"text": "|λ|"}, "type": "log", "exponentformat": "power", "dtick": 3,
        "range": [top - 14, top + 1],
    }  # fmt: skip
    return go.Figure(traces, layout(palette, xaxis=across, yaxis=up))


def trade_figure(trade: Floats, now: float, palette: Palette) -> go.Figure:
    """`trade` has a row of C, ½‖w‖² and Σξ for each fit."""
    traces = [
        {"type": "scatter", "mode": "lines+markers", "x": trade[:, 0], "y": trade[:, column],
         "name": name, "line": {"color": colour}}
        for column, name, colour in ((1, "½‖w‖²", palette.accent), (2, "Σξ", palette.alert))
    ]  # fmt: skip
    mark = {
        "type": "line", "x0": now, "x1": now, "yref": "paper", "y0": 0, "y1": 1,
        "line": {"color": palette.muted, "dash": "dot"},
    }  # fmt: skip
    across = {"title": {"text": "C"}, "type": "log", "dtick": 1, "exponentformat": "power"}
    return go.Figure(traces, layout(palette, xaxis=across, shapes=[mark]))
