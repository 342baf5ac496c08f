"""What a browser tab remembers between runs of a page. Every key is named here.

It lasts only as long as the connection, so nothing that a visitor would miss belongs here: a view
goes in the address, and their own work on disk.
"""

import threading
from collections.abc import Callable
from enum import StrEnum
from typing import Any

import streamlit as st

_OURS = "wordscope"
_thread = threading.local()  # Streamlit never gives a thread to a second tab


class Key(StrEnum):
    VISITOR = "visitor"
    TAB = "tab"  # a random name for this tab
    # The address
    PAGE = "page"
    VIEW = "view"
    VIEW_CHANGED = "view changed"  # by a widget, since the last run
    TOLD = "told"  # the address that the browser was last sent
    LEAVING = "leaving"  # for this address
    MODEL = "model"  # the last one used, for an address that names none
    BINDINGS = "bindings"  # the widgets that show the address
    # Work under way
    ASKED = "asked"  # the jobs that this tab's view needs
    WATCHED = "watched"  # errands whose progress this view has shown
    CANCELLED = "cancelled"  # an errand, and the page has yet to say so
    # This run alone
    RUN = "run"
    # Single pages
    EXPECTED = "expected"  # by analogy, to put back when a hidden answer is shown
    LASSO = "lasso"
    NEW_VECTORS = "new vectors"  # have just been uploaded
    PASTED = "pasted"  # a text that is not yet on disk
    TRAIN_PRESSED = "train pressed"  # and not yet acted on
    RETRAINED = "retrained"
    NOTEBOOK = "notebook"


def _values() -> dict[Key, Any]:
    """Streamlit may abandon a run for a newer one at any look-up in session_state, though not at
    `to_dict`. A callback that it abandoned would never be called again, and its change be lost.
    """
    if not hasattr(_thread, "values"):
        found = st.session_state.to_dict().get(_OURS)
        _thread.values = st.session_state.setdefault(_OURS, {}) if found is None else found
    values: dict[Key, Any] = _thread.values
    return values


def get(key: Key, default: Any = None) -> Any:
    return _values().get(key, default)


def put(key: Key, value: object) -> None:
    _values()[key] = value


def take(key: Key) -> Any:
    """A value that is wanted only once, or None."""
    return _values().pop(key, None)


def kept[T](key: Key, make: Callable[[], T]) -> T:
    """The value, which is made the first time that it is asked for."""
    value: T | None = get(key)
    if value is None:
        put(key, value := make())
    return value


def of_widget(key: str, default: Any = None) -> Any:
    """What the visitor has put in the widget with this key."""
    return st.session_state.get(key, default)


def just_entered(key: str) -> Any:
    """The same for a callback. It is slower, but cannot be abandoned: see `_values`."""
    return st.session_state.to_dict()[key]
