"""What the ε on D's diagonal does to the answer."""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.analysis.estimate import Estimate, gap_text
from svmviz.insides.explicit import explicit_features
from svmviz.insides.standard_qp import EPSILONS, QPAnswer, StandardQP, solve_qp
from svmviz.svm.blas import one_blas_thread
from svmviz.svm.budget import Budget
from svmviz.svm.gram import gram_of
from svmviz.svm.problem import Problem, Solution
from svmviz.wording import number, subscript

# Up to this many entries in A, solving for every ε is quick.
MAX_SWEPT_ENTRIES = 40_000


@dataclass(frozen=True, eq=False)
class Trial:
    """The QP solved with one ε. `shift` is the largest change in f at any point."""

    epsilon: float
    answer: QPAnswer
    estimate: Estimate
    shift: float


def standard_qp(problem: Problem, budget: Budget) -> StandardQP:
    with one_blas_thread():
        return StandardQP(problem, explicit_features(problem, gram_of(problem, budget)))


def trial(qp: StandardQP, solution: Solution, budget: Budget) -> Trial:
    """Where any b in an interval is optimal, the shift is from the nearest of them."""
    answer = solve_qp(qp, budget)
    with one_blas_thread():
        estimate = answer.estimate(qp, gram_of(qp.problem, budget))
    changes = qp.problem.y * (estimate.margins - solution.margins)
    play = solution.b_interval[1] - solution.b
    changes -= np.clip((changes.max() + changes.min()) / 2, -play, play)
    return Trial(qp.epsilon, answer, estimate, float(np.abs(changes).max()))


def sweep(qp: StandardQP, solution: Solution, budget: Budget) -> list[Trial]:
    """A trial for each ε on offer, or none if that would be slow."""
    if qp.A.nnz > MAX_SWEPT_ENTRIES:
        return []
    return [trial(replace(qp, epsilon=epsilon), solution, budget) for epsilon in EPSILONS]


def contrast(tried: Trial, solution: Solution) -> dict[str, tuple[str, str]]:
    """Each quantity, from the QP and from the certified solution."""
    rows = {"b": (number(tried.answer.b, 8), number(solution.b, 8))}
    if not solution.b_is_unique:
        low, high = (number(end, 5) for end in solution.b_interval)
        rows["b"] = (rows["b"][0], f"any from {low} to {high}")
    if solution.problem.kernel.name == "linear":
        for index, (ours, exact) in enumerate(zip(tried.answer.w, solution.w, strict=True), 1):
            rows[f"w{subscript(index)}"] = (number(ours, 8), number(exact, 8))
    found, best = tried.estimate.certificate, solution.certificate
    rows["SVM objective"] = (number(found.primal, 9), number(best.primal, 9))
    rows["Relative gap"] = (gap_text(found), gap_text(best))
    return rows
