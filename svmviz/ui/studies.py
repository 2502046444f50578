"""Running a long Study a little at a time, with the page redrawn in between."""

import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from svmviz.analysis.validation import Study
from svmviz.svm.budget import HEARTBEAT_SECONDS
from svmviz.ui.board.component import mount
from svmviz.ui.turns import CourteousBudget
from svmviz.ui.widgets import as_text

# A study that ends within the first instalment, as iris's do, is drawn only once.
FIRST_SECONDS = 0.7
LATER_SECONDS = 1.2
TASK_SECONDS = 20.0
_CONTINUING = "study-continuing"
Value = TypeVar("Value")


@contextmanager
def in_instalments(study: Study, slot: Any, doing: str) -> Iterator[None]:
    """The block draws what is known so far; the page then reruns until all of it is.

    `slot` is an `st.empty()` for the progress bar. The block must end the page.
    """
    continuing = st.session_state.pop(_CONTINUING, False)
    _advance(study, slot, doing, 0 if continuing else FIRST_SECONDS)
    unfinished = bool(study.pending())
    if not unfinished:
        slot.empty()
    yield
    if unfinished and continuing:
        _advance(study, slot, doing, LATER_SECONDS)
        _continue()
        st.rerun()
    elif unfinished:
        # The browser clears what is left of the last page only when a run ends by itself.
        mount("nudge", key="nudge", data=uuid.uuid4().hex, on_drawn_change=_continue)


def _continue() -> None:
    st.session_state[_CONTINUING] = True


def _advance(study: Study, slot: Any, doing: str, seconds: float) -> None:
    tasks = study.pending()
    if not tasks:
        return
    done = study.total - len(tasks)
    started = shown = time.perf_counter()

    # Showing progress is also what lets new input interrupt.
    def show(_: float = 0) -> None:
        nonlocal shown
        shown = time.perf_counter()
        slot.progress(done / study.total, f"{doing}… {done / study.total:.0%}")

    show()
    for task in tasks:
        if time.perf_counter() - started >= seconds:
            break
        task(CourteousBudget(TASK_SECONDS, show))
        done += 1
        if time.perf_counter() - shown > HEARTBEAT_SECONDS:
            show()
    show()


def or_stop(prepare: Callable[[], Value]) -> Value:
    """What `prepare` returns or, if it refuses the data, its reason as the end of the page."""
    try:
        return prepare()
    except ValueError as error:
        st.info(as_text(str(error)), icon=":material/info:")
        st.stop()


def show_notes(notes: Sequence[str]) -> None:
    if notes:
        st.caption(":material/info: " + as_text(" ".join(notes)))
