"""What surrounds every page: navigation, style, the sidebar, the keeper and pending messages."""

from pathlib import Path

import streamlit as st

from svmviz.ui import keeper, session
from svmviz.ui.memory import busy
from svmviz.ui.sidebar import sidebar
from svmviz.ui.turns import in_turn
from svmviz.ui.widgets import as_text

HERE = Path(__file__).parent
PAGES = {
    "playground": "Playground",
    "pairs": "Feature pairs",
    "model": "Model",
    "tuning": "Tuning",
    "lessons": "Lessons",
    "solver": "Solver",
}


@busy()
@in_turn()
def run_page() -> None:
    logo = str(HERE / "logo.svg")
    st.set_page_config(
        page_title="svmviz", page_icon=logo, layout="wide", initial_sidebar_state=264
    )
    st.logo(logo)
    st.html(HERE / "shell.css")
    pages = {
        name: st.Page(f"pages/{name}.py", title=title, default=name == "playground")
        for name, title in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    shown = next(name for name, title in PAGES.items() if title == page.title)
    work = session.current()
    keeper.keep(page.title)
    wanted, work.wanted_page = work.wanted_page, None
    if wanted and wanted != shown:
        st.switch_page(pages[wanted])
    while work.messages:
        st.toast(as_text(work.messages.pop(0)), icon=":material/info:", duration="long")
    # A new run starts while the one that it replaces is still on its way to stopping.
    with work.running:
        sidebar(shown)
        page.run()
