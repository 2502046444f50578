"""A fitted model as LIBSVM, e1071 and scikit-learn each store it."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.data.dataset import Dataset
from svmviz.svm.layout import packed_coefficients
from svmviz.svm.multiclass import Pair
from svmviz.work.fit import Fit


@dataclass(frozen=True)
class Tool:
    """A program's names for the parts of a model, and the number of its first row."""

    title: str
    labels: str
    counts: str
    indices: str
    coefficients: str
    constants: str
    first_index: int


LIBSVM = Tool("LIBSVM", "Label", "nSV", "sv_indices", "sv_coef", "rho", 1)
E1071 = Tool("e1071", "labels", "nSV", "index", "coefs", "rho", 1)
SKLEARN = Tool("scikit-learn", "classes_", "n_support_", "support_", "dual_coef_", "intercept_", 0)


@dataclass(frozen=True, eq=False)
class Surface:
    """One pair as a tool has it: f > 0 means class `positive`."""

    positive: int
    negative: int
    b: float
    pair: Pair


@dataclass(frozen=True, eq=False)
class Layout:
    """order: the class indices, as the tool lists them.

    support: the training rows that are support vectors, grouped by class in that order.
    coefficients: αy, shape (len(support), classes − 1), with a column for each other class.
    """

    fit: Fit
    tool: Tool
    order: tuple[int, ...]
    support: Ints
    coefficients: Floats
    surfaces: tuple[Surface, ...]

    @property
    def labels(self) -> Ints:
        return label_numbers(self.fit.data, self.tool)[list(self.order)]

    @property
    def classes(self) -> Ints:
        """Each support vector's class index."""
        return self.fit.model.labels[self.support]

    @property
    def counts(self) -> Ints:
        return np.count_nonzero(self.classes[:, None] == self.order, axis=0)

    @property
    def indices(self) -> Ints:
        return self.support + self.tool.first_index

    @property
    def constants(self) -> Floats:
        """scikit-learn's intercept_, which is b, or the others' rho, which is −b."""
        sign = 1 if self.tool is SKLEARN else -1
        return np.array([sign * surface.b + 0.0 for surface in self.surfaces])

    def opponents(self, label: int) -> list[int]:
        """The class that each column of coefficients is against, for a row of class `label`."""
        return [other for other in self.order if other != label]

    def surface(self, *classes: int) -> Surface:
        return next(s for s in self.surfaces if {s.positive, s.negative} == set(classes))


def label_numbers(data: Dataset, tool: Tool) -> Ints:
    """The number that stands for each class. LIBSVM keeps names that are whole numbers."""
    if tool is LIBSVM:
        names = data.classes
        if all(name.removeprefix("-").isdecimal() and len(name) < 10 for name in names):
            numbers = [int(name) for name in names]
            if tuple(map(str, numbers)) == names:
                return np.array(numbers)
    return np.arange(len(data.classes)) + tool.first_index


def layout_of(fit: Fit, tool: Tool, order: tuple[int, ...] | None = None) -> Layout:
    """With no `order`, the classes come as they would if the tool had done the training."""
    model, order = fit.model, order or _training_order(fit, tool)
    by_classes = {frozenset((pair.negative, pair.positive)): pair for pair in model.pairs}
    # scikit-learn turns a two-class model round, so that the later class is positive.
    ranked = order[::-1] if tool is SKLEARN and len(order) == 2 else order
    surfaces = []
    for positive, negative in combinations(ranked, 2):
        pair = by_classes[frozenset((positive, negative))]
        b = pair.solution.b if pair.positive == positive else -pair.solution.b
        surfaces.append(Surface(positive, negative, b, pair))

    alphas, support, blocks = np.abs(packed_coefficients(model)[0]).T, [], []
    for label in order:
        own = model.labels[model.support] == label
        packed_columns = [other for other in model.classes if other != label]
        others = [other for other in order if other != label]
        signs = [1 if ranked.index(label) < ranked.index(other) else -1 for other in others]
        support.append(model.support[own])
        blocks.append(alphas[own][:, [packed_columns.index(other) for other in others]] * signs)
    coefficients = np.vstack(blocks) + 0.0  # no negative zeros
    return Layout(fit, tool, order, np.concatenate(support), coefficients, tuple(surfaces))


def _training_order(fit: Fit, tool: Tool) -> tuple[int, ...]:
    """scikit-learn sorts. The others go by first appearance, but LIBSVM puts +1 before −1."""
    if tool is SKLEARN:
        return fit.model.classes
    classes, first_rows = np.unique(fit.model.labels, return_index=True)
    order = classes[np.argsort(first_rows)].tolist()
    swapped = label_numbers(fit.data, tool)[order].tolist() == [-1, 1]
    return tuple(reversed(order) if swapped else order)
