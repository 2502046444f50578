from svmviz.data.builtin import Source
from svmviz.work.setup import Setup


def formulas(app):
    return "\n".join(each.value for each in app.latex)


def test_the_kernel_is_stated_for_the_scaled_points(open_page):
    setup = Setup.opening(Source(name="wine"), kernel="rbf", scaling="standard")
    # Two features of variance 1 give γ = 1/2.
    assert r"\exp(-0.5 \," in formulas(open_page("playground", setup))


def test_a_problem_that_is_not_convex_is_stated_as_its_dual(open_page):
    setup = Setup.opening(Source(name="moons"), kernel="sigmoid", coef0=-1, formulation="primal")
    app = open_page("playground", setup)
    assert r"\max_{\alpha}" in formulas(app)
    assert r"x \cdot z - 1)" in formulas(app)
    app.session_state["details"] = "cvxpy code"
    assert "cp.Maximize" in app.run().code[0].value
