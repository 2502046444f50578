"""Data, settings and display together: what a link or a saved scene holds."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from svmviz.data.builtin import CATALOGUE, Source, build
from svmviz.data.dataset import Dataset
from svmviz.data.textbook import EXAMPLES
from svmviz.work.display import Display, View
from svmviz.work.fit import scaler_for
from svmviz.work.settings import Settings

PLAYGROUND = "playground"


@dataclass(frozen=True, eq=False)
class Setup:
    """`source` is set while the points are exactly a built-in set's. `title` names the data."""

    data: Dataset
    title: str
    source: Source | None = None
    settings: Settings = field(default_factory=Settings)
    display: Display = field(default_factory=Display)

    def __post_init__(self) -> None:
        used = self.display.axes + (self.display.features or ())
        if max(used) >= len(self.data.feature_names):
            raise ValueError(f"the data has only {len(self.data.feature_names)} features")

    @classmethod
    def opening(cls, source: Source, **settings: Any) -> "Setup":
        """A built-in set, framed, with default settings but for those given."""
        return cls(build(source), "").with_source(source).with_settings(**settings)

    @cached_property
    def board_data(self) -> Dataset:
        return self.data.with_features(self.display.axes)

    @cached_property
    def model_data(self) -> Dataset:
        features = self.display.features
        return self.data if features is None else self.data.with_features(features)

    def with_source(self, source: Source) -> Self:
        """Load a built-in set. A textbook example brings its book's model, and takes it away."""
        entry = CATALOGUE[source.name]
        same_set = self.source is not None and self.source.name == source.name
        axes = self.display.axes if same_set else entry.axes
        loaded = replace(self.with_data(build(source), entry.title, axes), source=source)
        if source.name in EXAMPLES:
            book = Settings(formulation=self.settings.formulation, **EXAMPLES[source.name].settings)
            return replace(loaded, settings=book).framed()
        if self.source and self.source.name in EXAMPLES:
            return replace(
                loaded, settings=Settings(formulation=self.settings.formulation)
            ).framed()
        return loaded

    def with_data(self, data: Dataset, title: str, axes: tuple[int, int] = (0, 1)) -> Self:
        """Load other points, and drop whatever referred to the old features and classes."""
        if len(data.feature_names) == 1:
            X = np.column_stack([data.X, np.zeros(len(data))])
            data = replace(data, X=X, feature_names=(*data.feature_names, "(no second feature)"))
        settings = self.settings
        if isinstance(settings.class_weight, tuple) and data.classes != self.data.classes:
            settings = settings.changed(class_weight="equal")
        display = Display(axes=axes, layers=self.display.layers)
        return type(self)(data, title, None, settings, display).framed()

    def with_points(self, data: Dataset) -> Self:
        """The same features and view, after points were edited."""
        return replace(self, data=data, source=None)

    def with_settings(self, **changes: Any) -> Self:
        changed = replace(self, settings=self.settings.changed(**changes))
        return changed if changed.settings.scaling == self.settings.scaling else changed.framed()

    def with_display(self, **changes: Any) -> Self:
        changed = replace(self, display=self.display.changed(**changes))
        return changed if changed.display.axes == self.display.axes else changed.framed()

    def framed(self) -> Self:
        """With the view fitted to the points."""
        data = self.board_data
        view = View.around(data.X, scaler_for(data, self.settings).scale)
        return replace(self, display=self.display.changed(view=view))
