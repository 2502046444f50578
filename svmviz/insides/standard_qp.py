"""The SVM in the form of R's quadprog: min −dᵀv + ½vᵀDv subject to Aᵀv ≥ b₀."""

from dataclasses import dataclass
from functools import cached_property

import clarabel
import numpy as np
from scipy import sparse

from svmviz.analysis.estimate import Estimate, judged
from svmviz.arrays import Floats
from svmviz.insides.explicit import Features
from svmviz.svm.budget import Budget
from svmviz.svm.errors import PrecisionError
from svmviz.svm.gram import Gram
from svmviz.svm.problem import Problem

EPSILONS = (0.0, 1e-10, 1e-8, 1e-6, 1e-4, 1e-2, 0.1, 1.0)
USUAL_EPSILON = 1e-8
TOLERANCE = 1e-12


@dataclass(frozen=True, eq=False)
class StandardQP:
    """v = (b, w, ξ), with no ξ for the hard margin. `epsilon` fills the zeros on D's diagonal.

    A has a column for each point's yᵢ(b + w·φᵢ) + ξᵢ ≥ 1, and then one for each ξᵢ ≥ 0.
    """

    problem: Problem
    features: Features
    epsilon: float = 0.0

    @property
    def points(self) -> int:
        return len(self.problem.y)

    @property
    def rank(self) -> int:
        return self.features.values.shape[1]

    @property
    def slacks(self) -> int:
        return 0 if self.problem.hard else self.points

    @cached_property
    def D(self) -> sparse.csc_array:
        diagonal = np.repeat([self.epsilon, 1.0, self.epsilon], [1, self.rank, self.slacks])
        return sparse.diags_array(diagonal, format="csc")

    @cached_property
    def d(self) -> Floats:
        return np.concatenate([np.zeros(1 + self.rank), -self.problem.C[: self.slacks]])

    @cached_property
    def A(self) -> sparse.csc_array:
        y = self.problem.y
        signed = sparse.csc_array(np.vstack([y, self.features.values.T * y]))
        if self.problem.hard:
            return signed
        identity = sparse.eye_array(self.points)
        return sparse.block_array([[signed, None], [identity, identity]], format="csc")

    @cached_property
    def b0(self) -> Floats:
        return np.repeat([1.0, 0.0], [self.points, self.slacks])


@dataclass(frozen=True, eq=False)
class QPAnswer:
    """`alpha` are the margin constraints' multipliers. `converged` is the solver's own word."""

    b: float
    w: Floats
    alpha: Floats
    iterations: int
    converged: bool

    def estimate(self, qp: StandardQP, gram: Gram) -> Estimate:
        """The answer judged as an SVM, with no ε."""
        return judged(qp.problem, gram, self.alpha, qp.features.weights(self.w), self.b)


def solve_qp(qp: StandardQP, budget: Budget) -> QPAnswer:
    """Hand D, d, A and b₀ whole to Clarabel. Going round cvxpy leaves its lock to other users."""
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads, settings.direct_solve_method = False, 1, "qdldl"
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = TOLERANCE
    # Clarabel's form is min qᵀv + ½vᵀPv subject to Gv ≤ h.
    cones = [clarabel.NonnegativeConeT(len(qp.b0))]
    solver = clarabel.DefaultSolver(qp.D, -qp.d, (-qp.A.T).tocsc(), -qp.b0, cones, settings)
    interruptions: list[BaseException] = []

    def should_stop(_: object) -> bool:
        # Nothing can be raised through Clarabel, so it is carried round.
        try:
            budget.check()
        except BaseException as interruption:
            interruptions.append(interruption)
        return bool(interruptions)

    solver.set_termination_callback(should_stop)
    found = solver.solve()
    if interruptions:
        raise interruptions[0]
    v, alpha = np.array(found.x), np.array(found.z)[: qp.points]
    if "Infeasible" in str(found.status) or not np.isfinite(v.sum() + alpha.sum()):
        raise PrecisionError(
            "The entries of these matrices differ too much in size for the QP solver. "
            "Scale the features, or bring C nearer to 1."
        )
    converged = str(found.status) in ("Solved", "AlmostSolved")
    return QPAnswer(float(v[0]), v[1 : 1 + qp.rank], alpha, found.iterations, converged)
