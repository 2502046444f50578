"""The tabs under the playground's board: the problem, its code and the points."""

from typing import Any

import streamlit as st

from svmviz.export.statement import function_latex, kernel_latex, problem_code, problem_latex
from svmviz.svm.errors import SolveError
from svmviz.svm.kernels import Kernel
from svmviz.svm.problem import Formulation, Solution
from svmviz.ui import session
from svmviz.ui.board.show import stage_of
from svmviz.ui.widgets import as_text, reporting
from svmviz.views.frame import Stage
from svmviz.views.parts import scaled_training_rows
from svmviz.wording import count, latex_number, number
from svmviz.work.fit import Fit
from svmviz.work.setup import PLAYGROUND, Setup
from svmviz.work.table import editable_table, is_complete, points_table, results_table, typed


def details() -> None:
    setup, stage = session.setup(), stage_of(PLAYGROUND)
    try:
        fit = stage.fit()
    except SolveError:
        fit = None
    names = ["Problem and f(x)", "cvxpy code", "Points", "Type coordinates"]
    problem, code, points, editor = st.tabs(names, key="details", on_change="rerun")
    if problem.open:
        with problem:
            _problem(stage, fit)
    if code.open:
        with code:
            _code(stage, fit)
    if points.open:
        with points:
            _points(setup, fit)
    if editor.open:
        with editor:
            _editor(setup)


def _is_local(fit: Fit | None) -> bool:
    return fit is not None and fit.model.local


def _stated(stage: Stage, fit: Fit | None) -> tuple[Formulation, Kernel]:
    """A problem that is not convex has only a dual."""
    formulation = "dual" if _is_local(fit) else stage.settings.formulation
    return formulation, stage.settings.kernel_for(scaled_training_rows(stage))


def _problem(stage: Stage, fit: Fit | None) -> None:
    settings, (formulation, kernel) = stage.settings, _stated(stage, fit)
    weighted = settings.class_weight != "equal"
    left, right = st.columns(2, gap="medium")
    left.markdown(f"**The {'hard' if settings.hard else 'soft'}-margin {formulation}**")
    left.latex(problem_latex(formulation, settings.hard, kernel, weighted))
    if not settings.hard:
        cost = latex_number(settings.C)
        left.latex(rf"C_i = {cost} \times \text{{class weight}}" if weighted else f"C = {cost}")
    if kernel.name != "linear":
        left.latex(kernel_latex(kernel))
    if fit is None:
        right.caption("f(x) appears here once the problem has a solution.")
        return
    focused = fit.focused(stage.display.focus)
    pairs = (focused,) if focused else fit.model.pairs
    for pair in pairs[:3]:
        negative, positive = (as_text(fit.data.classes[i]) for i in (pair.negative, pair.positive))
        right.markdown(
            f"**The solution:** f(x) ≥ 0 means {positive}, and f(x) < 0 means {negative}"
        )
        right.latex(function_latex(pair.solution))
        right.caption(_certificate(pair.solution))
    if len(pairs) > 3:
        right.caption(f"These are 3 of the {len(pairs)} pairs. Focus on any other to see it here.")
    if settings.scaling != "none":
        offset, scale = (map(latex_number, part) for part in (fit.scaler.offset, fit.scaler.scale))
        steps = (
            rf"x_{i} = \frac{{\text{{{axis}}} - ({shift})}}{{{divisor}}}"
            for i, axis, shift, divisor in zip((1, 2), ("across", "up"), offset, scale, strict=True)
        )
        left.latex(r", \quad ".join(steps))


def _certificate(solution: Solution) -> str:
    proof = solution.certificate
    return (
        f"Checked on all {len(solution.alpha):,} points: primal {number(proof.primal, 10)}, "
        f"dual {number(proof.dual, 10)}. KKT residuals: complementarity "
        f"{number(proof.complementarity, 1)}, Σαy {number(proof.balance, 1)}, stationarity "
        f"{number(proof.stationarity, 1)}."
    )


def _code(stage: Stage, fit: Fit | None) -> None:
    if _is_local(fit):
        st.caption(
            "This kernel has no features φ here, so the problem is not convex and cvxpy cannot "
            "state it whole. SMO finds a KKT point; cvxpy solves the dual below for the kernel "
            "matrix's positive part around it."
        )
    formulation, kernel = _stated(stage, fit)
    st.code(problem_code(formulation, stage.settings.hard, kernel), "python")
    st.caption(
        "On a large set cvxpy gets this problem for the points nearest the margin, with the rest "
        "held fixed, and the answer is then made exact on all points. For a stand-alone script "
        "with your points in it, use Save and share."
    )


def _columns(setup: Setup) -> dict[str, Any]:
    across, up = setup.board_data.feature_names
    column = st.column_config
    return {
        "_index": column.NumberColumn("row"),
        "across": column.NumberColumn(across, format="%.15g"),
        "up": column.NumberColumn(up, format="%.15g"),
        "class": column.SelectboxColumn("class", options=setup.data.classes),
        **{name: column.NumberColumn(format="%.6g") for name in ("α", "ξ", "y·f")},
    }


def _points(setup: Setup, fit: Fit | None) -> None:
    work, table = session.current(), points_table(setup)
    if fit:
        table = table.join(results_table(fit, fit.focused(setup.display.focus)))

    def select() -> None:
        work.selected = tuple(st.session_state["points"]["selection"]["rows"])

    rows = [row for row in work.selected if row < len(table)]
    if st.session_state.get("points", {}).get("selection", {}).get("rows") != rows:
        st.session_state["points"] = {"selection": {"rows": rows}}
    st.caption("Tick rows to mark them on the board; a click on a point there ticks its row.")
    st.dataframe(
        table,
        key="points",
        on_select=select,
        hide_index=False,
        column_config=_columns(setup),
        placeholder="",
    )


def _editor(setup: Setup) -> None:
    # The editor reports its changes since it was opened, so it keeps the table that it opened
    # with until the points change by some other means.
    opened, latest, opening = st.session_state.get("editor", (setup, None, 0))
    if latest is not setup.data or opened.display.axes != setup.display.axes or _closed(opening):
        opened, latest, opening = st.session_state["editor"] = (setup, setup.data, opening + 1)
    key = f"editor-{opening}"

    def apply() -> None:
        now = session.setup()
        if st.session_state["editor"][1:] != (now.data, opening):
            return
        with reporting():
            changed = now.with_points(typed(opened, st.session_state[key]).data)
            view = now.display.view
            strayed = view.contains(now.board_data.X) and not view.contains(changed.board_data.X)
            session.change(changed.framed() if strayed else changed)
            st.session_state["editor"] = (opened, changed.data, opening)

    st.caption("Edit a cell, add a row at the bottom, or paste rows from a spreadsheet.")
    st.data_editor(
        editable_table(opened),
        key=key,
        on_change=apply,
        num_rows="dynamic",
        column_config=_columns(setup)
        | {
            axis: st.column_config.TextColumn(name, alignment="right")
            for axis, name in zip(("across", "up"), setup.board_data.feature_names, strict=True)
        },
    )
    added = st.session_state[key]["added_rows"]
    if waiting := sum(any(cells.values()) and not is_complete(cells) for cells in added):
        classes = as_text(", ".join(setup.data.classes))
        st.warning(
            f"Not on the board yet: {count(waiting, 'new row')}. Each needs two numbers and one "
            f"of these classes, spelt just so: {classes}."
        )


def _closed(opening: int) -> bool:
    return f"editor-{opening}" not in st.session_state
