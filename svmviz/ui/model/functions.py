"""The tab that writes out each pair's decision function."""

from html import escape

import streamlit as st

from svmviz.analysis.expansion import hyperplane, support_table, survives_rounding, terms
from svmviz.export.statement import kernel_latex
from svmviz.svm.multiclass import Pair
from svmviz.ui.model.tables import rows_that_fit, show_grid
from svmviz.ui.widgets import as_text, palette
from svmviz.wording import count, number, signed
from svmviz.work.fit import Fit

MAX_PAIRS_AT_ONCE = 3
MAX_TERMS = 300
DIGITS = 5
SCALINGS = {"standard": "standardised", "unit": "scaled to [0, 1]"}


def functions_tab(fit: Fit) -> None:
    scaled = SCALINGS.get(fit.settings.scaling)
    kernel = kernel_latex(fit.model.kernel, "x_i", "x")
    st.markdown(
        r"$f(x) = \sum_i \alpha_i y_i \, K(x_i, x) + b$ &nbsp; over the pair's support vectors "
        f"($i$ is the row), with &nbsp; ${kernel}$"
        + (f" &nbsp; on features {scaled}." if scaled else ".")
    )
    pairs = fit.model.pairs
    if len(pairs) > MAX_PAIRS_AT_ONCE:
        names = [fit.pair_name(pair) for pair in pairs]
        chosen = st.selectbox("Pair", range(len(pairs)), format_func=names.__getitem__, width=360)
        pairs = (pairs[chosen],)
    for pair in pairs:
        with st.container(border=True):
            _card(fit, pair, visible_rows=6 if len(pairs) > 1 else 12)


def _card(fit: Fit, pair: Pair, visible_rows: int) -> None:
    formula, vectors = st.columns([5, 6])
    total = len(pair.solution.support)
    positive, negative = (_coloured(fit.data.classes[c], c) for c in (pair.positive, pair.negative))
    formula.html(
        f"<p style='margin-bottom:.4rem'><b>{negative} vs {positive}</b> &nbsp;·&nbsp; "
        f"{count(total, 'support vector')} &nbsp;·&nbsp; <i>f</i> ≥ 0 votes for {positive}</p>"
        "<div style='max-height:22rem;overflow-y:auto;line-height:1.6'>"
        f"{_kernel_sum(fit, pair)}</div>"
    )
    if not survives_rounding(pair, DIGITS):
        formula.caption(
            "These terms nearly cancel, so the digits shown do not add up to f. "
            "Scaled features or a smaller C help."
        )
    if fit.model.kernel.name == "linear":
        formula.html(
            "<div style='max-height:9rem;overflow-y:auto'>Multiplied out, in the data's own "
            f"units:<br>{_linear_sum(fit, pair)}</div>"
        )
    if not pair.solution.b_is_unique:
        low, high = (number(end, 6) for end in pair.solution.b_interval)
        formula.caption(as_text(f"Any b from {low} to {high} is optimal; this is the midpoint."))
    with vectors:
        table = support_table(fit, pair, rows_that_fit(5 + fit.model.X.shape[1]))
        show_grid(table, visible_rows)
        if len(table) < total:
            st.caption(f"The first {len(table):,}. The points CSV export has every α.")


def _kernel_sum(fit: Fit, pair: Pair) -> str:
    parts = [
        _unbroken(
            f"{signed(number(term.coefficient, DIGITS))} "
            f"<i>K</i>(<i>x</i><sub>{term.row}</sub>, <i>x</i>)",
            palette().colour(term.label),
        )
        for term in terms(fit, pair, MAX_TERMS)
    ]
    if (left_out := len(pair.solution.support) - len(parts)) > 0:
        parts.append(f"+ … ({count(left_out, 'more term')})")
    return _equation(parts, pair.solution.b)


def _linear_sum(fit: Fit, pair: Pair) -> str:
    w, b = hyperplane(fit, pair)
    weighted = zip(w, fit.data.feature_names, strict=True)
    parts = [_unbroken(f"{signed(number(v, DIGITS))} × {escape(name)}") for v, name in weighted]
    return _equation(parts, b)


def _equation(parts: list[str], b: float) -> str:
    first, *others = parts
    total = " ".join([first.replace(">+ ", ">", 1), *others])
    return f"<i>f</i>(<i>x</i>) = {total} <b>{_unbroken(signed(number(b, DIGITS)))}</b>"


def _unbroken(html: str, colour: str = "inherit") -> str:
    return f"<span style='white-space:nowrap;color:{colour}'>{html}</span>"


def _coloured(name: str, label: int) -> str:
    return f"<bdi style='color:{palette().colour(label)}'>{escape(name)}</bdi>"
