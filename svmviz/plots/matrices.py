"""The standard QP's D, d, A and b₀ in one figure, lined up by variable and by constraint."""

from dataclasses import dataclass
from itertools import product

import numpy as np
import plotly.graph_objects as go
from scipy import sparse

from svmviz.arrays import Floats, Ints
from svmviz.insides.standard_qp import StandardQP
from svmviz.plots.figure import layout
from svmviz.plots.palette import Palette, with_opacity
from svmviz.wording import number

# Up to this many columns in all, there is room to write each entry.
MAX_WRITTEN_COLUMNS = 34
# A longer block is drawn from this many of its indices, evenly spaced.
MAX_DRAWN = 40
EPSILON_SHADE = 2.0
_BOTH_INDICES = "%{customdata[0]}, %{customdata[1]}"


@dataclass(frozen=True, eq=False)
class _Band:
    """One block's rows or columns: which are drawn, and their cells' edges."""

    title: str
    indices: Ints
    edges: Floats

    @property
    def middle(self) -> float:
        return float(self.edges.mean())


def is_written(qp: StandardQP) -> bool:
    return sum(qp.A.shape) + 1 <= MAX_WRITTEN_COLUMNS


def is_thinned(qp: StandardQP) -> bool:
    return max(qp.points, qp.rank) > MAX_DRAWN


def matrices_figure(qp: StandardQP, palette: Palette) -> go.Figure:
    """Small blocks are widened so that they can be seen. Hovering gives R's indices, from 1."""
    written = is_written(qp)
    variables, constraints = {"b": 1, "w": qp.rank}, {"y(b + w·φ) ≥ 1": qp.points}
    if qp.slacks:
        variables["ξ"] = qp.slacks
        constraints = {"y(b + w·φ) + ξ ≥ 1": qp.points, "ξ ≥ 0": qp.slacks}
    least = 1.0 if written else min(max(qp.points, qp.rank), MAX_DRAWN) / 14
    gap = 0.7 * least
    down = _bands(variables, 0, least)
    beside = _bands({"": 1}, down[-1].edges[-1] + gap, least)
    across = _bands(constraints, beside[-1].edges[-1] + gap, least)
    below = _bands({"": 1}, down[-1].edges[-1] + gap, least)

    font = min(15, 380 // sum(qp.A.shape)) if written else 0
    traces, shapes, notes = [], [], []
    for name, matrix, ys, xs in (
        ("D", qp.D, down, down),
        ("d", sparse.csc_array(qp.d[:, None]), down, beside),
        ("A", qp.A, down, across),
        ("b₀", sparse.csc_array(qp.b0[None]), below, across),
    ):
        traces.append(_heatmap(name, matrix, ys, xs, font, palette))
        shapes += [_outline(y, x, palette) for y, x in product(ys, xs)]
        if ys is down:
            middle = (xs[0].edges[0] + xs[-1].edges[-1]) / 2
            notes.append(_note(f"<b>{name}</b>", middle, 0, 16, yshift=32))
            notes += [_note(band.title, band.middle, 0, 13, yshift=11) for band in xs]
    notes += [_note(band.title, 0, band.middle, 13, xshift=-12) for band in down]
    notes.append(_note("<b>b₀ᵀ</b>", across[0].edges[0], below[0].middle, 16, xshift=-20))
    hidden = {"visible": False, "fixedrange": True}
    return go.Figure(
        traces,
        layout(
            palette,
            xaxis={**hidden, "range": [0, across[-1].edges[-1]]},
            yaxis={**hidden, "range": [below[0].edges[-1], 0]},
            shapes=shapes,
            annotations=notes,
            margin={"l": 24, "r": 4, "t": 44, "b": 4},
        ),
    )


def _bands(sizes: dict[str, int], start: float, least: float) -> list[_Band]:
    bands, offset = [], 0
    for title, size in sizes.items():
        drawn = np.linspace(0, size - 1, min(size, MAX_DRAWN)).round().astype(int)
        length = max(len(drawn), least * min(len(drawn), 3))
        edges = np.linspace(start, start + length, len(drawn) + 1)
        bands.append(_Band(title, offset + drawn, edges))
        start, offset = start + length, offset + size
    return bands


def _heatmap(
    name: str,
    matrix: sparse.csc_array,
    ys: list[_Band],
    xs: list[_Band],
    font: int,
    palette: Palette,
) -> dict[str, object]:
    """`font` is the size at which entries are written, or 0 to leave them to hovering."""
    rows, columns = (np.concatenate([band.indices for band in bands]) for bands in (ys, xs))
    x, y = (np.unique(np.concatenate([band.edges for band in bands])) for bands in (xs, ys))
    values = matrix[:, columns][rows].toarray()
    shades = np.sign(values) * (0.3 + 0.7 * np.sqrt(np.abs(values) / (np.abs(values).max() or 1)))
    if name == "D":
        shades[np.diag(~np.isin(rows, ys[1].indices)) & (values != 0)] = EPSILON_SHADE
    writing = {}
    if font:
        text = np.where(shades == EPSILON_SHADE, "ε", np.vectorize(_entry)(values))
        style = {"color": palette.ink, "size": font}
        writing = {"text": text.tolist(), "texttemplate": "%{text}", "textfont": style}
    stops = [
        (0, palette.classes[0], 0.75), (1 / 3, palette.classes[0], 0),
        (1 / 3, palette.classes[1], 0), (2 / 3, palette.classes[1], 0.75), (1, palette.accent, 0.6),
    ]  # fmt: skip
    cells = np.dstack([*np.meshgrid(rows + 1, columns + 1, indexing="ij"), values])
    place = {"d": "%{customdata[0]}", "b₀": "%{customdata[1]}"}.get(name, _BOTH_INDICES)
    return {
        "type": "heatmap", "name": name, "x": x, "y": y, "z": shades.astype(np.float32),
        "zmin": -1, "zmax": EPSILON_SHADE, "showscale": False,
        "colorscale": [[at, with_opacity(colour, opacity)] for at, colour, opacity in stops],
        "customdata": cells.astype(np.float32), **writing,
        "hovertemplate": f"{name}[{place}] = %{{customdata[2]:.5~g}}<extra></extra>",
    }  # fmt: skip


def _entry(value: float) -> str:
    return number(value, 2 if abs(value) < 1 else 3)


def _outline(rows: _Band, columns: _Band, palette: Palette) -> dict[str, object]:
    return {
        "type": "rect", "x0": columns.edges[0], "x1": columns.edges[-1],
        "y0": rows.edges[0], "y1": rows.edges[-1], "line": {"color": palette.muted, "width": 1},
    }  # fmt: skip


def _note(text: str, x: float, y: float, size: int, **shift: int) -> dict[str, object]:
    return {"text": text, "x": x, "y": y, "showarrow": False, "font": {"size": size}, **shift}
