"""The board's points as a table to read, and as one to type in."""

import re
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


def editable_table(setup: Setup) -> pd.DataFrame:
    """Coordinates are text, because a grid's own number cells read 1,5 as 15."""
    return points_table(setup).astype({"across": str, "up": str})


def _coordinate(typed: object) -> float:
    text = str(typed).strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        raise ValueError(
            f"“{text}” could have a decimal or a thousands comma. Use a point or none."
        )
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise ValueError(f"“{text[:30]}” is not a number.") from None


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
            to = (_coordinate(cells.get("across", x)), _coordinate(cells.get("up", y)))
            setup = Move(rows=rows, to=to).apply(setup)
        if "class" in cells:
            setup = Relabel(rows=rows, label=classes.index(cells["class"])).apply(setup)
    if changes["deleted_rows"]:
        setup = Erase(rows=changes["deleted_rows"]).apply(setup)
    for cells in filter(is_complete, changes["added_rows"]):
        point = (_coordinate(cells["across"]), _coordinate(cells["up"]))
        setup = Add(points=[point], label=classes.index(cells["class"])).apply(setup)
    return setup


def is_complete(cells: Mapping[str, Any]) -> bool:
    return all(cells.get(column) not in (None, "") for column in ("across", "up", "class"))
