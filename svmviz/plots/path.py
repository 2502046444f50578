"""Figures against C: errors, margin, support vectors and each α."""

from collections.abc import Callable, Sequence

import numpy as np
import plotly.graph_objects as go

from svmviz.analysis.path import CPath, Stop
from svmviz.analysis.validation import Score
from svmviz.plots.figure import layout, plain
from svmviz.plots.palette import Palette
from svmviz.plots.thumbnail import clipped
from svmviz.wording import number

MAX_ALPHA_LINES = 300
Trace = dict[str, object]


class PathFigures:
    """A dashed line marks `current`, the C in use. A C without an optimum leaves a gap."""

    def __init__(self, path: CPath, current: float, palette: Palette) -> None:
        self.path, self.current, self.palette = path, current, palette

    def errors(self) -> go.Figure:
        scores = map(self.path.validator.known, self.path.trials)
        validation = [1 - score.mean if isinstance(score, Score) else None for score in scores]
        traces = [
            self._curve("training", self._each(lambda stop: stop.training_error), "muted"),
            self._curve("cross-validation", validation, "accent"),
        ]
        return self._figure("Error", traces, tickformat=".1~%", rangemode="tozero")

    def support(self) -> go.Figure:
        traces = [
            self._curve("all", self._each(lambda stop: stop.support), "accent"),
            self._curve("with α at its bound", self._each(lambda stop: stop.bound), "muted"),
        ]
        return self._figure("Support vectors", traces, rangemode="tozero")

    def margin(self, pair: int) -> go.Figure:
        name = " vs ".join(map(self._class_name, self.path.pairs[pair]))
        trace = self._curve(name, self._each(lambda stop: stop.widths[pair]), "accent")
        return self._figure("Margin width 2/‖w‖", [trace], rangemode="tozero", hoverformat=".4g")

    def alphas(self, pair: int, relative: bool) -> go.Figure:
        """A line for each row that is ever a support vector, evenly thinned if they are many."""
        path, classes = self.path, self.path.pairs[pair]
        rows = np.flatnonzero(np.isin(path.data.labels, classes))
        # One more column, left empty, parts each row's line from the next.
        alphas = np.full((len(rows), len(path.costs) + 1), np.nan)
        for column, stop in enumerate(path.stops):
            if isinstance(stop, Stop):
                alphas[:, column] = stop.alphas[pair]
        costs = np.append(path.costs, np.nan)
        values = alphas / costs if relative else np.where(alphas > 0, alphas, np.nan)
        active = np.flatnonzero((alphas > 0).any(axis=1))
        step = max(1, -(-len(active) // MAX_ALPHA_LINES))

        traces: list[Trace] = []
        for label in classes:
            own = active[path.data.labels[rows[active]] == label][::step]
            traces.append({
                "type": "scatter", "mode": "lines", "name": self._class_name(label),
                "x": np.tile(costs, len(own)), "y": values[own].ravel(), "opacity": 0.75,
                "customdata": np.repeat(path.validator.rows[rows[own]], len(costs)),
                "line": {"color": self.palette.classes[label], "width": 1},
                "hovertemplate": "row %{customdata}: %{y:.4g}<extra></extra>",
            })  # fmt: skip
        title = ("α / C" if relative else "α") + (f", one row in {step}" if step > 1 else "")
        scale = {"type": "linear"} if relative else {"type": "log", "dtick": 1}
        return self._figure(title, traces, hover="closest", **scale)

    def _class_name(self, label: int) -> str:
        return plain(clipped(self.path.data.classes[label], 24))

    def _each(self, read: Callable[[Stop], float | None]) -> list[float | None]:
        return [read(stop) if isinstance(stop, Stop) else None for stop in self.path.stops]

    def _curve(self, name: str, values: Sequence[float | None], colour: str) -> Trace:
        return {
            "type": "scatter", "mode": "lines+markers", "name": name,
            "x": self.path.costs, "y": values, "marker": {"size": 5},
            "line": {"color": self.palette.colour(colour), "width": 2},
        }  # fmt: skip

    def _figure(self, title: str, traces: list[Trace], hover: str = "x", **up: object) -> go.Figure:
        costs, fixed = self.path.costs, {"fixedrange": True}
        decades = costs[::4]
        across = {
            "type": "log", "range": np.log10([costs[0] / 1.2, costs[-1] * 1.2]).tolist(),
            "tickvals": decades, "ticktext": [number(C) for C in decades],
            "title": {"text": "C", "standoff": 2},
        }  # fmt: skip
        marker = {
            "type": "line", "x0": self.current, "x1": self.current, "yref": "paper", "y0": 0,
            "y1": 1, "line": {"color": self.palette.alert, "width": 1.5, "dash": "dash"},
        }  # fmt: skip
        return go.Figure(
            traces,
            layout(
                self.palette,
                xaxis=across | fixed,
                yaxis={"title": {"text": title}, **fixed, **up},
                shapes=[marker] if costs[0] <= self.current <= costs[-1] else [],
                showlegend=True,
                hovermode=hover,
            ),
        )
