"""A Scene and its points as a Plotly figure."""

from html import escape

import numpy as np
import plotly.graph_objects as go

from svmviz.data.dataset import Dataset
from svmviz.plots.geometry import grid_axes
from svmviz.plots.palette import SHAPES, Palette, with_opacity
from svmviz.plots.scene import TIED, Line, Marks, Ring, Scene, Shading


def plain(text: str) -> str:
    """A user's text, made safe from Plotly's HTML and LaTeX."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def layout(palette: Palette, **changes: object) -> dict[str, object]:
    """The look shared by every figure. It names no template, which would be slow to apply."""
    axis = {"gridcolor": palette.grid, "zeroline": False, "automargin": True}
    template = {
        "font": {"color": palette.ink, "family": '"Source Sans", sans-serif', "size": 13},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "colorway": palette.classes,
        "xaxis": axis,
        "yaxis": axis,
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom"},
    }
    margin = {"l": 50, "r": 12, "t": 30, "b": 45}
    return {"template": {"layout": template}, "margin": margin, **changes}


def scene_figure(scene: Scene, data: Dataset, palette: Palette, size: float = 9) -> go.Figure:
    """`data` has the Scene's two features; `size` is a point's diameter in pixels."""
    traces = []
    if scene.shading and scene.shading.visible:
        traces.append(_shading(scene, scene.shading, palette))
    traces += [_line(line, palette) for line in scene.lines if not line.arrows]
    if scene.marks:
        traces += _rings(scene.marks, data, palette, size)
    traces += _points(scene, data, palette, size)
    for dots in scene.dots:
        marker = {"color": palette.colour(dots.colour), "size": 2 * dots.radius}
        traces.append(_markers(dots.points, marker, dots.name))

    notes = [
        {"x": label.x, "y": label.y, "text": plain(label.text), "showarrow": False,
         "xanchor": "left", "xshift": size, "font": {"color": palette.colour(label.colour)}}
        for label in scene.labels
    ]  # fmt: skip
    notes += [_arrow(line, palette) for line in scene.lines if line.arrows]
    window = scene.window
    across, up = ({"title": {"text": plain(name)}} for name in data.feature_names)
    equal = {"scaleanchor": "x", "scaleratio": 1 / window.unit} if window.unit else {}
    return go.Figure(
        traces,
        layout(
            palette,
            xaxis={**across, "range": [window.left, window.right], "constrain": "domain"},
            yaxis={**up, "range": [window.bottom, window.top], "constrain": "domain", **equal},
            annotations=notes,
        ),
    )


def _shading(scene: Scene, shading: Shading, palette: Palette) -> dict[str, object]:
    xs, ys = grid_axes(scene.window, shading.values.shape[1], shading.values.shape[0])
    grid = {"type": "heatmap", "x0": xs[0], "dx": xs[1] - xs[0], "y0": ys[0], "dy": ys[1] - ys[0]}
    if shading.pair:
        negative, positive = (palette.classes[index] for index in shading.pair)
        stops = [(0, negative, 0.26), (0.5, negative, 0), (0.5, positive, 0), (1, positive, 0.26)]
        return grid | {
            "z": shading.values, "zmin": -2, "zmax": 2, "zsmooth": "best", "showscale": False,
            "colorscale": [[at, with_opacity(colour, opacity)] for at, colour, opacity in stops],
            "hovertemplate": "f = %{z:.3g}<extra></extra>",
        }  # fmt: skip
    colours = [with_opacity(colour, 0.18) for colour in palette.classes]
    colours.append(with_opacity(palette.muted, 0.55))
    tie = len(colours) - 1
    return grid | {
        "z": np.where(shading.values >= TIED, tie, shading.values).astype(np.uint8),
        "zmin": 0, "zmax": tie, "showscale": False, "hoverinfo": "skip",
        "colorscale": [[index / tie, colour] for index, colour in enumerate(colours)],
    }  # fmt: skip


def _line(line: Line, palette: Palette) -> dict[str, object]:
    colour = palette.colour(line.colour)
    dash = ",".join(f"{length:g}px" for length in line.dash) or "solid"
    filled = {"fill": "toself", "fillcolor": with_opacity(colour, line.fill)} if line.fill else {}
    return {
        "type": "scatter", "mode": "lines", "x": line.points[:, 0], "y": line.points[:, 1],
        "line": {"color": colour, "width": line.width, "dash": dash}, "opacity": line.opacity,
        "name": plain(line.name), "showlegend": bool(line.name), "hoverinfo": "skip", **filled,
    }  # fmt: skip


def _arrow(line: Line, palette: Palette) -> dict[str, object]:
    (tail_x, tail_y), (x, y) = line.points[0], line.points[-1]
    return {
        "x": x, "y": y, "ax": tail_x, "ay": tail_y, "axref": "x", "ayref": "y", "text": "",
        "arrowside": "end+start" if line.arrows == 2 else "end", "arrowhead": 2,
        "startarrowhead": 2, "arrowwidth": line.width, "arrowcolor": palette.colour(line.colour),
    }  # fmt: skip


def _markers(points: np.ndarray, marker: dict[str, object], name: str) -> dict[str, object]:
    return {
        "type": "scatter", "mode": "markers", "x": points[:, 0], "y": points[:, 1],
        "marker": marker, "name": plain(name), "showlegend": bool(name), "hoverinfo": "x+y+name",
    }  # fmt: skip


def _rings(marks: Marks, data: Dataset, palette: Palette, size: float) -> list[dict[str, object]]:
    styles = {
        Ring.FREE: ("rgba(0,0,0,0)", palette.ink, 1.8),
        Ring.BOUND: (with_opacity(palette.ink, 0.14), with_opacity(palette.ink, 0.4), 1),
        Ring.FLAGGED: ("rgba(0,0,0,0)", palette.alert, 2.5),
    }
    names = {
        Ring.FREE: "free support vector",
        Ring.BOUND: "bound support vector",
        Ring.FLAGGED: marks.flag_name,
    }
    traces = []
    for ring, (fill, edge, width) in styles.items():
        if (rows := marks.rings == ring).any():
            diameters = size * (1.6 + 0.8 * marks.sizes[rows])
            marker = {"color": fill, "size": diameters, "line": {"color": edge, "width": width}}
            traces.append(_markers(data.X[rows], marker, names[ring]) | {"hoverinfo": "skip"})
    return traces


def _points(scene: Scene, data: Dataset, palette: Palette, size: float) -> list[dict[str, object]]:
    traces = []
    for label, name in enumerate(data.classes):
        for held_out, shape, suffix in ((False, "", ""), (True, "-open", " (test)")):
            if (rows := (data.labels == label) & (data.held_out == held_out)).any():
                marker: dict[str, object] = {
                    "color": palette.classes[label],
                    "symbol": SHAPES[label] + shape,
                    "size": size,
                    "opacity": 0.25 if label in scene.faded else 1,
                }
                traces.append(_markers(data.X[rows], marker, name + suffix))
    return traces
