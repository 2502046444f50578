"""Running the real LIBSVM and R. Where one is absent its tests skip, but fail under CI."""

import shutil
import subprocess
from functools import cache

import numpy as np

from tests.harness import require


@cache
def installed(program):
    if not shutil.which(program):
        return False
    probe = [program, "-e", "library(e1071); library(quadprog)"]
    return program != "Rscript" or not subprocess.run(probe, capture_output=True).returncode


def run(program, *arguments, cwd):
    """What the program printed, or a RuntimeError with its complaint."""
    packages = "r-cran-e1071 and r-cran-quadprog" if program == "Rscript" else "libsvm-tools"
    require(installed(program), f"{program}, with Debian's {packages},")
    done = subprocess.run([program, *arguments], cwd=cwd, capture_output=True, timeout=300)
    if done.returncode:
        raise RuntimeError(done.stderr.decode())
    return done.stdout.decode()


def svm_train(X, y, options, folder):
    """The model file's header, as arrays or words, with `sv_coef` and `SVs`."""
    rows = (
        f"{label} " + " ".join(f"{i}:{value!r}" for i, value in enumerate(point, 1))
        for label, point in zip(y, X.tolist(), strict=True)
    )
    (folder / "train.txt").write_text("\n".join(rows) + "\n")
    run("svm-train", *options.split(), "train.txt", "trained.txt", cwd=folder)
    header, body = (folder / "trained.txt").read_text().split("\nSV\n")
    fields = {name: values for name, *values in map(str.split, header.splitlines())}
    model = {name: np.array(fields[name], float) for name in ("label", "nr_sv", "rho")}
    cells = np.array([[cell.split(":")[-1] for cell in row.split()] for row in body.splitlines()])
    model["sv_coef"], model["SVs"] = np.hsplit(cells.astype(float), [len(model["label"]) - 1])
    return model


def r_values(script, expressions, folder):
    """Run an R script, and return the value of each expression as a flat array, row by row."""
    lines = (f'cat("\\n@", sprintf("%.17g", as.numeric(t({each}))))' for each in expressions)
    (folder / "check.R").write_text(script + "\n" + "\n".join(lines), encoding="utf-8")
    printed = run("Rscript", "check.R", cwd=folder).split("\n@")[1:]
    return [np.array(values.split(), float) for values in printed]
