"""What every language's script needs to know about a fit."""

import math
import textwrap
from dataclasses import dataclass

import numpy as np

from svmviz.analysis.layouts import Tool, label_numbers
from svmviz.arrays import Ints
from svmviz.export.literals import exact
from svmviz.work.fit import Fit

# The tools stop at 0.001 by default, which gives only about three digits.
TOLERANCE = "1e-8"


@dataclass(frozen=True, eq=False)
class Recipe:
    """The data and parameters, as one tool takes them."""

    fit: Fit
    tool: Tool

    @property
    def labels(self) -> Ints:
        return label_numbers(self.fit.data, self.tool)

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


def comment(mark: str, text: str) -> list[str]:
    return [f"{mark} {line}" for line in textwrap.wrap(text, 96, break_on_hyphens=False)]


def why_libsvm_differs(fit: Fit) -> str | None:
    """The reason, if LIBSVM's solver, which all three tools use, may not reach this model."""
    model = fit.model
    if model.local:
        return "This problem is not convex, so LIBSVM's solver may stop at another KKT point."
    if fit.settings.class_weight != "equal" and not all(
        p.solution.b_is_unique for p in model.pairs
    ):
        return (
            "A whole range of b is optimal here. This model takes its midpoint, but with class "
            "weights LIBSVM's solver may take one end, and then it predicts differently."
        )
    largest_alphas = max(float(np.linalg.norm(pair.solution.alpha)) for pair in model.pairs)
    rounding = np.finfo(np.float32).eps * np.abs(model.kernel.diagonal(model.X)).max()
    if model.kernel.name == "rbf":  # it expands ‖x − z‖², which cancels far from the origin
        rounding += np.finfo(float).eps * model.kernel.gamma * (model.X**2).sum(axis=1).max()
    if rounding * largest_alphas > 0.005:
        return (
            "LIBSVM's solver keeps kernel values in single precision, which is too coarse here: "
            "it may take long and miss the optimum. Scaling the features or a smaller C helps it."
        )
    return None
