"""Make a Dataset from a table's chosen columns, or straight from a file."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from pathlib import Path

import numpy as np

from svmviz.arrays import Bools
from svmviz.data.dataset import MAX_BYTES, MAX_CLASSES, MAX_MAGNITUDE, Dataset
from svmviz.data.files.cells import readings
from svmviz.data.files.column import Column
from svmviz.data.files.formats import read_table
from svmviz.data.files.limits import check_features
from svmviz.data.files.proposal import propose
from svmviz.data.files.table import Table
from svmviz.data.files.wording import listed, quoted, rows_listed


@dataclass(frozen=True)
class Loaded:
    """dropped: the file's numbers for the rows that lack a value in a chosen column."""

    dataset: Dataset
    dropped: tuple[int, ...]

    @property
    def dropped_message(self) -> str:
        """A sentence on the dropped rows, or "" if there are none."""
        if not self.dropped:
            return ""
        count = len(self.dropped)
        rows = "1 row that lacks" if count == 1 else f"{count:,} rows that lack"
        return f"Dropped {rows} a value in a chosen column: {rows_listed(self.dropped)}."


def load(
    path: str | os.PathLike[str],
    *,
    features: Iterable[str | int] | None = None,
    label: str | int | None = None,
    sheet: str | int | None = None,
) -> Dataset:
    """Read a text table, workbook, LIBSVM file or MATLAB file.

    Give columns by name or by position from 0. Those not given are proposed, as in the app.
    Rows that lack a value in a chosen column are dropped with a warning. A file that cannot be
    used raises a ValueError that names the cause.
    """
    file = Path(path).expanduser()
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"{file} cannot be opened: {error.strerror}.") from error
    table = read_table(content, file.name, sheet=sheet)
    if features is None:
        proposal = propose(table, label)
        loaded = to_dataset(table, proposal.features, proposal.label)
    else:
        keys = [features] if isinstance(features, str | Integral) else list(features)
        chosen = [table.column(key).name for key in keys]
        if label is None:
            label = propose(table.without(chosen)).label
        loaded = to_dataset(table, chosen, label)
    if loaded.dropped:
        warnings.warn(loaded.dropped_message, stacklevel=2)
    return loaded.dataset


def to_dataset(table: Table, features: Iterable[str | int], label: str | int | None) -> Loaded:
    """Keep the chosen columns, and the rows that have a value in each of them."""
    if label is None:
        raise ValueError(
            f"No column can be the label: it needs 2 to {MAX_CLASSES} different values (classes)."
        )
    target, columns = table.column(label), [table.column(key) for key in features]
    _check_choice(columns, target)
    labels, unlabelled = target.as_labels()
    keep = ~np.any([unlabelled, *(column.missing for column in columns)], axis=0)
    for column in columns:
        _check_numbers(table, column, keep)
    if target.is_numeric:  # a word among numeric labels is a class only if it recurs
        strays = target.words & keep
        is_typo = np.count_nonzero(strays) == 1 and len(table) > 2 * MAX_CLASSES
        _refuse_cell(table, target, strays & is_typo, "the other labels are numbers. Correct it")
        _refuse_cell(table, target, np.isinf(target.values) & keep, "that is no class. Correct it")
    if not keep.any():
        empty = [quoted(column.name) for column in columns if column.missing.any()]
        raise ValueError(f"Every row lacks a value in {listed(empty) or quoted(target.name)}.")
    _check_classes(target, list(dict.fromkeys(labels[keep].tolist())))
    points = np.ascontiguousarray(np.array([column.values[keep] for column in columns]).T)
    names = tuple(column.name for column in columns)
    dataset = Dataset.from_columns(points, labels[keep], names, target.name)
    held_out = table.without([target.name]).held_out[keep]
    return Loaded(replace(dataset, held_out=held_out), tuple(table.row_numbers[~keep].tolist()))


def _check_choice(features: list[Column], label: Column) -> None:
    if not features:
        raise ValueError("There is no feature: at least one more column must hold numbers.")
    check_features(len(features))
    if label in features:
        raise ValueError(f"{quoted(label.name)} cannot be both the label and a feature.")
    if repeated := [column for column in features if features.count(column) > 1]:
        raise ValueError(f"{quoted(repeated[0].name)} is chosen twice as a feature.")


def _check_numbers(table: Table, column: Column, keep: Bools) -> None:
    fix = "Correct it, empty the cell, or leave the column out"
    _refuse_cell(table, column, column.words & keep, f"that is not a number. {fix}")
    huge = np.abs(column.values) > MAX_MAGNITUDE
    _refuse_cell(table, column, huge & keep, f"values must lie within ±{MAX_MAGNITUDE:g}. {fix}")
    if (ambiguous := column.ambiguous & keep).any():
        small, large = sorted(readings(column.text(int(ambiguous.argmax()))).values(), key=abs)
        fix = "Save the numbers without thousands separators, or with four decimals"
        _refuse_cell(table, column, ambiguous, f"that could be {small:g} or {large:g}. {fix}")


def _refuse_cell(table: Table, column: Column, faulty: Bools, reason: str) -> None:
    if faulty.any():
        row = int(faulty.argmax())
        raise ValueError(
            f"Row {table.row_numbers[row]} has {quoted(column.text(row))} in column "
            f"{quoted(column.name)}, but {reason}."
        )


def _check_classes(label: Column, classes: list[str | float]) -> None:
    names = [quoted(name if isinstance(name, str) else f"{name:g}") for name in classes]
    if len(names) < 2:
        raise ValueError(
            f"The label {quoted(label.name)} has only one class, {names[0]}. Two are needed."
        )
    if len(names) > MAX_CLASSES:
        raise ValueError(
            f"The label {quoted(label.name)} has {len(names):,} classes ({listed(names, 3)}), "
            f"more than the limit of {MAX_CLASSES} classes. Choose another column."
        )
