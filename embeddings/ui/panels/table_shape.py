"""The controls that overrule what was guessed about an uploaded table."""

import streamlit as st

from embeddings.files.archives import Stored
from embeddings.files.tables import SEPARATORS, Shape
from embeddings.ui import address

_SEPARATORS = {"Guess": None} | {name.capitalize(): mark for mark, name in SEPARATORS.items()}
_FIRST_ROWS = {"Guess": None, "Names the columns": True, "Is data": False}


def shape_of(file: Stored) -> Shape:
    """The choices belong to one file, so the next starts again from a guess."""
    with st.popover("How it is read", icon=":material/table:"):
        separator = address.private(
            st.selectbox, "Cells are divided by", list(_SEPARATORS), key=f"separator {file.path}"
        )
        first_row = address.private(
            st.selectbox, "The first row", list(_FIRST_ROWS), key=f"first row {file.path}"
        )
    return Shape(_SEPARATORS[separator], _FIRST_ROWS[first_row])
