"""The one palette. Classes differ in shape as well as in colour-blind-safe colour."""

from dataclasses import dataclass

# Plotly's names; the board draws the same outlines.
SHAPES = (
    "circle", "triangle-up", "square", "diamond", "triangle-down",
    "cross", "x", "pentagon", "star", "hexagon",
)  # fmt: skip


@dataclass(frozen=True)
class Palette:
    """`ink` is the decision line and text; `accent` marks w; `rival` marks SVC."""

    classes: tuple[str, ...]
    ground: str
    grid: str
    ink: str
    muted: str
    accent: str
    rival: str
    alert: str

    def colour(self, name: str | int) -> str:
        """A class's colour by index, or another by its field name."""
        return self.classes[name] if isinstance(name, int) else str(getattr(self, name))


# The first six classes are from Okabe and Ito's set, the next three from Paul Tol's.
LIGHT = Palette(
    classes=(
        "#0072b2", "#e08a00", "#009e73", "#cc79a7", "#56b4e9",
        "#d55e00", "#332288", "#999933", "#882255", "#7a4b12",
    ),
    ground="#ffffff", grid="#e8ebf0", ink="#1b2430", muted="#5d6878",
    accent="#6a3fc8", rival="#14b890", alert="#c62f3e",
)  # fmt: skip
DARK = Palette(
    classes=(
        "#56b4e9", "#f0a726", "#2cc79b", "#e393c0", "#3f7fe0",
        "#f0753a", "#a99cf5", "#f0e442", "#d6608f", "#b98b55",
    ),
    ground="#11161e", grid="#222b38", ink="#eef2f7", muted="#9aa6b6",
    accent="#bda4ff", rival="#1fb893", alert="#ff7480",
)  # fmt: skip


def with_opacity(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:g})"
