"""Tables on the Model page: their size on screen, and how numbers are printed."""

from typing import Any

import pandas as pd
import streamlit as st

from svmviz.ui.widgets import as_text

MAX_CELLS = 60_000
ROW_HEIGHT = 28


def rows_that_fit(columns: int) -> int:
    """How many rows to send to the browser."""
    return MAX_CELLS // columns


def show_grid(table: pd.DataFrame, visible_rows: int, **options: Any) -> Any:
    # By position, since a feature may have a name that Streamlit reserves.
    formats: dict[Any, Any] = {i: _format(cells) for i, (_, cells) in enumerate(table.items(), 1)}
    return st.dataframe(
        table,
        hide_index=True,
        row_height=ROW_HEIGHT,
        height=ROW_HEIGHT * min(len(table), visible_rows) + 36,
        column_config=formats,
        **options,
    )


def _format(cells: pd.Series) -> Any:
    # Left to itself, the grid would take its widths from the first few rows and clip others.
    def width(letters: int) -> int:
        return int(min(20 + 6.2 * max(letters, len(cells.name)), 200))

    if cells.dtype.kind == "f":
        return st.column_config.NumberColumn(format="%.6g", width=width(11))
    if cells.dtype.kind == "i":
        return st.column_config.NumberColumn(width=width(5))
    return st.column_config.TextColumn(width=width(cells.str.len().max()))


def show_text_table(table: dict[str, list[str]], visible_rows: int) -> None:
    texts = {name: [as_text(cell) for cell in cells] for name, cells in table.items()}
    scrolls = len(next(iter(table.values()))) > visible_rows
    height: Any = 34 * (visible_rows + 1) if scrolls else "content"
    st.table(texts, border="horizontal", hide_index=True, height=height)
