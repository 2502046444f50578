"""The dialog that loads a user's own table. Nothing changes until they confirm it."""

import streamlit as st

from svmviz.data.dataset import MAX_BYTES, MAX_CLASSES, MAX_FEATURES, MAX_ROWS
from svmviz.data.files import Table, propose, read_table, sheet_names, to_dataset
from svmviz.ui import session
from svmviz.ui.scenes import open_workspace
from svmviz.ui.widgets import as_text, close_dialog, dialog_button, forget, remembered
from svmviz.wording import count


def upload_button() -> None:
    dialog_button(
        "Load your data",
        "Load your data",
        _dialog,
        key="upload",
        icon=":material/upload:",
        width="large",
    )
    if st.session_state.get("dialog") != "upload":
        forget("table")


def _dialog() -> None:
    left, right = st.columns(2)
    file = left.file_uploader("Upload a file", key="data-file", max_upload_size=MAX_BYTES >> 20)
    left.caption(
        f"CSV, TSV, text, Excel, LIBSVM, MATLAB or gzip: up to {MAX_ROWS:,} rows, "
        f"{MAX_FEATURES} features and {MAX_CLASSES} classes."
    )
    pasted = right.text_area(
        "Or paste a table",
        key="data-text",
        disabled=file is not None,
        placeholder="x, y, class\n1.5, 2, cat\n3, 0.5, dog",
    )
    if not file and not pasted.strip():
        right.button("Read the pasted table")
        return
    name, content = (file.name, file.getvalue()) if file else ("pasted", pasted.encode())
    identity = file.file_id if file else str(hash(pasted))
    try:
        if name.lower().endswith(".json"):
            open_workspace(content)
        _choose(_table(content, name, identity), "Pasted table" if not file else name, identity)
    except ValueError as error:
        st.error(as_text(str(error)), icon=":material/error:")


def _table(content: bytes, name: str, identity: str) -> Table:
    sheets = remembered("sheets", (identity,), lambda: sheet_names(content, name))
    sheet = None
    if len(sheets) > 1:
        sheet = st.selectbox(
            "Sheet", sheets, None, key=f"sheet-{identity}", placeholder="The first with a table"
        )
    return remembered("table", (identity, sheet), lambda: read_table(content, name, sheet=sheet))


def _choose(table: Table, title: str, identity: str) -> None:
    st.dataframe(table.preview(5), row_height=26)
    sheet = f"Sheet {table.sheet}. " if table.sheet else ""
    st.caption(as_text(f"{sheet}{count(len(table), 'row')}. {' '.join(table.notes)}"))

    key = f"{identity}-{table.sheet}"
    proposed = propose(table).label
    left, right = st.columns([1, 3])
    index = table.columns.index(proposed) if proposed else None
    label = left.selectbox("Label", table.columns, index, key=f"label-{key}")
    proposal = propose(table, label)
    candidates = [name for name in proposal.numeric if name != label]
    features = right.multiselect(
        "Features", candidates, proposal.features, key=f"features-{key}-{label}"
    )
    loaded = to_dataset(table, features, label)
    data, axes = loaded.dataset, (0, 1)
    if loaded.dropped:
        st.warning(as_text(loaded.dropped_message), icon=":material/info:")

    across, up, confirm = st.columns(3, vertical_alignment="bottom")
    if len(features) > 2:
        first = across.selectbox("Across the board", features)
        second = up.selectbox("Up the board", [name for name in features if name != first])
        axes = (features.index(first), features.index(second))
    summary = f"Load {count(len(data), 'row')} in {len(data.classes)} classes"
    if confirm.button(summary, type="primary", key="confirm-load", width="stretch"):
        session.change(session.setup().with_data(data, title, axes))
        session.current().messages.append(f"Loaded {title}. Undo brings back what you had.")
        close_dialog()
        st.rerun()
