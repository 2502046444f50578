"""The spam filter on every fifth row, beside R's quadprog on the same problem."""

import math
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.report import Row, timed
from svmviz.export.quadprog import quadprog_script
from svmviz.insides.epsilon import standard_qp
from svmviz.insides.spam import train_filter
from svmviz.svm.budget import Budget
from svmviz.svm.problem import Problem
from tests.programs import installed, r_values

# Times solve.QP alone, without R's start or the building of the matrices.
STOPWATCH = """\
solve.QP <- function(...) {
  seconds <<- system.time(answer <- quadprog::solve.QP(...))[["elapsed"]]
  answer
}
"""


def _quadprog(problem: Problem) -> tuple[float, float]:
    """Its milliseconds and its objective."""
    qp = replace(standard_qp(problem, Budget()), epsilon=1e-10)
    script = STOPWATCH + quadprog_script(qp, ("not spam", "spam"))
    with tempfile.TemporaryDirectory() as folder:
        (seconds,), (objective,) = r_values(script, ["seconds", "objective"], Path(folder))
    return 1000 * seconds, objective


def run() -> list[Row]:
    solution = train_filter(None).solution
    work = f"Spam, linear, C = 1, {len(solution.alpha)} rows × 57 unscaled features"
    ours, note = timed(lambda: train_filter(None)), f"objective {solution.objective:.6f}"
    if not installed("Rscript"):
        return [Row(work, ours, note=f"{note}; quadprog not run: it needs R, e1071 and quadprog")]
    theirs, objective = _quadprog(solution.problem)
    verb = "agrees" if math.isclose(objective, solution.objective, rel_tol=1e-5) else "DIFFERS"
    return [Row(work, ours, "R's solve.QP", theirs, f"{note}; quadprog {verb}: {objective:.6f}")]
