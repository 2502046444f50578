"""LIBSVM's sparse format: `label index:value index:value ...`."""

import io
import re
from typing import Any

import numpy as np

from svmviz.data.dataset import MAX_FEATURES
from svmviz.data.files.column import Column
from svmviz.data.files.grid import spread
from svmviz.data.files.limits import check_rows
from svmviz.data.files.table import Table
from svmviz.data.files.wording import quoted

# The start of a row, which may be cut off within a pair.
_ROW = re.compile(r"[^\s:]+(\s+qid:\d+)?(\s+\d+:[^\s:,;]+)+(\s+\d+:?)?")


def _data_lines(lines: list[str]) -> dict[int, str]:
    stripped = (line.partition("#")[0].strip() for line in lines)
    return {number: line for number, line in enumerate(stripped, 1) if line}


def is_libsvm(lines: list[str]) -> bool:
    chosen = lines[:20] + [lines[index] for index in spread(len(lines), 20)]
    sample = _data_lines([line[:200] for line in chosen])
    # A row of zeros is a label alone, and shows nothing either way.
    telling = [line for line in sample.values() if not re.fullmatch(r"[-+.\d]+", line)]
    return 2 * sum(bool(_ROW.fullmatch(line)) for line in telling) > len(telling)


def read_libsvm(lines: list[str]) -> Table:
    rows = _data_lines(lines)
    check_rows(len(rows))
    parsed = _parse(list(rows.values()))
    if parsed is None:
        number = _first_bad_row(rows)
        raise ValueError(
            f"Row {number} is not in LIBSVM format: {quoted(rows[number])}. It needs a number as "
            f"its label, then index:value pairs with rising indices, for up to {MAX_FEATURES} "
            "features."
        )
    matrix, labels = parsed
    first = 0 if 0 in matrix.indices else 1
    if matrix.shape[1] - first > MAX_FEATURES:
        raise ValueError(
            f"The file has feature index {matrix.shape[1] - 1:,}, past the limit of "
            f"{MAX_FEATURES} features."
        )
    dense = matrix.toarray(order="F")
    features = [
        Column.from_numbers(f"feature {i}", dense[:, i]) for i in range(first, len(dense.T))
    ]
    return Table(
        (Column.from_numbers("label", labels), *features),
        np.array(list(rows)),
        ("Read as LIBSVM format, in which an omitted entry is 0.",),
        stated_features=tuple(feature.name for feature in features),
    )


def _parse(lines: list[str]) -> Any:
    from svmviz.scikit import load_svmlight_file

    try:
        return load_svmlight_file(io.BytesIO("\n".join(lines).encode()), zero_based=True)
    except (ValueError, OverflowError):
        return None


def _first_bad_row(rows: dict[int, str]) -> int:
    """Bisect, because scikit-learn's errors name no row."""
    numbers = list(rows)
    while len(numbers) > 1:
        front, back = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        numbers = back if _parse([rows[number] for number in front]) else front
    return numbers[0]
