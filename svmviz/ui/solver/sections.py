"""The switch between sections, kept in the address and in step with the session's board."""

import streamlit as st

from svmviz.insides.boards import SOLVER_BOARDS
from svmviz.ui import keeper, session
from svmviz.ui.widgets import bound
from svmviz.work.setup import PLAYGROUND

SECTIONS = {
    "qp": "Standard QP",
    "smo": "SMO",
    "interior-point": "Interior point",
    "side-by-side": "Side by side",
    "spam": "Spam",
}
SWITCH_HEIGHT = 52
PARAMETER = "section"
_SHOWN = "solver-section-shown"


def current_section() -> str:
    """A board opened from elsewhere beats the address."""
    work, shown = session.current(), st.session_state.get(_SHOWN)
    section = st.query_params.get(PARAMETER, "")
    if work.board in SOLVER_BOARDS and work.board != shown:
        section = work.board
    # A board's message can be sent before the browser has heard of the last new address.
    elif section not in SECTIONS or (shown and keeper.delivery() is not None):
        section = shown or next(iter(SECTIONS))
    _show(section)
    return section


def _show(section: str) -> None:
    st.session_state[_SHOWN] = section
    session.current().board = section if section in SOLVER_BOARDS else PLAYGROUND
    if st.query_params.get(PARAMETER) != section:
        st.query_params[PARAMETER] = section


def section_switch() -> str:
    """Show the switch and return the section."""
    section = current_section()
    bound(
        st.segmented_control,
        "Section",
        section,
        _show,
        key="solver-section",
        options=list(SECTIONS),
        format_func=SECTIONS.get,
        required=True,
        label_visibility="collapsed",
    )
    return section
