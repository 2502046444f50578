"""Five solvers on the current data, and how their time grows."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from svmviz.insides.growth import CAP_SECONDS, cut_short, growth
from svmviz.insides.race import METHODS, Report, race, results_row
from svmviz.plots.solver_charts import growth_figure
from svmviz.svm.certificate import MAX_GAP
from svmviz.svm.problem import Problem
from svmviz.ui.figures import show_figure
from svmviz.ui.solver.subject import current_pair
from svmviz.ui.widgets import as_text, palette, remembered
from svmviz.wording import number

Result = TypeVar("Result")


def side_by_side_section() -> None:
    if not (subject := current_pair()):
        return
    solution = subject[1].solution
    runs = _measured(race, solution.problem)
    rows = [
        results_row(method, run, convex=not solution.local)
        for method, run in zip(METHODS, runs, strict=True)
    ]
    st.table([{name: as_text(cell) for name, cell in row.items()} for row in rows], hide_index=True)
    judging = (
        "This problem is not convex, so the objective is the dual's and no gap proves an optimum."
        if solution.local
        else "One certificate judges every answer: the objective is the primal's, the gap is its "
        f"relative distance from the dual's, and {number(MAX_GAP)} or less counts as optimal."
    )
    st.caption(
        f"{judging} Iterations are Clarabel's interior-point steps in the first three rows (for "
        "cvxpy, on the working set alone, and 0 if they did not improve on the rough start), and "
        "steps on a pair of α in the last two."
    )

    st.subheader("How time grows")
    times = _measured(growth, solution.problem)
    chart, words = st.columns([7, 3], gap="medium")
    with chart:
        show_figure(growth_figure(times, palette()), key="growth", height=310)
    words.markdown(
        "Each method starts cold on a sample of your points. Where there are too few, new ones are "
        "placed between neighbours of one class. On these log scales, a tenfold rise for ten "
        "times the points is linear growth, and a hundredfold is quadratic."
    )
    caps = f"A method is dropped after about {CAP_SECONDS:g} s; a hollow marker shows where."
    words.caption(as_text(" ".join([caps, *cut_short(times)])))


def _measured(measure: Callable[[Problem, Report], Result], problem: Problem) -> Result:
    slot = st.empty()
    result = remembered(measure.__name__, (problem,), lambda: measure(problem, slot.progress))
    slot.empty()
    return result
