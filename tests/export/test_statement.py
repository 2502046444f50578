import cvxpy as cp
import numpy as np
import pytest
from pytest import approx

from svmviz.data.builtin import Source
from svmviz.export.statement import function_latex, problem_code
from svmviz.svm.kernels import Kernel
from svmviz.work.fit import fit_dataset
from svmviz.work.setup import Setup

LI_HANG = Setup.opening(Source(name="li-hang-example"))


@pytest.mark.parametrize("formulation", ["primal", "dual"])
@pytest.mark.parametrize("hard", [True, False])
def test_the_code_on_show_runs_and_gives_the_books_answer(formulation, hard):
    names = {"cp": cp, "phi": LI_HANG.data.X, "y": np.array([1, 1, -1]), "C": np.ones(3)}
    exec(problem_code(formulation, hard, Kernel()), names)
    alpha, b = (getattr(names[name], "value", names[name]) for name in ("alpha", "b"))
    assert [*alpha, b, names["problem"].value] == approx([0.25, 0, 0.25, -2, 0.25], abs=1e-4)


def test_f_is_written_in_numbers():
    solution = fit_dataset(LI_HANG.data, LI_HANG.settings).model.pairs[0].solution
    assert function_latex(solution) == r"f(x) = 0.5 \, x_{1} + 0.5 \, x_{2} - 2"
