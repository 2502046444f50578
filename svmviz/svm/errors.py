"""The ways in which a solve can end without an optimum."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from svmviz.arrays import Floats, Ints


class SolveError(ValueError):
    """No certified solution. The message says why, in words fit to show."""

    classes: tuple[int, int] | None = None


class NotSeparableError(SolveError):
    """No hard margin exists. `rows` are points that show it."""

    def __init__(self, message: str, rows: "Ints | None" = None) -> None:
        super().__init__(message)
        self.rows = rows


class UnboundedError(SolveError):
    """The dual has no maximum. It grows without limit along `alpha`, on the pair's points."""

    def __init__(self, message: str, alpha: "Floats | None" = None) -> None:
        super().__init__(message)
        self.alpha = alpha


class PrecisionError(SolveError):
    """Double precision cannot hold the answer."""


class TimeLimitError(SolveError):
    """The time budget ran out."""
