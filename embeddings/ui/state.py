"""What a browser tab remembers between runs of a page. Every key of session_state is named here.

It lasts only as long as the connection, so nothing that a visitor would miss belongs here: a view
goes in the address, and their own work on disk.
"""

from enum import StrEnum
from typing import Any

import streamlit as st


class Key(StrEnum):
    MENU = "menu"  # the pages, by their groups
    PAGES = "pages"  # and by their addresses
    PAGE = "page"
    VIEW = "view"
    VIEW_CHANGED = "view changed"
    MODEL = "model"  # the last one used, for an address that names none
    VISITOR = "visitor"
    NOTICES = "notices"  # how many this run has shown
    SHOWN = "shown"  # what this run has put on screen
    LASSO = "lasso"
    RETRAINED = "retrained"
    NOTEBOOK = "notebook"


def get(key: Key, default: Any = None) -> Any:
    return st.session_state.get(key.value, default)


def put(key: Key, value: object) -> None:
    st.session_state[key.value] = value
