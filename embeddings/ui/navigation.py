"""The address holds the view. This is how it is read, changed and linked to.

One action must be one step of Back, and Streamlit's own change of page takes two. So the browser
follows links itself (static/page.js), and tells Streamlit as the Back button would.
"""

from collections.abc import Mapping
from typing import NoReturn
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from embeddings.server import views
from embeddings.ui import state
from embeddings.ui.state import Key


def begin(name: str) -> None:
    """Take the view from the browser, unless a widget has just changed it.

    Two quick changes can arrive before the browser has heard of the first, so after a change
    the session's view is the truth.
    """
    is_changed = state.take(Key.VIEW_CHANGED) and page() == name
    state.put(Key.PAGE, name)
    if is_changed:
        state.put(Key.TOLD, told := views.shortened(view()))
        if told != st.query_params.to_dict():
            st.query_params.from_dict(told)
    else:
        state.put(Key.TOLD, told := st.query_params.to_dict())
        state.put(Key.VIEW, told)  # which stays, if the view that it names has gone
        state.put(Key.VIEW, views.expanded(told))


def is_up_to_date() -> bool:
    """Before `begin`: whether the browser had heard of the last change when it asked for this."""
    return bool(state.get(Key.TOLD) == st.query_params.to_dict())


def page() -> str:
    return str(state.get(Key.PAGE, ""))


def view() -> dict[str, str]:
    return state.kept(Key.VIEW, dict[str, str])


def get(name: str, default: str = "") -> str:
    return view().get(name, default)


def put(**changes: object) -> None:
    """Change the view, from a callback; None removes a name. With no changes, hold it steady."""
    write(**changes)
    state.put(Key.VIEW_CHANGED, True)


def write(**changes: object) -> None:
    """Record in the address what the page is already showing. This is no step of Back."""
    state.put(Key.VIEW, _merged(view(), changes))


def link(page_name: str | None = None, /, **changes: object) -> str:
    """A relative address: this view with changes, or another page with the same model."""
    target = page() if page_name is None else page_name
    base = view() if target == page() else {"model": get("model")}
    return f"./{target}?{urlencode(views.shortened(_merged(base, changes)))}"


def follow(target: str) -> NoReturn:
    """Go to an address made by `link`, without loading the app again."""
    name, _, query = target.removeprefix("./").partition("?")
    if name == page():
        state.put(Key.VIEW, views.expanded(dict(parse_qsl(query, keep_blank_values=True))))
        redraw()
    state.put(Key.LEAVING, target)
    st.rerun()


def redraw() -> NoReturn:
    """Draw the same view again, now that something behind it has changed."""
    put()
    st.rerun()


def _merged(base: Mapping[str, str], changes: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in {**base, **changes}.items() if value is not None}
