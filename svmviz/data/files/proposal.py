"""Propose a table's label and features."""

import re
from dataclasses import dataclass

import numpy as np

from svmviz.data.dataset import MAX_CLASSES
from svmviz.data.files.column import Column
from svmviz.data.files.table import LABEL_NAME, RESULT_PREFIX, Table

# Patterns for column names, as `_words` spells them.
_LIKELY_LABEL = re.compile(
    r"(.* )?(species|variety|outcome|diagnosis|survived|churn|category|type|group|result)( .*)?"
)
_SELDOM_LABEL = re.compile(r"sex|gender|split|set|fold|notes?|comments?|remarks?")
_ID = re.compile(r"(.* )?(id|uid|uuid)|id .*|unnamed \d+|row ?(names?|id|number)|编号|序号|学号")
_ID_IF_DISTINCT = re.compile(
    r"(.* )?(no|nr|num|number|code)|index|idx|row|obs|case|sample|subject|[a-z]{3,}id|番号|"
)
_COORDINATE = re.compile(r"[xyz] ?\d*")
_YEAR = re.compile(r"year|yr|jahr|année|año|年份?")


@dataclass(frozen=True)
class Proposal:
    """label: None if no column can be one. numeric: every column that could be a feature."""

    features: tuple[str, ...]
    label: str | None
    numeric: tuple[str, ...]


def propose(table: Table, label: str | int | None = None) -> Proposal:
    """Propose the features that go with `label`, and the label too if it is None."""
    stated = table.stated_features
    own = [column for column in table.data if not column.name.startswith(RESULT_PREFIX)]
    if stated:
        useful = [column for column in own if column.name not in stated]
        target = useful[0] if len(useful) == 1 else _best_label(useful)
    else:
        useful = [column for column in own if not column.missing.all() or column.class_count]
        useful = [column for column in useful if not _is_id(column, useful)]
        target = _best_label(useful)
    if label is not None:
        target = table.column(label)
    numeric = [column for column in table.data if column.is_numeric and column is not target]
    if stated:
        features = [column for column in numeric if column.name in stated]
    else:
        features = _best_features([column for column in numeric if column in useful], target)
    return Proposal(
        tuple(column.name for column in features),
        target.name if target else None,
        tuple(column.name for column in table.data if column.is_numeric),
    )


def _words(column: Column) -> str:
    """The name in lower-case words: PassengerId and passenger_id give "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name)
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower() if column.named else "?"


def _is_id(column: Column, columns: list[Column]) -> bool:
    name, rows = _words(column), len(column.values)
    if _ID.fullmatch(name) and not LABEL_NAME.fullmatch(name):
        return True
    if not column.is_whole or _COORDINATE.fullmatch(name) or LABEL_NAME.fullmatch(name):
        return False
    is_first, distinct = column is columns[0], column.distinct
    has_header = any(other.named for other in columns)
    if is_first and has_header and not column.named and len(distinct) > min(MAX_CLASSES, rows - 1):
        return True  # an index that pandas or R wrote
    if len(distinct) < max(0.9 * rows, 2):
        return False
    if _ID_IF_DISTINCT.fullmatch(name):
        return True
    if rows > 2 * MAX_CLASSES and distinct[-1] - distinct[0] < (1.5 if is_first else 1) * rows:
        return sum(other.is_numeric for other in columns) > 1  # row numbers, shuffled or thinned
    # Weaker signs count only where two features and a label would remain.
    if not is_first or len(columns) < 4 or sum(other.is_numeric for other in columns) < 3:
        return False
    counts_rows = distinct[0] in (0, 1) and bool(np.all(np.diff(column.values) == 1))
    long_codes = rows > 2 * MAX_CLASSES and np.median(distinct) > 5e5 and np.any(distinct % 10)
    return counts_rows or bool(long_codes and not has_header)


def _is_year(column: Column) -> bool:
    if not column.is_whole or not np.all((column.distinct >= 1900) & (column.distinct <= 2100)):
        return False
    return len(column.distinct) <= MAX_CLASSES or bool(_YEAR.fullmatch(_words(column)))


def _best_label(columns: list[Column]) -> Column | None:
    filled = [column for column in columns if not _is_year(column) and not _is_sparse(column)]
    has_x = any(_words(column) == "x" for column in columns)
    scores = {}
    for place, column in enumerate(columns):
        edge = 2 if column in filled[-1:] else 1 if column in filled[:1] else 0
        if (score := _label_score(column, edge, has_x)) is not None:
            scores[column] = (score, -column.class_count, place)
    return max(scores, key=lambda column: scores[column], default=None)


def _label_score(column: Column, edge: int, has_x: bool) -> float | None:
    """Weigh a column's name, place and values. `edge` is 2 for the last column, 1 for the first."""
    name, count, is_text = _words(column), column.class_count, not column.is_numeric
    rows = len(column.values)
    # A column that is plainly the label is proposed even with too many or too few classes:
    # a refusal that says so is better than a fit to some other column.
    plainly = bool(LABEL_NAME.fullmatch(name)) and (" " not in name or count <= MAX_CLASSES)
    if not 2 <= count <= MAX_CLASSES:
        if plainly:
            return 6
        repeats = MAX_CLASSES < count <= rows / 3 and (is_text or column.is_whole)
        return 0.5 if edge and (repeats or (is_text and count == 1)) else None
    if not plainly and count == rows > (3 if is_text else 2):
        return None
    if not (plainly or is_text or column.is_whole) and count > rows / 2:
        return None
    is_binary = set(column.distinct) in ({0, 1}, {-1, 1})
    return (
        edge
        + 8 * plainly
        + 3 * bool(_LIKELY_LABEL.fullmatch(name) or (name == "y" and not has_x))
        + (1.75 if is_text else 1 if is_binary else 0 if column.is_whole else -2)
        - 2 * bool(_SELDOM_LABEL.fullmatch(name))
        - 4 * (_is_year(column) or _is_sparse(column))
    )


def _is_sparse(column: Column) -> bool:
    absent = column.missing if column.is_numeric else column.as_labels()[1]
    return bool(absent.mean() > 0.5)


def _best_features(columns: list[Column], label: Column | None) -> list[Column]:
    columns = [column for column in columns if not _restates(column, label)]
    columns = [column for column in columns if not _is_sparse(column)] or columns
    measured = [column for column in columns if not _is_year(column)]
    return measured if len(measured) >= 2 else columns


def _restates(column: Column, label: Column | None) -> bool:
    """Whether a column such as `target` only gives the label's classes as numbers."""
    name = _words(column)
    if label is None or not (LABEL_NAME.fullmatch(name) or _LIKELY_LABEL.fullmatch(name)):
        return False
    labels, absent = label.as_labels()
    present = ~absent & ~np.isnan(column.values)
    pairs = set(zip(labels[present], column.values[present], strict=True))
    return len(pairs) == label.class_count == len(column.distinct)
