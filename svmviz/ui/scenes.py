"""Saving named scenes, and the workspace file that holds them."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from svmviz.export.document import MAX_FILE_BYTES, MAX_SCENES, SavedScene, from_json, to_json
from svmviz.ui import session
from svmviz.ui.widgets import as_text, bound, close_dialog
from svmviz.wording import count


def scene_picker() -> None:
    work = session.current()
    if work.scenes:
        names = [f"{number}  {scene.name}" for number, scene in enumerate(work.scenes, 1)]
        bound(
            st.selectbox,
            "Scene",
            None if work.scene_index is None else names[work.scene_index],
            lambda name: work.open_scene(names.index(name)),
            key="scene",
            options=names,
        )


def scenes_tab(current: SavedScene) -> None:
    work = session.current()
    with st.form("new-scene", clear_on_submit=True, border=False):
        left, right = st.columns([2, 1], vertical_alignment="bottom")
        name = left.text_input("Name", placeholder=current.name, max_chars=200)
        full = len(work.scenes) >= MAX_SCENES
        if right.form_submit_button("Save as a scene", type="primary", disabled=full):
            _rearrange([*work.scenes, replace(current, name=name.strip() or current.name)])
    st.caption(
        f"A workspace holds up to {MAX_SCENES} scenes. In presenter mode the arrow keys or a "
        "clicker step through them. Download the file to keep them after this tab closes."
    )
    for index in range(len(work.scenes)):
        _scene_row(index, current)
    if (deleted := work.deleted_scene) and st.button(f"Bring back {as_text(deleted.name)}"):
        work.deleted_scene = None
        _rearrange([*work.scenes, deleted])

    workspace_button(work.scenes or (current,), key="workspace")
    if file := st.file_uploader("Open a workspace file", key="workspace-file"):
        try:
            open_workspace(file.getvalue())
        except ValueError as error:
            st.error(as_text(str(error)), icon=":material/error:")


def _scene_row(index: int, current: SavedScene) -> None:
    work = session.current()
    scenes, scene = list(work.scenes), work.scenes[index]
    row = st.container(horizontal=True, gap="xxsmall", vertical_alignment="center", wrap=False)

    def pressed(icon: str, action: str, disabled: bool = False) -> bool:
        key = f"{icon}-{index}"
        return row.button("", key, action, icon=f":material/{icon}:", disabled=disabled)

    if row.button(as_text(f"{index + 1}. {scene.name}"), f"open-{index}", width="stretch"):
        work.open_scene(index)
        close_dialog()
        st.rerun()
    if pressed("arrow_upward", "Move up", disabled=index == 0):
        scenes.insert(index - 1, scenes.pop(index))
        _rearrange(scenes)
    if pressed("save", "Replace it with the board as it is now"):
        work.deleted_scene, scenes[index] = scene, replace(current, name=scene.name)
        _rearrange(scenes)
    if pressed("delete", "Delete"):
        work.deleted_scene = scenes.pop(index)
        _rearrange(scenes)


def _rearrange(scenes: Sequence[SavedScene]) -> None:
    work = session.current()
    shown = None if work.scene_index is None else work.scenes[work.scene_index]
    work.scenes = tuple(scenes[:MAX_SCENES])
    work.scene_index = work.scenes.index(shown) if shown in work.scenes else None
    st.rerun()


def workspace_button(scenes: Sequence[SavedScene], key: str) -> None:
    values = sum(scene.setup.data.X.size for scene in scenes if not scene.setup.source)
    # A number takes at most 25 characters, so only a huge workspace needs measuring.
    if 25 * values > MAX_FILE_BYTES and len(to_json(scenes)) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES >> 20
        st.error(f"These scenes need more than a workspace file's {limit} MB. Save fewer.")
        return
    st.download_button(
        f"Download the workspace file ({count(len(scenes), 'scene')})",
        lambda: to_json(scenes),
        "workspace.svmviz.json",
        "application/json",
        key=key,
        on_click="ignore",
        icon=":material/download:",
    )


def open_workspace(content: bytes) -> None:
    """Show a file's first scene. Scenes already saved here are kept, after the file's."""
    work, opened = session.current(), from_json(content)
    in_file = {to_json([scene]) for scene in opened} if work.scenes else set()
    scenes = (*opened, *(scene for scene in work.scenes if to_json([scene]) not in in_file))
    if len(scenes) > MAX_SCENES:
        raise ValueError(f"With those saved here, that is more than {MAX_SCENES} scenes.")
    work.scenes = scenes
    work.open_scene(0)
    work.messages.append(f"Opened {count(len(opened), 'scene')}.")
    close_dialog()
    st.rerun()
