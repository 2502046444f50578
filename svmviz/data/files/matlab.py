"""MATLAB files up to version 7: a matrix of features, with the labels beside it or in it."""

import pickle
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from svmviz.data.dataset import MAX_BYTES
from svmviz.data.files.column import Column
from svmviz.data.files.limits import (
    SPARE_COLUMNS,
    check_features,
    check_rows,
    check_unpacked_bytes,
)
from svmviz.data.files.table import Table
from svmviz.data.files.wording import listed, quoted

_HEADER_BYTES = 128
_COMPRESSED = 15
_SAVE_AGAIN = "Save it again with save('data.mat', 'X', 'y', '-v7')."
# Run in a process of its own: one wrong byte can make loadmat crash the interpreter.
_LOADMAT = """
import io, pickle, sys
from scipy.io import loadmat
variables = loadmat(io.BytesIO(sys.stdin.buffer.read()), simplify_cells=True)
pickle.dump(variables, sys.stdout.buffer)
"""


def read_matlab(content: bytes) -> Table:
    variables = _variables(content)
    if not variables:
        raise ValueError(f"The MATLAB file holds no array of numbers. {_SAVE_AGAIN}")
    main = max(variables, key=lambda name: _promise(name, variables[name]))
    matrix = variables[main] if variables[main].ndim == 2 else variables[main][:, None]
    vectors = {name: v for name, v in variables.items() if v.ndim == 1 and name != main}
    lengths = {len(vector) for vector in vectors.values()}
    if matrix.shape[0] not in lengths and matrix.shape[1] in lengths:
        matrix = matrix.T
    rows, width = matrix.shape
    beside = {name: vector for name, vector in vectors.items() if len(vector) == rows}
    if not beside and (labels := [name for name in vectors if name.lower() in ("y", "labels")]):
        raise ValueError(
            f"{quoted(main)} has {rows:,} rows, but {quoted(labels[0])} has "
            f"{len(vectors[labels[0]]):,} values. There must be one label for each row."
        )
    check_rows(rows)
    check_features(width + len(beside), SPARE_COLUMNS)
    dense = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
    names = [main] if width == 1 else [f"{main}{place + 1}" for place in range(width)]
    inside = [_column(name, dense[:, place]) for place, name in enumerate(names)]
    if not beside:
        inside = [replace(column, named=False) for column in inside]
    outside = [_column(name + " (2)" * (name in names), v) for name, v in beside.items()]
    unused = [quoted(name) for name in variables if name != main and name not in beside]
    return Table(
        (*inside, *outside),
        np.arange(1, rows + 1),
        (f"Variables left out: {listed(unused)}.",) if unused else (),
        stated_features=tuple(names) if beside and width > 1 else (),
    )


def _promise(name: str, array: Any) -> tuple[bool, bool, bool, int]:
    """How likely a variable is to hold the features."""
    is_x = name.rpartition(".")[2].lower() == "x"
    return array.dtype.kind in "biuf", array.ndim == 2, is_x, int(np.prod(array.shape))


def _column(name: str, values: Any) -> Column:
    if values.dtype.kind in "biuf":
        return Column.from_numbers(name, values)
    texts = [str(value).strip() if np.size(value) else "" for value in values]
    return Column.from_text(name, pa.array(texts, pa.string()))


def _variables(content: bytes) -> dict[str, Any]:
    if content.startswith((b"MATLAB 7.3", b"\x89HDF")):
        raise ValueError(f"MATLAB 7.3 (HDF5) files cannot be read. {_SAVE_AGAIN}")
    check_unpacked_bytes(_unpacked_size(content))
    try:
        command = [sys.executable, "-P", "-c", _LOADMAT]
        done = subprocess.run(command, input=content, capture_output=True, check=True, timeout=30)
        return dict(_arrays(pickle.loads(done.stdout)))
    except (subprocess.SubprocessError, ValueError) as error:
        raise ValueError(f"The MATLAB file is damaged, or is not one. {_SAVE_AGAIN}") from error


def _arrays(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Real matrices, and vectors of numbers or text, including those in structs."""
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _arrays(value, f"{prefix}{name}.")
        elif not name.startswith("__") and 0 not in getattr(value, "shape", (0,)):
            kinds = {1: "biufUO", 2: "biuf"}.get(value.ndim, "")
            if hasattr(value, "check_format"):  # damaged sparse indices would write out of bounds
                value.check_format(full_check=True)
            if value.dtype.kind in kinds:
                yield prefix + name, value


def _unpacked_size(content: bytes) -> int:
    """Unpack no further than the limit, which SciPy cannot be told to do."""
    tag = struct.Struct(">II" if content[126:_HEADER_BYTES] == b"MI" else "<II")
    position, size = _HEADER_BYTES, 0
    while position + tag.size <= len(content) and size <= MAX_BYTES:
        kind, length = tag.unpack_from(content, position)
        position += tag.size + length
        if kind == _COMPRESSED:
            packed = content[position - length : position]
            try:
                size += len(zlib.decompressobj().decompress(packed, MAX_BYTES + 1))
            except zlib.error:
                break  # loadmat reports the damage
    return size
