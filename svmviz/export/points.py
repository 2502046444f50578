"""The points, with each one's α, slack and role, as a CSV file that loads back."""

import csv
import io
from collections.abc import Sequence

import numpy as np

from svmviz.arrays import Ints
from svmviz.data.dataset import Dataset
from svmviz.data.files.spreadsheet_text import guard
from svmviz.data.files.table import RESULT_PREFIX, SPLIT_COLUMN
from svmviz.svm.problem import Role
from svmviz.work.fit import Fit


def points_csv(data: Dataset, fit: Fit | None) -> bytes:
    """`fit` is on the same rows as `data`, but may be on only some of its features."""
    results: dict[str, Sequence[object]] = {}
    if data.held_out.any():
        results[SPLIT_COLUMN] = np.where(data.held_out, "test", "train").tolist()
    # The loader takes names and labels exactly as written only if it finds a result column.
    columns = _pair_columns(fit) if fit else {"role": ["no model"] * len(data)}
    results |= {RESULT_PREFIX + name: cells for name, cells in columns.items()}

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(guard, [*data.feature_names, data.label_name, *results]))
    classes = [guard(name) for name in data.classes]
    for point, label, *cells in zip(data.X, data.labels, *results.values(), strict=True):
        writer.writerow([*point.tolist(), classes[label], *cells])
    return text.getvalue().encode("utf-8-sig")


def _pair_columns(fit: Fit) -> dict[str, list[object]]:
    """A test row has only a margin, and a row of neither class has nothing."""
    labels, words = fit.data.labels, np.array([role.words for role in Role])

    def column(rows: Ints, values: np.ndarray) -> list[object]:
        cells = np.full(len(labels), "", dtype=object)
        cells[rows] = values
        return cells.tolist()

    columns = {}
    for pair, decisions in zip(fit.model.pairs, fit.data_decisions, strict=True):
        suffix = f" ({fit.pair_name(pair)})" if len(fit.model.pairs) > 1 else ""
        trained, solution = fit.rows(pair), pair.solution
        members = np.flatnonzero(np.isin(labels, (pair.negative, pair.positive)))
        margins = np.where(labels == pair.positive, decisions, -decisions)
        columns["alpha" + suffix] = column(trained, solution.alpha)
        columns["slack" + suffix] = column(trained, solution.slack)
        columns["margin" + suffix] = column(members, margins[members])
        columns["role" + suffix] = column(trained, words[solution.roles])
    return columns
