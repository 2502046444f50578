"""Preview requests as the board sends them."""

import json
from typing import Any

from svmviz.data.dataset import Dataset
from svmviz.work.setup import PLAYGROUND, Setup


def header_of(setup: Setup, board: str = PLAYGROUND) -> dict[str, Any]:
    return {
        "board": board,
        "settings": setup.settings.model_dump(mode="json"),
        "display": setup.display.model_dump(mode="json"),
        "aspect": 1.5,
        "classes": list(setup.data.classes),
        "feature_names": list(setup.board_data.feature_names),
    }


def request(header: object, data: Dataset) -> bytes:
    text = json.dumps(header).encode()
    arrays = (data.X.astype("<f8"), data.labels.astype("u1"), data.held_out.astype("u1"))
    start = len(text).to_bytes(4, "little") + text + bytes((4 - len(text)) % 8)
    return start + b"".join(array.tobytes() for array in arrays)
