import subprocess

import numpy as np
import pytest

from benchmarks.spam import has_quadprog, run_in_r
from svmviz.export.quadprog import quadprog_script
from svmviz.insides.standard_qp import USUAL_EPSILON, solve_qp
from svmviz.svm.budget import Budget
from tests.harness import require
from tests.insides.cases import KNOWN, qp_of

CLASSES = ("no", "yes")
PRINT_MATRICES = 'for (name in c("D", "d", "A", "b0")) cat(name, get(name), "\\n")\n'


@pytest.fixture(scope="module", autouse=True)
def _needs_quadprog():
    require(has_quadprog(), "R with the quadprog package")


@pytest.mark.parametrize("name", KNOWN)
def test_r_builds_the_same_matrices_and_reaches_the_known_optimum(name):
    setup, objective = KNOWN[name]
    qp = qp_of(setup, USUAL_EPSILON)
    printed = run_in_r(quadprog_script(qp, CLASSES) + PRINT_MATRICES)
    for matrix, ours in {"D": qp.D.toarray(), "d": qp.d, "A": qp.A.toarray(), "b0": qp.b0}.items():
        np.testing.assert_allclose(printed[matrix], ours.ravel("F"), rtol=1e-10)
    assert printed["objective"] == pytest.approx([objective], rel=1e-5)


def test_r_agrees_on_what_a_large_epsilon_does():
    qp = qp_of(KNOWN["watermelon"][0].with_settings(class_weight="balanced"), 1.0)
    printed, answer = run_in_r(quadprog_script(qp, CLASSES)), solve_qp(qp, Budget())
    assert printed["b"] + printed["w"] == pytest.approx([answer.b, *answer.w], abs=1e-6)


def test_quadprog_refuses_a_semidefinite_d():
    with pytest.raises(subprocess.CalledProcessError) as refusal:
        run_in_r(quadprog_script(qp_of(KNOWN["islr"][0], 0.0), CLASSES))
    assert "not positive definite" in refusal.value.stderr


def test_class_names_stay_in_their_comments():
    script = quadprog_script(qp_of(KNOWN["islr"][0], 1e-8), ('a\nstop("ran")', '好瓜"\r$x$'))
    assert run_in_r(script)["w"] == pytest.approx([-2, 2], abs=1e-6)
