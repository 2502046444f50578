"""Five ways to solve one problem, timed, capped, and judged by the one certificate."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from svmviz.analysis.estimate import from_alpha, gap_text, judged
from svmviz.insides.explicit import NoFeaturesError, explicit_features
from svmviz.insides.standard_qp import StandardQP, solve_qp
from svmviz.insides.walks import RUNAWAY, SMO_TOLERANCE
from svmviz.scikit import SVC
from svmviz.svm.blas import one_blas_thread
from svmviz.svm.budget import Budget
from svmviz.svm.certificate import MAX_GAP
from svmviz.svm.errors import PrecisionError, SolveError, TimeLimitError
from svmviz.svm.gram import gram_of
from svmviz.svm.problem import Certificate, Formulation, Problem
from svmviz.svm.smo import smo_steps
from svmviz.svm.solve import solve
from svmviz.svm.working_set import WORKING_SET
from svmviz.wording import count, milliseconds, number

# SVC cannot be interrupted, so its first cap is on points × iterations: this many a second.
SVC_WORK = 25_000_000
# A run quicker than this is repeated, because the first also pays for compiling and cold caches.
REPEAT_BELOW_SECONDS = 0.25
CAP_SECONDS = 2.0

# Told the share of the work done and what is under way. It may raise to abandon the work.
Report = Callable[[float, str], object]


@dataclass(frozen=True)
class Run:
    """`cap` names the limit that stopped it, if one did. `failure` says why it has no answer."""

    seconds: float = 0.0
    certificate: Certificate | None = None
    iterations: int = 0
    cap: str = ""
    failure: str = ""

    @property
    def finished(self) -> bool:
        return not (self.cap or self.failure)


def _working_set(formulation: Formulation, problem: Problem, budget: Budget) -> Run:
    solution = solve(problem, formulation=formulation, budget=budget)
    if solution.formulation != formulation:
        raise NoFeaturesError("This kernel is not positive semidefinite here: it has no primal.")
    return Run(budget.spent, solution.certificate, solution.iterations)


def _whole(problem: Problem, budget: Budget) -> Run:
    gram = gram_of(problem, budget)
    qp = StandardQP(problem, explicit_features(problem, gram))
    answer = solve_qp(qp, budget)
    seconds = budget.spent
    estimate = answer.estimate(qp, gram_of(problem, Budget()))
    return Run(seconds, estimate.certificate, answer.iterations)


def _smo(problem: Problem, budget: Budget) -> Run:
    beta, steps, cap = np.zeros(len(problem.y)), 0, ""
    try:
        for step in smo_steps(problem, gram_of(problem, budget), SMO_TOLERANCE):
            if not step.length < RUNAWAY:
                raise PrecisionError("α grew without limit.")
            beta, steps = step.beta, steps + 1
            budget.check()
    except TimeLimitError:
        cap = f"{budget.seconds:g} s"
    seconds = budget.spent
    estimate = from_alpha(problem, gram_of(problem, Budget()), np.abs(beta))
    return Run(seconds, estimate.certificate, steps, cap)


def _svc(problem: Problem, budget: Budget) -> Run:
    """The cap on iterations is raised for as long as the last try left time to spare."""
    limit = math.ceil(SVC_WORK * budget.seconds / len(problem.y))
    while (run := _capped_svc(problem, limit)).cap:
        affordable = int(limit * (budget.seconds - budget.spent) / run.seconds)
        if affordable < 2 * limit:
            break
        budget.check()
        limit = min(affordable, 10 * limit)
    return run


def _capped_svc(problem: Problem, limit: int) -> Run:
    kernel, y = problem.kernel, problem.y
    svc = SVC(
        C=np.inf if problem.hard else 1.0,
        kernel=kernel.name,
        gamma=kernel.gamma,
        degree=kernel.degree,
        coef0=kernel.coef0,
        max_iter=limit,
    )
    started = time.perf_counter()
    try:
        svc.fit(problem.X, y, sample_weight=None if problem.hard else problem.C)
    except ValueError as error:
        raise PrecisionError(f"SVC failed: {str(error).partition('.')[0]}.") from error
    seconds = time.perf_counter() - started
    beta, gram = np.zeros(len(y)), gram_of(problem, Budget())
    beta[svc.support_] = svc.dual_coef_[0]
    weights = gram.weights(np.arange(len(y)), beta)
    estimate = judged(problem, gram, np.abs(beta), weights, float(svc.intercept_[0]))
    cap = count(limit, "iteration") if svc.fit_status_ else ""
    return Run(seconds, estimate.certificate, int(svc.n_iter_[0]), cap)


@dataclass(frozen=True)
class Method:
    name: str
    description: str
    attempt: Callable[[Problem, Budget], Run]

    def run(self, problem: Problem, seconds: float, pulse: Callable[[], Any]) -> Run:
        """A cold solve of at most about `seconds`. `pulse` is called as it goes, and may raise."""
        pulse()
        try:
            with one_blas_thread(), np.errstate(all="ignore"):
                runs = [self.attempt(problem, Budget(seconds, lambda _: pulse()))]
                if runs[0].finished and runs[0].seconds < REPEAT_BELOW_SECONDS:
                    runs.append(self.attempt(problem, Budget(seconds, lambda _: pulse())))
        except TimeLimitError:
            return Run(seconds, cap=f"{seconds:g} s")
        except SolveError as error:
            return Run(failure=str(error))
        return min(runs, key=lambda run: run.seconds)


METHODS = (
    Method(
        "cvxpy primal",
        "The app's own solver: a rough start, cvxpy's primal on a working set of up to "
        f"{WORKING_SET} points, and an exact finish on all",
        partial(_working_set, "primal"),
    ),
    Method(
        "cvxpy dual", "The same, with the dual on the working set", partial(_working_set, "dual")
    ),
    Method("Standard QP", "D, d, A and b₀ with ε = 0, handed whole to Clarabel", _whole),
    Method("SMO", f"The steps on this page, in Python, to a tolerance of {SMO_TOLERANCE:g}", _smo),
    Method("SVC", "scikit-learn's LIBSVM: SMO in C++, to the same tolerance", _svc),
)


def race(problem: Problem, report: Report) -> list[Run]:
    """One run for each of METHODS."""
    return [
        method.run(problem, CAP_SECONDS, partial(report, index / len(METHODS), method.name))
        for index, method in enumerate(METHODS)
    ]


def outcome(run: Run, convex: bool) -> str:
    if run.cap:
        return f"Capped at {run.cap}"
    if run.certificate is None:
        return run.failure
    if not convex:
        return "Stopped near a KKT point (not convex)"
    return "Certified optimum" if run.certificate.gap <= MAX_GAP else "Stopped with a gap left"


def results_row(method: Method, run: Run, convex: bool) -> dict[str, str]:
    found = run.certificate
    return {
        "Method": method.name,
        "What it is": method.description,
        "Objective": number(found.primal if convex else found.dual, 9) if found else "",
        "Relative gap": gap_text(found) if found else "",
        "Iterations": f"{run.iterations:,}" if found else "",
        "Time": "" if run.failure else milliseconds(run.seconds),
        "Result": outcome(run, convex),
    }
