"""The controls that overrule what was guessed about an uploaded table."""

import hashlib
from typing import Any

import streamlit as st

from embeddings.files.archives import Stored
from embeddings.files.tables import SEPARATORS, Shape
from embeddings.ui import address

_SEPARATORS = {"Guess": None} | {name.capitalize(): mark for mark, name in SEPARATORS.items()}
_FIRST_ROWS = {"Guess": None, "Names the columns": True, "Is data": False}


def choice_for(
    file: Stored | None, label: str, name: str, choices: list[str], usual: int = 0, **options: Any
) -> str:
    """A menu about one file, or a sample. The next file starts again from a guess.

    The address holds only the choice's number, and so none of the file's words.
    """
    if file:
        name += "_" + hashlib.sha256(bytes(file.path)).hexdigest()[:6]
    numbered = {str(number): title for number, title in enumerate(choices)}
    return numbered[address.menu(label, name, numbered, str(usual), **options)]


def shape_of(file: Stored) -> Shape:
    with st.popover("How it is read", icon=":material/table:"):
        separator = choice_for(file, "Cells are divided by", "separator", list(_SEPARATORS))
        first_row = choice_for(file, "The first row", "header", list(_FIRST_ROWS))
    return Shape(_SEPARATORS[separator], _FIRST_ROWS[first_row])
