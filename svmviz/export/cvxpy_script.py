"""A stand-alone cvxpy script that states the current problem and solves it."""

import numpy as np

from svmviz.export.literals import exact_list, exact_rows, kernel_parameters, one_line
from svmviz.svm.features import has_exact_features
from svmviz.work.fit import Fit

_KERNELS = {
    "poly": "(gamma * X @ x + coef0) ** degree",
    "rbf": "np.exp(-gamma * ((X - x) ** 2).sum(axis=1))",
    "sigmoid": "np.tanh(gamma * X @ x + coef0)",
}
_LINEAR = '''\
def features(X):
    """The linear kernel: φ(x) = x."""
    return X
'''
_MONOMIALS = '''\
def features(X, {parameters}):
    """φ(x) with φ(x)·φ(z) = (γ x·z + coef0)^degree: the terms of that power, multiplied out."""
    terms = np.column_stack([np.sqrt(gamma) * X, np.full(len(X), np.sqrt(coef0))])
    columns = []
    for factors in itertools.combinations_with_replacement(range(terms.shape[1]), degree):
        ways = math.factorial(degree) / math.prod(map(math.factorial, np.bincount(factors)))
        columns.append(np.sqrt(ways) * terms[:, factors].prod(axis=1))
    return np.column_stack(columns)
'''
_FACTORED = '''\
def kernel(X, x, {parameters}):
    return {formula}


def features(X):
    """φ(xᵢ) with φ(xᵢ)·φ(xⱼ) = K(xᵢ, xⱼ): the kernel matrix's pivoted Cholesky factor."""
    left = np.array([kernel(x[None], x)[0] for x in X])
    noise, phi = 1e-14 * left.max(), np.empty((len(X), 0))
    while left.max() > noise:
        i = left.argmax()
        column = (kernel(X, X[i]) - phi @ phi[i]) / np.sqrt(left[i])
        phi, left = np.column_stack([phi, column]), left - column**2
        left[i] = 0
    return phi
'''
_SOFT_PRIMAL = '''\
    """min ½‖w‖² + Σ Cᵢξᵢ  subject to  yᵢ(w·φ(xᵢ) + b) ≥ 1 − ξᵢ  and  ξᵢ ≥ 0"""
    w, b = variable(1 / reach), cp.Variable()
    xi = variable(np.minimum(1, size / C), nonneg=True)
    objective = cp.sum_squares(w / size**0.5) / 2 + C @ xi / size
    constraints = [cp.multiply(y, phi @ w + b) >= 1 - xi]
    return cp.Problem(cp.Minimize(objective), constraints)
'''
_HARD_PRIMAL = '''\
    """min ½‖w‖²  subject to  yᵢ(w·φ(xᵢ) + b) ≥ 1"""
    w, b = variable(1 / reach), cp.Variable()
    objective = cp.sum_squares(w / size**0.5) / 2
    constraints = [cp.multiply(y, phi @ w + b) >= 1]
    return cp.Problem(cp.Minimize(objective), constraints)
'''
_DUAL = '''\
    """max Σαᵢ − ½‖w‖²  subject to  w = Σ αᵢyᵢφ(xᵢ),  Σ αᵢyᵢ = 0  and  {bounds}"""
    alpha = variable({unit}, nonneg=True)
    w = variable(np.full(len(reach), size**0.5))
    objective = cp.sum(alpha) / size - cp.sum_squares(w / size**0.5) / 2
    constraints = [
        (w - cp.multiply(alpha, y) @ phi) / (size * reach) == 0,
        alpha @ y / size == 0,{box}
    ]
    return cp.Problem(cp.Maximize(objective), constraints)
'''
_SCRIPT = '''\
"""A support vector machine from svmviz, as its {formulation} problem. It needs only cvxpy.

Solvers work best on numbers near 1. So the objective is divided by `size`, its order of magnitude,
and variables and constraints get units of their own. None of that moves the optimum.
"""

{imports}import cvxpy as cp
import numpy as np


def {formulation}(phi, y, {cost}size, reach):
{problem}

def variable(units, **options):
    return cp.multiply(units, cp.Variable(len(units), **options))


{features}

def solve(table, negative, positive, size):
    rows = table[np.isin(table[:, 0], (negative, positive))]
    y = np.where(rows[:, 0] == positive, 1.0, -1.0)
    X = {points}
    phi = features(X)
    # A shift of φ changes only b, and a rotation only turns w.
    phi = phi - phi.mean(axis=0)
    phi = phi @ np.linalg.svd(phi, full_matrices=False)[2].T
    reach = np.maximum(np.abs(phi).max(axis=0), size**-0.5)
    problem = {formulation}(phi, y, {cost_argument}size, reach)
    problem.solve(solver=cp.CLARABEL, tol_gap_abs=1e-9, tol_gap_rel=1e-9, tol_feas=1e-9)
    name = f"class {{negative}} vs class {{positive}}"
    if problem.status != cp.OPTIMAL:
        raise SystemExit(f"{{name}}: the solver ended with the status {{problem.status}}")
    print(f"{{name}}: objective {{problem.value * size:.9g}}")


{constants}
# The training rows: the class, then the features.
DATA = """
{data}"""

if __name__ == "__main__":
    table = np.loadtxt(DATA.strip().splitlines(), ndmin=2)
{calls}'''


def cvxpy_script(fit: Fit) -> str:
    """A script that prints each pair's objective, or a ValueError if the problem is not convex."""
    if fit.model.local:
        raise ValueError(
            "There is no cvxpy script for this model: its kernel matrix has a negative "
            "eigenvalue, so the problem is not convex, and cvxpy solves only convex problems."
        )
    hard, formulation = fit.settings.hard, fit.settings.formulation
    features = _features(fit)
    scaled = fit.settings.scaling != "none"
    table = np.column_stack([fit.model.labels, fit.data.X[fit.train]])
    return _SCRIPT.format(
        formulation=formulation,
        imports="import itertools\nimport math\n\n" if "itertools" in features else "",
        problem=_dual(hard) if formulation == "dual" else _HARD_PRIMAL if hard else _SOFT_PRIMAL,
        cost="" if hard else "C, ",
        cost_argument="" if hard else "np.where(y > 0, COST[positive], COST[negative]), ",
        features=features,
        points="(rows[:, 1:] - OFFSET) / SCALE" if scaled else "rows[:, 1:]",
        constants=_constants(fit),
        data=exact_rows(table, " "),
        calls="".join(
            f"    solve(table, {pair.negative}, {pair.positive}, "
            f"size=1e{np.log10(pair.solution.objective):z.0f})"
            f"  # svmviz found {pair.solution.objective:.9g}\n"
            for pair in fit.model.pairs
        ),
    )


def _dual(hard: bool) -> str:
    if hard:
        return _DUAL.format(bounds="αᵢ ≥ 0", unit="np.full(len(y), size)", box="")
    box = "\n        alpha / C <= 1,"
    return _DUAL.format(bounds="0 ≤ αᵢ ≤ Cᵢ", unit="np.minimum(C, size)", box=box)


def _features(fit: Fit) -> str:
    kernel = fit.model.kernel
    if kernel.name == "linear":
        return _LINEAR
    parameters = ", ".join(f"{name}={value}" for name, value in kernel_parameters(kernel).items())
    if has_exact_features(kernel, fit.model.X.shape[1]):
        return _MONOMIALS.format(parameters=parameters)
    return _FACTORED.format(parameters=parameters, formula=_KERNELS[kernel.name])


def _constants(fit: Fit) -> str:
    data, settings = fit.data, fit.settings
    lines = [f"# Class {index} is {one_line(data.classes[index])}" for index in fit.model.classes]
    if not settings.hard:
        costs = settings.C * settings.class_weights(fit.model.labels)[: len(data.classes)]
        lines.append(f"COST = [{exact_list(costs)}]  # C times each class's weight")
    if settings.scaling != "none":
        lines.append(f"OFFSET = np.array([{exact_list(fit.scaler.offset)}])")
        lines.append(f"SCALE = np.array([{exact_list(fit.scaler.scale)}])")
    return "\n".join(lines) + "\n"
