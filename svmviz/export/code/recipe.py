"""What every language's script needs to know about a fit."""

import math
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from svmviz.analysis.layouts import Tool, label_numbers, layout_of
from svmviz.arrays import Floats, Ints
from svmviz.export.download import Download
from svmviz.export.literals import exact, exact_list, exact_rows, one_line
from svmviz.work.fit import Fit

MAX_INLINE_NUMBERS = 5_000
DATA_FILE = "data.csv"
# The tools stop at 0.001 by default, which gives only about three digits.
TOLERANCE = "1e-8"
# A column of data takes few lines, so that the model is in sight. R's console takes 4,096 bytes.
LINE_LENGTH = 3_000


@dataclass(frozen=True, eq=False)
class Recipe:
    """The data and parameters, as one tool takes them."""

    fit: Fit
    tool: Tool

    @property
    def inline(self) -> bool:
        return self.fit.data.X.size + len(self.fit.data) <= MAX_INLINE_NUMBERS

    @property
    def labels(self) -> Ints:
        return label_numbers(self.fit.data, self.tool)

    @property
    def y(self) -> Ints:
        return self.labels[self.fit.data.labels]

    @property
    def test_rows(self) -> Ints:
        return np.flatnonzero(self.fit.data.held_out) + self.tool.first_index

    @property
    def columns(self) -> list[tuple[int, str, Floats]]:
        """Each feature's index, a name that is safe in a comment, and its values."""
        data = self.fit.data
        return [
            (index + self.tool.first_index, one_line(name), data.X[:, index])
            for index, name in enumerate(data.feature_names)
        ]

    @property
    def cost(self) -> str:
        """For the hard margin, a C that no α reaches, which gives the very same solution."""
        if not self.fit.settings.hard:
            return exact(self.fit.settings.C)
        largest = max(pair.solution.alpha.max() for pair in self.fit.model.pairs)
        return exact(10.0 ** math.ceil(math.log10(largest) + 1))

    @property
    def weights(self) -> dict[int, str]:
        """The factor on C by class index, or nothing where it has no effect."""
        settings, model = self.fit.settings, self.fit.model
        if settings.hard or settings.class_weight == "equal":
            return {}
        weights = settings.class_weights(model.labels)
        return {index: exact(weights[index]) for index in model.classes}

    def remarks(self, mark: str) -> list[str]:
        """Comments to go above the training call."""
        if not self.fit.settings.hard:
            return []
        return [f"{mark} No alpha reaches this C, so the margin is hard."]

    def expected(self, mark: str) -> list[str]:
        """A comment with the app's own answer, to compare with."""
        constants = ", ".join(f"{value:.6g}" for value in layout_of(self.fit, self.tool).constants)
        return comment(mark, f"svmviz has {self.tool.constants} = {constants}")


@dataclass(frozen=True)
class Language:
    title: str
    file_name: str
    tool: Tool
    write: Callable[[Recipe], list[str]]

    def script(self, fit: Fit) -> str:
        return "\n".join(self.write(Recipe(fit, self.tool))) + "\n"

    def needs_data_file(self, fit: Fit) -> bool:
        return not Recipe(fit, self.tool).inline

    def download_name(self, fit: Fit) -> str:
        return f"svmviz-{self.title.lower()}.zip" if self.needs_data_file(fit) else self.file_name

    def download(self, fit: Fit) -> Download:
        """The script, zipped with its data where that is too large to be written in it."""
        name, script = self.download_name(fit), self.script(fit)
        if not self.needs_data_file(fit):
            return Download(name, script.encode(), "text/plain")
        table = np.column_stack([Recipe(fit, self.tool).y, fit.data.held_out, fit.data.X])
        return Download.zipped(name, {self.file_name: script, DATA_FILE: exact_rows(table, ",")})


def numbers(values: Iterable[float], line_break: str = "\n    ") -> str:
    return line_break.join(textwrap.wrap(exact_list(values), LINE_LENGTH, break_on_hyphens=False))


def comment(mark: str, text: str) -> list[str]:
    return [f"{mark} {line}" for line in textwrap.wrap(text, 96, break_on_hyphens=False)]


def why_libsvm_differs(fit: Fit) -> str | None:
    """The reason, if LIBSVM's solver, which all three tools use, may not reach this model."""
    model = fit.model
    if any(pair.solution.local for pair in model.pairs):
        return "This problem is not convex, so LIBSVM's solver may stop at another KKT point."
    largest_alphas = max(float(np.linalg.norm(pair.solution.alpha)) for pair in model.pairs)
    vectors = model.X[model.support]
    rounding = np.finfo(np.float32).eps * np.abs(model.kernel.diagonal(vectors)).max()
    if model.kernel.name == "rbf":  # it expands ‖x − z‖², which cancels far from the origin
        rounding += np.finfo(float).eps * model.kernel.gamma * (vectors**2).sum(axis=1).max()
    if rounding * largest_alphas > 0.01:
        return (
            "LIBSVM's solver keeps kernel values in single precision, which is too coarse here: "
            "it may take long and miss the optimum. Scaling the features or a smaller C helps it."
        )
    return None
