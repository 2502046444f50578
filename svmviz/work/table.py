"""The board's points as a table to read, and as one to type in."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from svmviz.svm.multiclass import Pair
from svmviz.svm.problem import Role
from svmviz.work.edits import Add, Erase, Move, Relabel
from svmviz.work.fit import Fit
from svmviz.work.setup import Setup


def points_table(setup: Setup) -> pd.DataFrame:
    """Columns have fixed names, which no feature's name can clash with."""
    data = setup.board_data
    classes = pd.Categorical.from_codes(data.labels, list(data.classes))
    return pd.DataFrame({"across": data.X[:, 0], "up": data.X[:, 1], "class": classes})


def results_table(fit: Fit, pair: Pair | None) -> pd.DataFrame:
    """For every row of the data: its prediction and, if it is in `pair`, α, ξ, y·f and role."""
    data = fit.data
    table = pd.DataFrame({"predicted": np.array(data.classes)[fit.predicted]})
    if data.held_out.any():
        table["set"] = np.where(data.held_out, "test", "training")
    if pair is None:
        return table
    solution = pair.solution
    numbers = {"α": solution.alpha, "ξ": solution.slack, "y·f": solution.margins}
    roles = np.array([role.words for role in Role])[solution.roles]
    return table.join(pd.DataFrame({**numbers, "role": roles}, index=fit.rows(pair)))


def typed(setup: Setup, changes: Mapping[str, Any]) -> Setup:
    """The setup after a table editor's changes. Rows that are not yet complete are left out."""
    before, classes = setup.board_data, setup.data.classes
    for row, cells in changes["edited_rows"].items():
        rows, (x, y) = [int(row)], before.X[int(row)]
        if None in cells.values():
            raise ValueError(
                f"Row {row} needs a value in every cell. To remove it, delete the row."
            )
        if "across" in cells or "up" in cells:
            setup = Move(rows=rows, to=(cells.get("across", x), cells.get("up", y))).apply(setup)
        if "class" in cells:
            setup = Relabel(rows=rows, label=classes.index(cells["class"])).apply(setup)
    if changes["deleted_rows"]:
        setup = Erase(rows=changes["deleted_rows"]).apply(setup)
    for cells in filter(is_complete, changes["added_rows"]):
        point = (cells["across"], cells["up"])
        setup = Add(points=[point], label=classes.index(cells["class"])).apply(setup)
    return setup


def is_complete(cells: Mapping[str, Any]) -> bool:
    return all(cells.get(column) is not None for column in ("across", "up", "class"))
