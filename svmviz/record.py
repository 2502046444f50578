"""The base of every record that is stored or arrives from a browser."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from svmviz.data.dataset import MAX_CLASSES, MAX_FEATURES, MAX_MAGNITUDE, MAX_ROWS

Coordinate = Annotated[float, Field(ge=-MAX_MAGNITUDE, le=MAX_MAGNITUDE)]
ClassIndex = Annotated[int, Field(ge=0, lt=MAX_CLASSES)]
FeatureIndex = Annotated[int, Field(ge=0, lt=MAX_FEATURES)]
RowIndex = Annotated[int, Field(ge=0, lt=MAX_ROWS)]


class Record(BaseModel):
    """Immutable and validated, with finite numbers and no unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def changed(self, **changes: Any) -> Self:
        return self.model_validate({**dict(self), **changes})


def cause(error: ValueError) -> str:
    """An error as one short line: for a failed validation, the first fault and where it is."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors(include_input=False)[0]
    place = ".".join(str(part)[:30] for part in first["loc"])
    message = first["msg"].removeprefix("Value error, ")[:200]
    return f"{place}: {message}" if place else message
