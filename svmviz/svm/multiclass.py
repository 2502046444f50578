"""One-vs-one: a two-class solution for each pair of classes, and their vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats, Ints
from svmviz.svm.budget import Budget
from svmviz.svm.errors import NotSeparableError, SolveError
from svmviz.svm.kernels import Kernel
from svmviz.svm.problem import Formulation, Problem, Solution
from svmviz.svm.solve import solve

UNHURRIED_POINTS = 500


@dataclass(frozen=True, eq=False)
class Pair:
    """The solution for two classes, on `rows` of the model's X. f ≥ 0 means `positive`."""

    negative: int
    positive: int
    rows: Ints
    solution: Solution


@dataclass(frozen=True, eq=False)
class Model:
    """`pairs` come in LIBSVM's order, and in each the later class is positive.

    A `hurried` model is a preview with no room in its frame for cvxpy's few milliseconds a pair.
    """

    X: Floats
    labels: Ints
    classes: tuple[int, ...]
    kernel: Kernel
    pairs: tuple[Pair, ...]
    hurried: bool

    def decisions(self, points: Floats) -> Floats:
        """Each pair's f, shape (pairs, len(points))."""
        return np.array([pair.solution.function(points) for pair in self.pairs])

    def predict(self, points: Floats) -> Ints:
        return vote(self.classes, self.decisions(points))[0]

    @property
    def local(self) -> bool:
        """Whether any pair's solution is only a KKT point of a problem that is not convex."""
        return any(pair.solution.local for pair in self.pairs)

    @cached_property
    def support(self) -> Ints:
        """The rows that support any pair, grouped by class as SVC has them."""
        rows = np.unique(np.concatenate([p.rows[p.solution.support] for p in self.pairs]))
        return rows[np.argsort(self.labels[rows], kind="stable")]


def tally(count: int, decisions: Floats) -> NDArray[np.int16]:
    """Votes for each of `count` classes, shape (count, ...), from decisions (pairs, ...)."""
    votes = np.zeros((count, *decisions.shape[1:]), np.int16)
    for (negative, positive), values in zip(combinations(range(count), 2), decisions, strict=True):
        won = values >= 0
        votes[positive] += won
        votes[negative] += ~won
    return votes


def vote(classes: Sequence[int], decisions: Floats) -> tuple[Ints, Bools]:
    """The winning class, and where the vote was tied. A tie goes to the first, as in SVC."""
    votes = tally(len(classes), decisions)
    leading = votes == votes.max(axis=0)
    return np.asarray(classes)[leading.argmax(axis=0)], leading.sum(axis=0) > 1


def fit_model(
    X: Floats,
    labels: Ints,
    C: Floats,
    kernel: Kernel,
    *,
    formulation: Formulation | None = "dual",
    last: Model | None = None,
    budget: Budget | None = None,
    live: bool = False,
) -> Model:
    """Solve every pair of the classes present. C has one entry for each row.

    A `live` fit is a preview, as in `solve`.
    A SolveError names its pair in `classes`, and any `rows` in it are rows of X.
    """
    budget = budget or Budget()
    classes = tuple(np.flatnonzero(np.bincount(labels)).tolist())
    earlier = {(p.negative, p.positive): p.solution for p in last.pairs} if last else {}
    pairs, hurried = [], live and (len(classes) > 2 or len(X) > UNHURRIED_POINTS)
    for negative, positive in combinations(classes, 2):
        rows = np.flatnonzero((labels == negative) | (labels == positive))
        problem = Problem(X[rows], np.where(labels[rows] == positive, 1.0, -1.0), C[rows], kernel)
        solution = earlier.get((negative, positive))
        if solution is None or not _answers(solution, problem, formulation):
            try:
                solution = solve(
                    problem,
                    formulation=formulation,
                    last=solution,
                    budget=budget,
                    live=live,
                    hurried=hurried,
                )
            except SolveError as error:
                error.classes = (negative, positive)
                if isinstance(error, NotSeparableError) and error.rows is not None:
                    error.rows = rows[error.rows]
                raise
        pairs.append(Pair(negative, positive, rows, solution))
    return Model(X, labels, classes, kernel, tuple(pairs), hurried)


def _answers(solution: Solution, problem: Problem, formulation: Formulation | None) -> bool:
    old = solution.problem
    return (
        old.kernel == problem.kernel
        and (solution.local or formulation in (None, solution.formulation))
        and np.array_equal(old.X, problem.X)
        and np.array_equal(old.y, problem.y)
        and np.array_equal(old.C, problem.C)
    )
