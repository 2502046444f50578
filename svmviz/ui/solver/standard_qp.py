"""The SVM as a standard QP: its matrices, the effect of ε, and the script for R."""

from dataclasses import replace
from functools import partial

import streamlit as st

from svmviz.export.quadprog import MAX_POINTS, quadprog_script
from svmviz.insides.epsilon import contrast, standard_qp, sweep, trial
from svmviz.insides.standard_qp import EPSILONS, USUAL_EPSILON, StandardQP
from svmviz.plots.matrices import MAX_DRAWN, is_thinned, is_written, matrices_figure
from svmviz.plots.solver_charts import epsilon_figure
from svmviz.svm.errors import SolveError
from svmviz.svm.problem import Solution
from svmviz.ui import session
from svmviz.ui.figures import show_figure
from svmviz.ui.solver.subject import current_pair
from svmviz.ui.widgets import as_text, bound, palette, remembered, solving
from svmviz.wording import count, number

KNOB = "epsilon"
MAX_PREVIEWED_VALUES = 5000


def standard_qp_section() -> None:
    if not (subject := current_pair()):
        return
    fit, pair = subject
    solution = pair.solution
    try:
        with solving() as budget:
            plain = remembered("qp", (solution,), partial(standard_qp, solution.problem, budget))
    except SolveError as error:
        st.warning(as_text(str(error)), icon=":material/info:")
        return
    wanted = session.setup().display.knobs.get(KNOB, USUAL_EPSILON)
    qp = replace(plain, epsilon=wanted if wanted in EPSILONS else USUAL_EPSILON)

    _statement(qp)
    height = min(60 + 34 * (len(qp.d) + 2), 350)
    inputs = (solution, qp.epsilon, palette())
    figure = remembered("qp-figure", inputs, partial(matrices_figure, qp, palette()))
    show_figure(figure, key="matrices", height=height)
    st.caption(_key_to_figure(qp))
    _epsilon(qp, solution)
    _script(qp, (fit.data.classes[pair.negative], fit.data.classes[pair.positive]))


def _statement(qp: StandardQP) -> None:
    unknowns, cost = ("(b, w, \\xi)", " + \\sum C_i\\xi_i") if qp.slacks else ("(b, w)", "")
    aside = " (taking ε as 0)" if qp.epsilon else ""
    st.markdown(
        "R's quadprog solves $\\min\\ -d^\\top v + \\tfrac12 v^\\top D v$ subject to "
        f"$A^\\top v \\ge b_0$. With $v = {unknowns}$ and these matrices{aside}, that is the SVM: "
        f"$\\min\\ \\tfrac12\\lVert w\\rVert^2{cost}$."
    )


def _key_to_figure(qp: StandardQP) -> str:
    variables, constraints = qp.A.shape
    features = f"φ(x) is the kernel's {count(qp.rank, 'feature')}."
    if qp.problem.kernel.name == "linear":
        features = "φ(x) is x itself."
    elif qp.features.inverse is not None:
        features = f"φ(x) has {count(qp.rank, 'feature')}, found by factoring K = ΦΦᵀ."
    sentences = [
        f"D is {variables:,} × {variables:,} and A is {variables:,} × {constraints:,}, "
        "with a column for each constraint.",
        features,
    ]
    if not is_written(qp):
        sentences.append("Orange is positive, blue negative, violet ε and blank 0; hover to read.")
    if is_thinned(qp):
        sentences.append(f"Long blocks are drawn from {MAX_DRAWN} evenly spaced rows and columns.")
    return " ".join(sentences)


def _epsilon(qp: StandardQP, solution: Solution) -> None:
    def choose(epsilon: float) -> None:
        session.change_display(knobs={**session.setup().display.knobs, KNOB: epsilon})

    st.subheader("D is only semidefinite")
    words, numbers, chart = st.columns([9, 10, 9], gap="medium")
    bound(
        words.select_slider, "ε", qp.epsilon, choose, key=KNOB, options=EPSILONS, format_func=number
    )
    unsquared, added = ("b and ξ are", "(b² + ‖ξ‖²)") if qp.slacks else ("b is", "b²")
    words.markdown(
        f"D is diagonal, so its eigenvalues are in plain view: {qp.rank:,} at 1, for w, and "
        f"{1 + qp.slacks:,} at 0, because {unsquared} never squared. quadprog must invert D, so "
        "it refuses. The usual fix, shown above, puts a small ε in place of each 0. That adds "
        f"½ε{added} to the objective, so it can move the answer. But where the free support "
        "vectors alone fix b and w, a small ε changes nothing."
    )
    try:
        with solving(slot=numbers.empty()) as budget:
            trials = remembered("qp-sweep", (solution,), partial(sweep, qp, solution, budget))
            tried = next(
                (each for each in trials if each.epsilon == qp.epsilon), None
            ) or remembered(
                "qp-trial", (solution, qp.epsilon), partial(trial, qp, solution, budget)
            )
    except SolveError as error:
        numbers.warning(as_text(str(error)), icon=":material/info:")
        return
    if not tried.answer.converged:
        numbers.warning("Clarabel stalled on these matrices. Scale the features, or lower C.")
        return
    rows = contrast(tried, solution)
    columns = ("These matrices", "Exact SVM")
    numbers.table(
        {title: {name: row[i] for name, row in rows.items()} for i, title in enumerate(columns)}
    )
    numbers.caption(
        f"At your points, the two f differ by at most {number(tried.shift, 2)}. The solver here is "
        "Clarabel, which also accepts ε = 0."
    )
    with chart:
        if trials:
            show_figure(epsilon_figure(trials, qp.epsilon, palette()), key="shift", height=270)
        else:
            st.caption("With this many points, only the chosen ε is solved.")


def _script(qp: StandardQP, classes: tuple[str, str]) -> None:
    st.subheader("The same in R")
    st.markdown(
        "The script builds these matrices and calls `solve.QP`. That is often described as "
        "interior-point, but it is Goldfarb and Idnani's dual active-set method: it starts at the "
        "minimum with no constraints, and brings in broken ones, one at a time."
    )
    if qp.points > MAX_POINTS:
        st.info(
            f"The script is offered for up to {MAX_POINTS:,} points: quadprog is slow past that."
        )
        return
    if not qp.epsilon:
        st.info("With ε = 0 the script stops, and reports that D is not positive definite.")
    script = partial(quadprog_script, qp, classes)
    st.download_button(
        "Download the R script", script, "svm_quadprog.R", "text/plain",
        on_click="ignore", icon=":material/download:",
    )  # fmt: skip
    if qp.features.values.size <= MAX_PREVIEWED_VALUES:
        preview = st.expander("Read the script", key="qp-script", on_change="rerun")
        if preview.open:
            preview.code(script(), "r", height=420)
