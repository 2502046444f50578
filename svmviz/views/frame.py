"""A Frame is all that the board shows at one moment: a Scene, controls and a side panel.

All text in it is shown as plain text.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from svmviz.analysis.comparison import Comparison
from svmviz.arrays import Floats, Ints
from svmviz.data.dataset import Dataset
from svmviz.plots.scene import Colour, Scene
from svmviz.svm.budget import Budget
from svmviz.work.display import Display, View
from svmviz.work.edits import Edit
from svmviz.work.fit import Fit, Fitter
from svmviz.work.settings import Settings
from svmviz.work.setup import Setup

# Where a control's value lives: a field of Settings or Display, or a key of Display.knobs.
Group = Literal["settings", "display", "knobs"]


@dataclass(frozen=True)
class Slider:
    """Redraws while it moves. `step` rounds the value; `play` adds play and step buttons."""

    group: Group
    name: str
    label: str
    value: float
    low: float
    high: float
    log: bool = False
    step: float | None = None
    play: bool = False
    disabled: bool = False
    note: str = ""
    kind: str = "slider"


@dataclass(frozen=True)
class Choice:
    """One of several (value, title) options: buttons side by side, or a `menu`."""

    group: Group
    name: str
    label: str
    value: object
    options: tuple[tuple[object, str], ...]
    menu: bool = False
    kind: str = "choice"


@dataclass(frozen=True)
class Button:
    label: str
    edit: Edit
    pressed: bool = False
    kind: str = "button"


Control = Slider | Choice | Button


@dataclass(frozen=True)
class Handle:
    """A grip on the board. Dragging it sets the two knobs named."""

    knobs: tuple[str, str]
    x: float
    y: float
    colour: Colour = "accent"


@dataclass(frozen=True)
class Notice:
    """A message over the board, with an optional one-click remedy."""

    text: str
    button: Button | None = None
    alert: bool = False


@dataclass(frozen=True)
class Text:
    text: str
    style: Literal["body", "heading", "formula", "good", "warning", "muted"] = "body"
    kind: str = "text"


@dataclass(frozen=True)
class Table:
    """A row with fewer cells than the others stretches its last one."""

    rows: tuple[tuple[str, ...], ...]
    header: tuple[str, ...] = ()
    kind: str = "table"


@dataclass(frozen=True)
class Chart:
    """A small plot in the side panel. Its Scene's window is stretched to fill it."""

    scene: Scene
    x_label: str
    y_label: str
    height: int = 190
    kind: str = "chart"


Block = Text | Table | Chart


@dataclass(frozen=True, eq=False)
class PointFacts:
    """What hovering tells of each point: named numbers (NaN for none) and one of `phrases`."""

    numbers: dict[str, Floats]
    phrase: Ints
    phrases: tuple[str, ...]


@dataclass(eq=False)
class Frame:
    """`controls` are rows under the board; `panel` is the column beside it."""

    scene: Scene
    controls: list[list[Control]] = field(default_factory=list)
    panel: list[Block] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    handles: list[Handle] = field(default_factory=list)
    facts: PointFacts | None = None


def _after_letting_go(fit: Fit) -> str:
    if fit.model.hurried:
        return "cvxpy and SVC run when you let go."
    return "SVC runs when you let go."


@dataclass(frozen=True, eq=False)
class Stage:
    """What a view draws from. `data` has the board's two features.

    `rival` gives SVC's result for a fit, or else a sentence on why there is none yet.
    """

    data: Dataset
    settings: Settings
    display: Display
    window: View
    budget: Budget = field(default_factory=Budget)
    fitters: defaultdict[str, Fitter] = field(default_factory=lambda: defaultdict(Fitter))
    rival: Callable[[Fit], Comparison | str] = _after_letting_go

    def fit(
        self, settings: Settings | None = None, data: Dataset | None = None, slot: str = ""
    ) -> Fit:
        """Fit, starting from the last fit in the same `slot`. Raises SolveError."""
        return self.fitters[slot](
            self.data if data is None else data, settings or self.settings, self.budget
        )

    def knob(self, name: str, default: float, low: float = -1e100, high: float = 1e100) -> float:
        return min(max(self.display.knobs.get(name, default), low), high)


@dataclass(frozen=True)
class Board:
    """`page` is the script in pages/ that shows it.

    With an `opening` setup it keeps points of its own; without, it shares the playground's.
    A lesson's `parts` are chosen by its knob "step".
    """

    draw: Callable[[Stage], Frame]
    page: str
    opening: Callable[[], Setup] | None = None
    parts: int = 1
