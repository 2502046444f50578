"""A model's coefficients in LIBSVM's packed layout, which scikit-learn and e1071 share."""

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.svm.multiclass import Model, Pair


def packed_coefficients(model: Model) -> tuple[Floats, Floats]:
    """αy with shape (classes − 1, support vectors), and each pair's b.

    Each pair's earlier class is positive here, the reverse of `Pair`. A support vector's
    column lists its pairs with each other class in order.
    """
    spread = np.zeros((len(model.classes) - 1, len(model.X)))
    for pair in model.pairs:
        spread[_packed_rows(model, pair), pair.rows] -= (
            pair.solution.problem.y * pair.solution.alpha
        )
    return spread[:, model.support], -np.array([pair.solution.b for pair in model.pairs])


def unpacked_alphas(model: Model, support: Ints, packed: Floats) -> list[Floats]:
    """Each pair's α on its own rows, from another program's coefficients for the same data."""
    spread = np.zeros((len(packed), len(model.X)))
    spread[:, support] = np.abs(packed)
    return [spread[_packed_rows(model, pair), pair.rows] for pair in model.pairs]


def _packed_rows(model: Model, pair: Pair) -> Ints:
    """For each of a pair's points, the packed row that holds its coefficient."""
    first, second = model.classes.index(pair.negative), model.classes.index(pair.positive)
    return np.where(pair.solution.problem.y < 0, second - 1, first)
