"""Small helpers that every page uses."""

import inspect
import re
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import streamlit as st

from svmviz.data.dataset import Dataset
from svmviz.plots.palette import DARK, LIGHT, Palette
from svmviz.record import cause
from svmviz.svm.budget import Budget
from svmviz.svm.errors import SolveError
from svmviz.ui import session
from svmviz.ui.turns import CourteousBudget
from svmviz.work.fit import Fit
from svmviz.work.settings import Settings

SOLVE_SECONDS = 30.0
Value = TypeVar("Value")


def as_text(text: str) -> str:
    """A user's text, made safe from Markdown, LaTeX, emoji codes and automatic links."""
    # A word joiner after these marks breaks up what Streamlit would replace even when escaped.
    parted = re.sub(r"([:@<>~=-]|www)(?=\S)", "\\1\u2060", " ".join(text.split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", parted)


def bound(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    apply: Callable[[Any], object],
    *,
    key: str,
    **options: Any,
) -> None:
    """A widget that shows `value` from the session, and calls `apply` with a new one."""

    # A value changed from elsewhere gets a new widget. Writing it into the old one would let the
    # browser's next message, still carrying the old value, pass for the user choosing that again.
    versions = st.session_state.setdefault("widget-versions", {})
    name = versions.get(key, key)
    if name in st.session_state and st.session_state[name] != value:
        name = versions[key] = f"{key}~{uuid.uuid4().hex[:8]}"

    def changed() -> None:
        # Streamlit can report a replaced widget's last value as a change.
        if versions.get(key, key) == name and st.session_state[name] != value:
            with reporting():
                apply(st.session_state[name])

    parameter = _starting_parameter(getattr(widget, "__func__", widget))
    if parameter == "index":
        choices = list(options["options"])
        options["index"] = choices.index(value) if value in choices else None
    else:
        options[parameter] = value
    widget(label, key=name, on_change=changed, **options)


@cache
def _starting_parameter(widget: Callable[..., Any]) -> str:
    parameters = inspect.signature(widget).parameters
    return next(name for name in ("index", "default", "value") if name in parameters)


@contextmanager
def reporting() -> Iterator[None]:
    """Turn a refused change into a message on the next run. The work stays as it was."""
    try:
        yield
    except ValueError as error:
        session.current().messages.append(cause(error))


@contextmanager
def solving(seconds: float = SOLVE_SECONDS, slot: Any = None) -> Iterator[Budget]:
    """A Budget that shows the time passing. Showing it is also what lets new input interrupt."""
    slot = slot or st.empty()

    def show(spent: float) -> None:
        text = f"Solving… {spent:.0f} s of at most {seconds:g}"
        slot.progress(min(spent / seconds, 1.0), text)

    try:
        yield CourteousBudget(seconds, show)
    finally:
        slot.empty()


def fitted(data: Dataset, settings: Settings, slot: str) -> Fit | None:
    """The fit, cached and warm-started by `slot`; or None, with the reason on the page."""
    try:
        with solving() as budget:
            return session.current().fitters["pages"][slot](data, settings, budget)
    except SolveError as error:
        st.warning(as_text(str(error)), icon=":material/info:")
        if settings.hard:
            soften = {"hard": False}
            st.button(
                "Use the soft margin",
                key=f"soften-{slot}",
                on_click=session.change_settings,
                kwargs=soften,
            )
        return None


def remembered(name: str, inputs: tuple[object, ...], compute: Callable[[], Value]) -> Value:
    """`compute()`, kept for this session until `inputs` change. Datasets compare by identity."""
    results = _results()
    kept = results.get(name)
    if kept is None or kept[0] != inputs:
        kept = results[name] = (inputs, compute())
    return kept[1]


def forget(name: str) -> None:
    _results().pop(name, None)


def _results() -> dict[str, tuple[tuple[object, ...], Any]]:
    # All under one key, since each select box and number input reads through every key there is.
    return st.session_state.setdefault("remembered", {})


def dialog_button(
    label: str, title: str, body: Callable[[], None], *, key: str, icon: str, **options: Any
) -> None:
    """A button and its dialog, which stays open through reruns until `close_dialog`."""

    def open_it() -> None:
        st.session_state["dialog"] = key

    st.button(label, key=key, icon=icon, on_click=open_it, width="stretch")
    if st.session_state.get("dialog") == key:
        st.dialog(title, on_dismiss=close_dialog, **options)(body)()


def close_dialog() -> None:
    st.session_state["dialog"] = None


def palette() -> Palette:
    return DARK if session.current().dark else LIGHT
