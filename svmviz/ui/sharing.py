"""The dialog for taking work out: a link, scenes and exports."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from svmviz.export.cvxpy_script import cvxpy_script
from svmviz.export.document import MAX_LINK_CHARACTERS, SavedScene, link_token
from svmviz.export.download import Download
from svmviz.export.libsvm import libsvm_export
from svmviz.export.page import figure_html
from svmviz.export.points import points_csv
from svmviz.lessons.catalogue import LESSONS
from svmviz.svm.budget import Budget
from svmviz.ui import session
from svmviz.ui.board.show import stage_of
from svmviz.ui.keeper import LINK_PARAMETER
from svmviz.ui.scenes import scene_picker, scenes_tab, workspace_button
from svmviz.ui.widgets import as_text, dialog_button, fitted, remembered
from svmviz.views.boards import BOARDS
from svmviz.views.frame import Stage
from svmviz.work.fit import Fit
from svmviz.work.setup import Setup


def share_button(board: str) -> None:
    title = "Save and share"
    dialog_button(title, title, partial(_dialog, board), key="share", icon=":material/share:")
    scene_picker()


def _dialog(board: str) -> None:
    setup = session.current().history(board).setup
    name = LESSONS[board].title if board in LESSONS else setup.title
    current = SavedScene(name[:200], setup, board)
    link, scenes, export = st.tabs(["Link", "Scenes", "Export"], key="sharing", on_change="rerun")
    if link.open:
        with link:
            _link(current)
    if scenes.open:
        with scenes:
            scenes_tab(current)
    if export.open:
        with export:
            _exports(board, setup)


def _link(scene: SavedScene) -> None:
    token = link_token(scene)
    if token is None:
        st.info(
            f"These points do not fit in a link of {MAX_LINK_CHARACTERS:,} characters. "
            "A workspace file holds them exactly."
        )
        workspace_button((scene,), key="instead-of-link")
        return
    st.code(f"{st.context.url or ''}?{LINK_PARAMETER}={token}", None, wrap_lines=True, height=140)
    st.caption(
        "The link holds the points, settings, view and layers; nothing is stored on the server. "
        "What follows the “?” works after the address of any svmviz."
    )


def _exports(board: str, setup: Setup) -> None:
    data = setup.board_data
    if BOARDS[board].page == "lessons":
        _button("Points (CSV)", "points.csv", partial(points_csv, setup.data, None))
        _button("Interactive figure (HTML)", "svmviz.html", partial(_html, board, stage_of(board)))
        return
    if not setup.model_data.same_as(data):
        choices = ("The board's two", f"The Model page's {len(setup.model_data.feature_names)}")
        if st.radio("Features of the exported model", choices, horizontal=True) == choices[1]:
            data = setup.model_data
    fit = fitted(data, setup.settings, "export")
    _button("Points with α, ξ and role (CSV)", "points.csv", partial(points_csv, setup.data, fit))
    _button("Interactive figure (HTML)", "svmviz.html", partial(_html, board, stage_of(board)))
    if fit:
        _model_button("LIBSVM model (zip)", fit, libsvm_export)
        _model_button("cvxpy script (Python)", fit, _script)
    st.caption("PNG and SVG for slides are in the board's toolbar.")


def _html(board: str, stage: Stage) -> str:
    # The download may be asked for long after the stage's own budget began.
    return figure_html(BOARDS[board].draw(replace(stage, budget=Budget())).scene, stage.data)


def _script(fit: Fit) -> Download:
    return Download("svm_cvxpy.py", cvxpy_script(fit).encode())


def _model_button(label: str, fit: Fit, export: Callable[[Fit], Download]) -> None:
    # A large export takes seconds to write, so it waits to be asked for.
    if fit.data.X.size > 50_000 and not st.toggle(f"Prepare the {label}"):
        return
    try:
        download = remembered(label, (fit,), partial(export, fit))
    except ValueError as error:
        st.caption(as_text(str(error)))
    else:
        _button(label, download.name, lambda: download.content)


def _button(label: str, name: str, content: Callable[[], bytes | str]) -> None:
    icon = ":material/download:"
    st.download_button(label, content, name, on_click="ignore", icon=icon, width="stretch")
