"""The problem in LaTeX and in cvxpy, and the resulting f(x) in numbers."""

import numpy as np

from svmviz.svm.kernels import Kernel
from svmviz.svm.problem import Formulation, Solution
from svmviz.wording import count, latex_number, signed

MAX_TERMS = 6


def problem_latex(formulation: Formulation, hard: bool, kernel: Kernel, weighted: bool) -> str:
    C = "C_i" if weighted else "C"
    if formulation == "dual":
        product = r"\, x_i \cdot x_j" if kernel.name == "linear" else r"\, K(x_i, x_j)"
        goal = (
            r"\max_{\alpha} \quad & \sum_i \alpha_i"
            rf" - \tfrac12 \sum_{{i,j}} \alpha_i \alpha_j y_i y_j {product}"
        )
        box = r"\alpha_i \ge 0" if hard else rf"0 \le \alpha_i \le {C}"
        limits = rf"{box}, \quad \sum_i \alpha_i y_i = 0"
    else:
        point = "x_i" if kernel.name == "linear" else r"\varphi(x_i)"
        limits = rf"y_i (w \cdot {point} + b) \ge 1"
        goal = r"\min_{w, b} \quad & \tfrac12 \lVert w \rVert^2"
        if not hard:
            cost = r"\sum_i C_i \xi_i" if weighted else r"C \sum_i \xi_i"
            goal = goal.replace("w, b", r"w, b, \xi") + f" + {cost}"
            limits += r" - \xi_i, \quad \xi_i \ge 0"
    return rf"\begin{{aligned}} {goal} \\ \text{{subject to}} \quad & {limits} \end{{aligned}}"


def kernel_latex(kernel: Kernel, x: str = "x", z: str = "z") -> str:
    gamma = latex_number(kernel.gamma, 6)
    inner = rf"{gamma} \, {x} \cdot {z}"
    if kernel.coef0:
        inner += f" {signed(latex_number(kernel.coef0))}"
    formula = {
        "linear": rf"{x} \cdot {z}",
        "poly": rf"({inner})^{{{kernel.degree}}}",
        "rbf": rf"\exp(-{gamma} \, \lVert {x} - {z} \rVert^2), \quad \sigma = "
        + latex_number(kernel.sigma),
        "sigmoid": rf"\tanh({inner})",
    }
    return f"K({x}, {z}) = {formula[kernel.name]}"


def function_latex(solution: Solution) -> str:
    """w·x + b for the linear kernel; otherwise the kernel sum, largest terms first."""
    problem, b = solution.problem, signed(latex_number(solution.b))
    if problem.kernel.name == "linear":
        terms = (rf"{signed(latex_number(w))} \, x_{{{i}}}" for i, w in enumerate(solution.w, 1))
        return f"f(x) = {' '.join(terms).removeprefix('+ ')} {b}"
    rows = solution.support[np.argsort(-solution.alpha[solution.support], kind="stable")]
    lines = [
        rf"{signed(latex_number(solution.alpha[row] * problem.y[row]))} \,"
        rf" K\big(({', '.join(map(latex_number, problem.X[row]))}),\, x\big)"
        for row in rows[:MAX_TERMS]
    ]
    if len(rows) > MAX_TERMS:
        lines.append(rf"+ \text{{{count(len(rows) - MAX_TERMS, 'more term')}}}")
    body = r" \\ & ".join([*lines, b]).removeprefix("+ ")
    return rf"\begin{{aligned}} f(x) = {{}} & {body} \end{{aligned}}"


def problem_code(formulation: Formulation, hard: bool, kernel: Kernel) -> str:
    """The cvxpy statement, given `phi` (one row of features a point), `y` and `C`."""
    features = "the points themselves" if kernel.name == "linear" else "so that phi @ phi.T is K"
    lines = [
        f"# phi: one row a point, {features}.  y: −1 or +1."
        + ("" if hard else "  C: each point's."),
        "n, d = phi.shape",
    ]
    if formulation == "dual":
        box = "alpha >= 0" if hard else "alpha >= 0, alpha <= C"
        lines += [
            "alpha = cp.Variable(n)",
            "w = cp.multiply(alpha, y) @ phi",
            "balance = alpha @ y == 0",
            "objective = cp.Maximize(cp.sum(alpha) - cp.sum_squares(w) / 2)",
            f"problem = cp.Problem(objective, [balance, {box}])",
            "problem.solve()",
            "b = balance.dual_value",
        ]
    else:
        lines += [
            "w, b = cp.Variable(d), cp.Variable()",
            *([] if hard else ["xi = cp.Variable(n, nonneg=True)"]),
            f"margins = cp.multiply(y, phi @ w + b) >= 1{'' if hard else ' - xi'}",
            f"objective = cp.Minimize(cp.sum_squares(w) / 2{'' if hard else ' + C @ xi'})",
            "problem = cp.Problem(objective, [margins])",
            "problem.solve()",
            "alpha = margins.dual_value",
        ]
    return "\n".join(lines)
