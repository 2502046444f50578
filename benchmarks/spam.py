"""The spam filter on every fifth row, beside R's quadprog on the same problem."""

import math
import shutil
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.report import Row, timed
from svmviz.export.quadprog import quadprog_script
from svmviz.insides.epsilon import standard_qp
from svmviz.insides.spam import train_filter
from svmviz.svm.budget import Budget
from svmviz.svm.problem import Problem

# Times solve.QP alone, without R's start or the building of the matrices.
STOPWATCH = """\
solve.QP <- function(...) {
  cat("seconds", system.time(answer <- quadprog::solve.QP(...))[["elapsed"]], "\\n")
  answer
}
"""


def has_quadprog() -> bool:
    command = ["Rscript", "-e", "library(quadprog)"]
    return (
        bool(shutil.which("Rscript"))
        and not subprocess.run(command, capture_output=True).returncode
    )


def run_in_r(script: str) -> dict[str, list[float]]:
    """What a script prints, as a name and then numbers on each line."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "script.R"
        path.write_text(script, encoding="utf-8")
        ended = subprocess.run(["Rscript", path], capture_output=True, text=True, check=True)
    lines = map(str.split, ended.stdout.splitlines())
    return {name: list(map(float, values)) for name, *values in lines}


def _quadprog(problem: Problem) -> tuple[float, float]:
    """Its milliseconds and its objective."""
    qp = replace(standard_qp(problem, Budget()), epsilon=1e-10)
    printed = run_in_r(STOPWATCH + quadprog_script(qp, ("not spam", "spam")))
    return 1000 * printed["seconds"][0], printed["objective"][0]


def run() -> list[Row]:
    solution = train_filter(None).solution
    work = f"Spam, linear, C = 1, {len(solution.alpha)} rows × 57 unscaled features"
    ours, note = timed(lambda: train_filter(None)), f"objective {solution.objective:.6f}"
    if not has_quadprog():
        return [Row(work, ours, note=f"{note}; quadprog not run: R or the package is absent")]
    theirs, objective = _quadprog(solution.problem)
    verb = "agrees" if math.isclose(objective, solution.objective, rel_tol=1e-5) else "DIFFERS"
    return [Row(work, ours, "R's solve.QP", theirs, f"{note}; quadprog {verb}: {objective:.6f}")]
