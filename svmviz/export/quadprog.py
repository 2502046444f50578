"""An R script that builds the standard QP's matrices and solves them with quadprog."""

from svmviz.arrays import Floats
from svmviz.export.literals import exact, exact_rows, one_line
from svmviz.insides.standard_qp import StandardQP

# quadprog's matrices are dense, and its time grows with the cube of the number of points.
MAX_POINTS = 1000

_SOFT = """\
# v = (b, w, xi). A has a column for each y * (b + w.x) + xi >= 1, then for each xi >= 0.
D <- diag(c(epsilon, rep(1, p), rep(epsilon, n)))
d <- c(0, rep(0, p), -C)
A <- cbind(rbind(y, t(X * y), diag(n)), rbind(matrix(0, 1 + p, n), diag(n)))
b0 <- c(rep(1, n), rep(0, n))"""
_HARD = """\
# v = (b, w). A has a column for each y * (b + w.x) >= 1.
D <- diag(c(epsilon, rep(1, p)))
d <- rep(0, 1 + p)
A <- rbind(y, t(X * y))
b0 <- rep(1, n)"""


def quadprog_script(qp: StandardQP, classes: tuple[str, str]) -> str:
    """`classes` names the negative class, then the positive. The script prints its answer."""
    problem = qp.problem
    negative, positive = map(one_line, classes)
    meaning = "its features" if problem.kernel.name == "linear" else "the kernel's features phi(x)"
    costs = "" if problem.hard else f"C <- {_numbers(problem.C[None])}\n"
    penalty = "" if problem.hard else " + sum(C * pmax(0, 1 - y * (b + X %*% w)))"
    return f"""\
# The SVM as a quadratic programme: min -d'v + v'Dv/2 subject to A'v >= b0.
library(quadprog)

# Each row of X is a point: {meaning}, after any scaling.
X <- matrix({_numbers(qp.features.values)}, ncol = {qp.rank}, byrow = TRUE)
# -1 is {negative}
# +1 is {positive}
y <- {_numbers(problem.y[None])}
{costs}n <- nrow(X)
p <- ncol(X)

# solve.QP needs D positive definite, so epsilon fills the zeros on its diagonal.
epsilon <- {exact(qp.epsilon)}

{_HARD if problem.hard else _SOFT}

fit <- solve.QP(Dmat = D, dvec = d, Amat = A, bvec = b0)
b <- fit$solution[1]
w <- fit$solution[1 + seq_len(p)]
alpha <- fit$Lagrangian[seq_len(n)]
objective <- sum(w^2) / 2{penalty}

options(digits = 12)
cat("b", b, "\\n")
cat("w", w, "\\n")
cat("objective", objective, "\\n")
"""


def _numbers(table: Floats) -> str:
    return f'scan(quiet = TRUE, text = "\n{exact_rows(table, " ")}")'
