"""The outline that every script follows: data, scaling, training, report."""

import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from svmviz.analysis.layouts import Tool, label_numbers, layout_of
from svmviz.export.code.recipe import Recipe, comment
from svmviz.export.download import Download
from svmviz.export.literals import exact_list, exact_rows, one_line
from svmviz.work.fit import Fit

MAX_INLINE_NUMBERS = 5_000
DATA_FILE = "data.csv"
# A column of data takes few lines, so that the model is in sight. R's console takes 4,096 bytes.
LINE_LENGTH = 3_000


@dataclass(frozen=True, kw_only=True)
class Language:
    """How one language says each step. The data steps set X, y and the mask `train`."""

    title: str
    file_name: str
    tool: Tool
    comment_mark: str
    continuation: str = ""
    opening: Callable[[Recipe], list[str]]
    read_file: str
    start_data: str
    set_column: str
    hold_out: str
    training_rows: str
    standardise: str
    to_unit_range: str
    training: Callable[[Recipe], list[str]]
    report: str
    test_report: str

    def script(self, fit: Fit) -> str:
        recipe = Recipe(fit, self.tool)
        constants = ", ".join(f"{value:.6g}" for value in layout_of(fit, self.tool).constants)
        report = comment(self.comment_mark, f"svmviz has {self.tool.constants} = {constants}")
        report += [self.report, self.test_report] if fit.data.held_out.any() else [self.report]
        steps = (self._data(fit), self._scaling(fit), self.training(recipe), report)
        return (
            "\n\n".join("\n".join(step) for step in (self.opening(recipe), *steps) if step) + "\n"
        )

    def download_name(self, fit: Fit) -> str:
        return f"svmviz-{self.title.lower()}.zip" if needs_data_file(fit) else self.file_name

    def download(self, fit: Fit) -> Download:
        """The script, zipped with its data where that is too large to be written in it."""
        name, script, data = self.download_name(fit), self.script(fit), fit.data
        if not needs_data_file(fit):
            return Download(name, script.encode())
        y = label_numbers(data, self.tool)[data.labels]
        table = exact_rows(np.column_stack([y, data.held_out, data.X]), ",")
        return Download.zipped(name, {self.file_name: script, DATA_FILE: table})

    def _data(self, fit: Fit) -> list[str]:
        data, mark, first = fit.data, self.comment_mark, self.tool.first_index
        if needs_data_file(fit):
            columns = f"{mark} The columns are the class, 1 for a test row, and the features."
            return [columns, self.read_file.format(file=DATA_FILE)]
        y = self._numbers(label_numbers(data, self.tool)[data.labels])
        lines = [self.start_data.format(y=y, features=len(data.feature_names))]
        for index, (name, values) in enumerate(
            zip(data.feature_names, data.X.T, strict=True), first
        ):
            lines.append(f"{mark} Feature {index} is {one_line(name)}")
            lines.append(self.set_column.format(index=index, values=self._numbers(values)))
        if data.held_out.any():
            test_rows = np.flatnonzero(data.held_out) + first
            lines.append(self.hold_out.format(rows=self._numbers(test_rows)))
        return lines

    def _scaling(self, fit: Fit) -> list[str]:
        settings = fit.settings
        if settings.scaling == "none":
            return []
        step = self.standardise if settings.scaling == "standard" else self.to_unit_range
        return [
            f"{self.comment_mark} New samples need this same offset and spread.",
            step.format(basis="X" if settings.scale_on == "all" else self.training_rows),
        ]

    def _numbers(self, values: Iterable[float]) -> str:
        lines = textwrap.wrap(exact_list(values), LINE_LENGTH, break_on_hyphens=False)
        return f"{self.continuation}\n    ".join(lines)


def needs_data_file(fit: Fit) -> bool:
    return fit.data.X.size + len(fit.data) > MAX_INLINE_NUMBERS
