"""Figures of a fit's results: the confusion matrix, ROC curves and where the mistakes lie."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from svmviz.analysis.evaluation import Roc
from svmviz.arrays import Bools, Ints
from svmviz.data.dataset import Dataset
from svmviz.plots.figure import layout, plain
from svmviz.plots.palette import Palette, with_opacity
from svmviz.plots.scene import Marks, Ring, Scene
from svmviz.plots.thumbnail import clipped, small_scene
from svmviz.work.fit import Fit

MAX_NAMED_CURVES = 6


def confusion_figure(names: Sequence[str], counts: Ints, palette: Palette) -> go.Figure:
    """Each cell is shaded by its share of the true class, and mistakes are red."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    right, wrong = palette.classes[0], palette.alert
    stops = [(0, wrong, 0.7), (0.5, wrong, 0.0), (0.5, right, 0.0), (1, right, 0.5)]
    cells = {
        "type": "heatmap", "zmin": -1, "zmax": 1, "showscale": False, "xgap": 2, "ygap": 2,
        "z": np.sqrt(shares) * (2 * np.eye(len(names)) - 1), "hoverinfo": "skip",
        "colorscale": [[at, with_opacity(colour, opacity)] for at, colour, opacity in stops],
        "text": counts.astype(str).tolist(), "texttemplate": "%{text}",
        "textfont": {"color": palette.ink, "size": 20 if len(names) < 5 else 10},
    }  # fmt: skip
    axis = {
        "tickvals": list(range(len(names))), "ticktext": [plain(clipped(n, 12)) for n in names],
        "showgrid": False, "fixedrange": True, "constrain": "domain",
    }  # fmt: skip
    across = axis | {"title": {"text": "Predicted class"}, "autotickangles": [0, -40, -90]}
    down = axis | {"title": {"text": "True class"}, "autorange": "reversed", "scaleanchor": "x"}
    return go.Figure([cells], layout(palette, xaxis=across, yaxis=down))


def roc_figure(curves: Sequence[Roc], palette: Palette) -> go.Figure:
    """Colours here stand for pairs, so the first few are not the first classes'."""
    colours = (palette.accent, palette.ink, palette.alert, *palette.classes[2:])
    traces: list[dict[str, object]] = [{
        "type": "scatter", "mode": "lines", "x": [0, 1], "y": [0, 1], "showlegend": False,
        "line": {"color": palette.muted, "width": 1, "dash": "dot"}, "hoverinfo": "skip",
    }]  # fmt: skip
    tints = [colours[index % len(colours)] for index in range(len(curves))]
    for curve, tint in zip(curves, tints, strict=True):
        name = f"{plain(clipped(curve.name, 26))}: {curve.area:.3f}"
        traces.append({
            "type": "scatter", "mode": "lines", "x": curve.false_rate, "y": curve.true_rate,
            "line": {"color": tint, "width": 2}, "name": name,
            "showlegend": len(curves) <= MAX_NAMED_CURVES,
            "hovertemplate": f"{name}<extra></extra>",
        })  # fmt: skip
    traces.append({
        "type": "scatter", "mode": "markers", "showlegend": False,
        "x": [curve.at_zero[0] for curve in curves], "y": [curve.at_zero[1] for curve in curves],
        "marker": {"color": tints, "size": 10},
        "hovertemplate": "f = 0: %{y:.1%} true and %{x:.1%} false positives<extra></extra>",
    })  # fmt: skip
    axis = {"range": [-0.04, 1.04], "fixedrange": True, "constrain": "domain", "dtick": 0.25}
    legend = {
        "orientation": "v", "x": 1, "xanchor": "right", "y": 0.03, "yanchor": "bottom",
        "title": {"text": "Area under the curve"}, "bgcolor": with_opacity(palette.ground, 0.8),
        "font": {"size": 12},
    }  # fmt: skip
    return go.Figure(
        traces,
        layout(
            palette,
            xaxis=axis | {"title": {"text": "False positive rate"}},
            yaxis=axis | {"title": {"text": "True positive rate"}},
            legend=legend,
        ),
    )


def mistakes_scene(fit: Fit, shown: Dataset, judged: Bools) -> Scene:
    """The rows in the two features of `shown`, with a red ring on each `judged` one that is wrong.

    The boundary is drawn only if those are the fit's own features.
    """
    scene = small_scene(shown, fit if shown is fit.data else None)
    marks = scene.marks or Marks(np.zeros(len(shown), np.intp), np.zeros(len(shown)))
    wrong = judged & (fit.predicted != shown.labels)
    scene.marks = Marks(
        np.where(wrong, Ring.FLAGGED, marks.rings),
        np.maximum(marks.sizes, wrong),
        marks.hard,
        "wrong",
    )
    return scene
