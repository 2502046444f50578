import re
import runpy

import numpy as np
import pytest

from svmviz.data.builtin import Source, build
from svmviz.data.dataset import Dataset
from svmviz.export.cvxpy_script import cvxpy_script
from svmviz.work.fit import fit_dataset
from svmviz.work.settings import Settings
from tests.fits import PROBLEMS, petals

SPAM = build(Source(name="spam")).take(np.arange(0, 4601, 5))
TWO_POINTS = Dataset.from_columns([[1, 0], [2, 0]], [0, 1], ("p", "q"))
AWKWARD = {
    "unscaled spam": (SPAM, Settings()),
    "tiny": (petals((0, 1), lambda X: X * 1e-8), Settings(hard=True)),
    "huge": (petals((0, 1), lambda X: X * 1e6), Settings()),
    "far": (petals((0, 1), lambda X: X + 1e6), Settings(hard=True)),
    "mixed units": (petals((1, 2), lambda X: X * [1e-4, 1e7]), Settings(C=10)),
    "tiny C": (petals((1, 2)), Settings(C=1e-9)),
    "huge C": (petals((1, 2)), Settings(C=1e9)),
    "degree five": (petals((1, 2)), Settings(kernel="poly", degree=5, gamma=10, coef0=1)),
    "many monomials": (SPAM.take(np.arange(0, 921, 12)), Settings(kernel="poly", scaling="unit")),
    "convex sigmoid": (TWO_POINTS, Settings(kernel="sigmoid", gamma=0.01, coef0=0.0001)),
    "identical points": (petals((1, 2), np.zeros_like), Settings(kernel="poly")),
}


@pytest.mark.parametrize("formulation", ["dual", "primal"])
@pytest.mark.parametrize("name", PROBLEMS | AWKWARD)
def test_it_reaches_the_same_objective(name, formulation, tmp_path, capsys):
    data, settings = (PROBLEMS | AWKWARD)[name]
    fit = fit_dataset(data, settings.changed(formulation=formulation))
    script = cvxpy_script(fit)
    assert ("cp.Maximize" if formulation == "dual" else "cp.Minimize") in script
    assert "import svmviz" not in script
    (tmp_path / "script.py").write_text(script, encoding="utf-8")
    runpy.run_path(str(tmp_path / "script.py"), run_name="__main__")
    printed = [float(each) for each in re.findall(r"objective (\S+)", capsys.readouterr().out)]
    expected = [pair.solution.objective for pair in fit.model.pairs]
    assert printed == pytest.approx(expected, rel=1e-7, abs=0)


def test_there_is_none_for_a_problem_that_is_not_convex():
    fit = fit_dataset(TWO_POINTS, Settings(kernel="sigmoid", gamma=1))
    with pytest.raises(ValueError, match="not convex"):
        cvxpy_script(fit)
