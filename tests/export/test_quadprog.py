import numpy as np
import pytest

from svmviz.export.quadprog import quadprog_script
from svmviz.insides.standard_qp import USUAL_EPSILON, solve_qp
from svmviz.svm.budget import Budget
from tests.insides.cases import KNOWN, qp_of
from tests.programs import r_values, run

CLASSES = ("no", "yes")


@pytest.mark.parametrize("name", KNOWN)
def test_r_builds_the_same_matrices_and_reaches_the_known_optimum(name, tmp_path):
    setup, objective = KNOWN[name]
    qp = qp_of(setup, USUAL_EPSILON)
    names = ["D", "d", "A", "b0", "objective"]
    *matrices, reached = r_values(quadprog_script(qp, CLASSES), names, tmp_path)
    for theirs, ours in zip(matrices, (qp.D.toarray(), qp.d, qp.A.toarray(), qp.b0), strict=True):
        np.testing.assert_allclose(theirs, ours.ravel(), rtol=1e-10)
    assert reached == pytest.approx([objective], rel=1e-5)


def test_r_agrees_on_what_a_large_epsilon_does(tmp_path):
    qp = qp_of(KNOWN["watermelon"][0].with_settings(class_weight="balanced"), 1.0)
    (theirs,) = r_values(quadprog_script(qp, CLASSES), ["c(b, w)"], tmp_path)
    answer = solve_qp(qp, Budget())
    assert theirs == pytest.approx([answer.b, *answer.w], abs=1e-6)


def test_quadprog_refuses_a_semidefinite_d(tmp_path):
    with pytest.raises(RuntimeError, match="not positive definite"):
        r_values(quadprog_script(qp_of(KNOWN["islr"][0], 0.0), CLASSES), [], tmp_path)


def test_the_answer_is_printed_and_class_names_stay_in_their_comments(tmp_path):
    setup, objective = KNOWN["islr"]
    script = quadprog_script(qp_of(setup, 1e-8), ('a\nstop("ran")', '好瓜"\r$x$'))
    (tmp_path / "qp.R").write_text(script, encoding="utf-8")
    words = run("Rscript", "qp.R", cwd=tmp_path).split()
    printed = [word if word.isalpha() else float(word) for word in words]
    assert printed == pytest.approx(["b", 1, "w", -2, 2, "objective", objective], abs=1e-6)
