"""The tab with code that trains the model again."""

import streamlit as st

from svmviz.export.code import LANGUAGES
from svmviz.export.code.language import DATA_FILE, needs_data_file
from svmviz.export.code.python import PYTHON
from svmviz.export.code.recipe import why_libsvm_differs
from svmviz.work.fit import Fit


def code_tab(fit: Fit) -> None:
    by_title = {language.title: language for language in LANGUAGES}
    with st.container(horizontal=True, vertical_alignment="center"):
        title = st.segmented_control(
            "Language",
            by_title,
            default=PYTHON.title,
            required=True,
            key="model-language",
            label_visibility="collapsed",
            persist_state="session",
        )
        language = by_title[title]
        name = language.download_name(fit)
        st.download_button(
            name,
            lambda: language.download(fit).content,
            file_name=name,
            icon=":material/download:",
            on_click="ignore",
        )
        st.caption(
            f"The download holds this script and the `{DATA_FILE}` that it reads."
            if needs_data_file(fit)
            else "The data is in the script, so it runs as it is."
        )
    if doubt := why_libsvm_differs(fit):
        remedy = " So this script uses svmviz's own estimator." if language is PYTHON else ""
        st.info(doubt + remedy, icon=":material/info:")
    st.code(language.script(fit), language=language.title.lower())
