"""The one stored format, shared by links, workspace files and the browser's own copy."""

import base64
import binascii
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, FailFast, Field, StrictInt, model_validator

from svmviz.data.builtin import Source, build
from svmviz.data.dataset import MAX_CLASSES, MAX_FEATURES, MAX_ROWS, Dataset
from svmviz.record import ClassIndex, Coordinate, Record, RowIndex, cause
from svmviz.work.display import Display
from svmviz.work.settings import Settings
from svmviz.work.setup import PLAYGROUND, Setup

VERSION = 1
MAX_SCENES = 100
MAX_FILE_BYTES = 200 * 2**20
MAX_TOKEN_BYTES = 32 * 2**20
# Common proxies refuse an address of over 8,192 characters.
MAX_LINK_CHARACTERS = 7500

Column = Annotated[list[Coordinate], Field(max_length=MAX_ROWS), FailFast()]


@dataclass(frozen=True, eq=False)
class SavedScene:
    """A named setup. `board` is the playground, or the lesson that shows it."""

    name: str
    setup: Setup
    board: str = PLAYGROUND


class _Points(Record):
    feature_names: tuple[str, ...] = Field(min_length=2, max_length=MAX_FEATURES)
    label_name: str
    classes: tuple[str, ...] = Field(min_length=1, max_length=MAX_CLASSES)
    columns: Annotated[list[Column], Field(max_length=MAX_FEATURES), FailFast()]
    labels: Annotated[list[ClassIndex], Field(max_length=MAX_ROWS), FailFast()]

    @model_validator(mode="after")
    def _is_a_table(self) -> Self:
        if [len(column) for column in self.columns] != [len(self.labels)] * len(self.feature_names):
            raise ValueError("each feature needs one column, with a value for each label")
        if max(self.labels, default=0) >= len(self.classes):
            raise ValueError("a label has no class")
        if len(set(self.classes)) < len(self.classes):
            raise ValueError("two classes have the same name")
        return self


class _Scene(Record):
    name: str = Field(max_length=200)
    board: str = Field(max_length=40)
    title: str
    builtin: Source | None = None
    points: _Points | None = None
    held_out: Annotated[list[RowIndex], Field(max_length=MAX_ROWS), FailFast()]
    settings: Settings
    display: Display


class _Header(BaseModel):
    format: Literal["svmviz"]
    version: StrictInt = Field(ge=1)


class _Document(Record):
    format: Literal["svmviz"]
    version: int
    scenes: Annotated[list[_Scene], Field(min_length=1, max_length=MAX_SCENES), FailFast()]


def to_json(scenes: Sequence[SavedScene]) -> bytes:
    """Every field is written, so that a later change of defaults cannot alter what was saved."""
    document = _Document(format="svmviz", version=VERSION, scenes=list(map(_stored, scenes)))
    return document.model_dump_json().encode()


def from_json(content: bytes, what: str = "workspace file") -> list[SavedScene]:
    """The scenes, or a ValueError that says what is wrong with this `what`."""
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"This {what} is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        version = _Header.model_validate_json(content).version
        if version == VERSION:
            return list(map(_opened, _Document.model_validate_json(content).scenes))
    except ValueError as error:
        raise ValueError(f"This {what} is damaged or not from svmviz ({cause(error)}).") from None
    raise ValueError(
        f"This {what} is in format version {version}, from a newer svmviz; this one reads up to "
        f"version {VERSION}. Upgrade svmviz to open it."
    )


def to_token(scenes: Sequence[SavedScene]) -> str:
    """The same JSON, compressed into text that is safe in a URL."""
    content = to_json(scenes)
    packed = zlib.compress(content, 9 if len(content) < 2**16 else 1)
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def link_token(scene: SavedScene) -> str | None:
    """The token for a link, or None if it would be too long for one."""
    if scene.setup.source is None and scene.setup.data.X.size > 10 * MAX_LINK_CHARACTERS:
        return None
    token = to_token([scene])
    return token if len(token) <= MAX_LINK_CHARACTERS else None


def from_token(token: str, what: str = "link") -> list[SavedScene]:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(token + "=="), MAX_TOKEN_BYTES)
    except (binascii.Error, zlib.error, ValueError):
        content = b""
    if len(content) == MAX_TOKEN_BYTES:
        raise ValueError(f"This {what} unpacks to more than {MAX_TOKEN_BYTES >> 20} MB.")
    if not inflater.eof:
        raise ValueError(f"This {what} is damaged: it was cut short or changed on its way here.")
    return from_json(content, what)


def _stored(scene: SavedScene) -> _Scene:
    setup, data = scene.setup, scene.setup.data
    points = None
    if setup.source is None:
        points = _Points(
            feature_names=data.feature_names,
            label_name=data.label_name,
            classes=data.classes,
            columns=data.X.T.tolist(),
            labels=data.labels.tolist(),
        )
    return _Scene(
        name=scene.name,
        board=scene.board,
        title=setup.title,
        builtin=setup.source,
        points=points,
        held_out=np.flatnonzero(data.held_out).tolist(),
        settings=setup.settings,
        display=setup.display,
    )


def _opened(scene: _Scene) -> SavedScene:
    if scene.builtin and not scene.points:
        data = build(scene.builtin)
    elif (points := scene.points) and not scene.builtin:
        X, labels = np.array(points.columns).T.copy(), np.array(points.labels, np.intp)
        none = np.zeros(len(labels), bool)
        data = Dataset(X, labels, points.classes, points.feature_names, points.label_name, none)
    else:
        raise ValueError("a scene needs either a built-in set or points")
    if max(scene.held_out, default=-1) >= len(data):
        raise ValueError("a held-out row is not in the data")
    data = replace(data, held_out=np.isin(np.arange(len(data)), scene.held_out))
    setup = Setup(data, scene.title, scene.builtin, scene.settings, scene.display)
    return SavedScene(scene.name, setup, scene.board)
