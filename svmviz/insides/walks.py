"""The paths that SMO and the interior-point method take, recorded so that they can be replayed."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from svmviz.analysis.estimate import Estimate, from_alpha, judged
from svmviz.arrays import Floats, Ints
from svmviz.insides.explicit import explicit_features
from svmviz.svm.budget import Budget
from svmviz.svm.gram import gram_of
from svmviz.svm.interior_point import interior_iterates
from svmviz.svm.problem import Problem, Solution
from svmviz.svm.smo import smo_steps

SMO_TOLERANCE = 1e-3
MAX_SMO_STEPS = 2000
# Points × steps: a step looks at every point.
MAX_SMO_WORK = 10_000_000
# An α past this has run away, as it can with a hard margin and a kernel that is not convex.
RUNAWAY = 1e100


@dataclass(frozen=True, eq=False)
class Objectives:
    """The primal and dual objectives at some of a walk's steps, the first and last among them."""

    steps: Ints
    primal: Floats
    dual: Floats

    @classmethod
    def of(cls, estimates: dict[int, Estimate]) -> "Objectives":
        bounds = [(each.certificate.primal, each.certificate.dual) for each in estimates.values()]
        return cls(np.array(list(estimates)), *np.array(bounds).T)


@dataclass(frozen=True, eq=False)
class Move:
    """One SMO step on two `rows`: their α before it, at the line's peak, and after clipping."""

    rows: Ints
    before: Floats
    peak: Floats
    after: Floats
    clipped: bool


@dataclass(frozen=True, eq=False)
class SmoSteps:
    """Row k is step k + 1: its pair, their new α, and its length before and after clipping."""

    problem: Problem
    pairs: Ints
    values: Floats
    lengths: Floats
    capped: bool

    def __len__(self) -> int:
        return len(self.pairs)

    def alpha(self, step: int) -> Floats:
        alpha = np.zeros(len(self.problem.y))
        # Where a row is repeated, its last value is the one kept.
        alpha.put(self.pairs[:step], self.values[:step])
        return alpha

    def move(self, step: int) -> Move:
        rows, (unclipped, length) = self.pairs[step - 1], self.lengths[step - 1]
        before = self.alpha(step - 1)[rows]
        peak = before + unclipped * self.problem.y[rows] * (1, -1)
        return Move(rows, before, peak, self.values[step - 1], bool(length < unclipped))


def smo_walk(solution: Solution, budget: Budget) -> tuple[SmoSteps, Objectives]:
    problem = solution.problem
    gram = gram_of(problem, budget)
    cap = min(MAX_SMO_STEPS, MAX_SMO_WORK // len(problem.y))
    steps, taken = smo_steps(problem, gram, SMO_TOLERANCE), []
    for i, j, unclipped, length, beta, _ in islice(steps, cap):
        budget.check()
        if not length < RUNAWAY:
            break
        taken.append((i, j, abs(beta[i]), abs(beta[j]), unclipped, length))
    pairs, values, lengths = np.hsplit(np.array(taken).reshape(-1, 6), 3)
    walk = SmoSteps(problem, pairs.astype(np.intp), values, lengths, next(steps, None) is not None)

    # The objectives change fastest at first, so later steps are sampled more thinly.
    sampled = np.unique(np.round(len(walk) * np.linspace(0, 1, 41) ** 1.5).astype(int))
    estimates = {step: from_alpha(problem, gram, walk.alpha(step)) for step in sampled.tolist()}
    return walk, Objectives.of(estimates)


@dataclass(frozen=True, eq=False)
class InteriorSteps:
    """`C` is the box that the method kept α inside."""

    C: Floats
    estimates: list[Estimate]


def interior_walk(solution: Solution, budget: Budget) -> tuple[InteriorSteps, Objectives]:
    """The method needs a box. For a hard margin, one that holds the optimal α changes nothing."""
    problem = solution.problem
    gram = gram_of(problem, budget)
    features = explicit_features(problem, gram)
    C = np.full_like(problem.C, 2 * solution.alpha.max()) if problem.hard else problem.C
    centre = features.values.mean(axis=0)
    estimates = []
    for iterate in interior_iterates(features.values - centre, problem.y, C, tolerance=1e-9):
        budget.check()
        b = iterate.b - float(iterate.w @ centre)
        estimates.append(judged(problem, gram, iterate.alpha, features.weights(iterate.w), b))
    return InteriorSteps(C, estimates), Objectives.of(dict(enumerate(estimates)))
