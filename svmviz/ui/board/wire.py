"""The binary messages between the server and the board.

Each is a 4-byte length, that much JSON, padding to 8 bytes, and then the arrays' own bytes.
"""

import json
import struct
from dataclasses import is_dataclass
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from svmviz.data.dataset import MAX_CLASSES, MAX_MAGNITUDE, MAX_ROWS, Dataset
from svmviz.record import Record
from svmviz.work.display import Display
from svmviz.work.settings import Settings

MAX_HEADER_BYTES = 2**16
# Two doubles, a class and a held-out flag.
BYTES_PER_POINT = 18
MAX_REQUEST_BYTES = 8 + MAX_HEADER_BYTES + BYTES_PER_POINT * MAX_ROWS


def pack(value: object) -> bytes:
    """JSON in which each array stands as {"array": type, "at": offset, "shape": [...]}."""
    chunks: list[bytes] = []

    def plain(item: Any) -> object:
        if isinstance(item, np.ndarray):
            # The only whole numbers sent as arrays are small codes.
            array = item if item.dtype.kind == "f" else item.astype(np.uint8)
            at = sum(map(len, chunks))
            chunks.extend([array.tobytes(), bytes(-array.nbytes % 8)])
            return {"array": array.dtype.char, "at": at, "shape": array.shape}
        if isinstance(item, BaseModel):
            return dict(item)
        return vars(item) if is_dataclass(item) else item.item()

    header = json.dumps(value, default=plain, allow_nan=False).encode()
    return b"".join([struct.pack("<I", len(header)), header, bytes((4 - len(header)) % 8), *chunks])


def unpack(message: bytes) -> Any:
    """What `pack` was given, as the board sees it: dictionaries, lists and arrays."""
    header, body = _parts(message)

    def array(item: dict[str, Any]) -> object:
        if "array" not in item:
            return item
        return np.ndarray(item["shape"], item["array"], body, item["at"])

    return json.loads(header, object_hook=array)


def _parts(message: bytes) -> tuple[bytes, bytes]:
    length = int.from_bytes(message[:4], "little")
    return message[4 : 4 + length], message[4 + length + (4 - length) % 8 :]


class Request(Record):
    """The header of a preview request. The points follow it."""

    board: str = Field(max_length=40)
    settings: Settings
    display: Display
    aspect: float = Field(ge=0.05, le=20)
    classes: tuple[str, ...] = Field(min_length=1, max_length=MAX_CLASSES)
    feature_names: tuple[str, str]


def read_request(message: bytes) -> tuple[Request, Dataset]:
    """The request and its points, or a ValueError that says what is wrong with it."""
    if len(message) > MAX_REQUEST_BYTES:
        raise ValueError("The message is too large.")
    header, body = _parts(message)
    if len(header) > MAX_HEADER_BYTES:
        raise ValueError("The message's header is too large.")
    request = Request.model_validate_json(header)
    count, rest = divmod(len(body), BYTES_PER_POINT)
    if rest or count > MAX_ROWS:
        raise ValueError(f"The message does not hold a whole number of points up to {MAX_ROWS:,}.")
    X = np.frombuffer(body, "<f8", 2 * count).reshape(count, 2)
    labels, held_out = np.frombuffer(body[16 * count :], np.uint8).reshape(2, count)
    if not np.all(np.abs(X) <= MAX_MAGNITUDE):
        raise ValueError(f"A coordinate is not a finite number up to {MAX_MAGNITUDE:g}.")
    if labels.max(initial=0) >= len(request.classes):
        raise ValueError("A label has no class.")
    names = request.feature_names
    return request, Dataset(X, labels.astype(np.intp), request.classes, names, "", held_out > 0)
