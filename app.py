"""svmviz: start it with `streamlit run app.py`."""

import streamlit as st

from svmviz.ui import server


def main() -> None:
    # Imported late, so that the server is listening while the solver's libraries load.
    server.load_solver()
    from svmviz.ui.shell import run_page

    run_page()


app = st.App(main, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan)
