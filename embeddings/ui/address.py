"""The widgets that live in the address, and all else that a page needs of it.

Streamlit's own binding leaves out a default, so it cannot follow a default that depends on the
model, and it turns a bad value into the default without a word. Here a bad value stops the page.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from math import isfinite
from typing import Any

import streamlit as st

from embeddings.core.errors import InputError, quoted
from embeddings.ui import markup
from embeddings.ui.binding import bind, private
from embeddings.ui.navigation import follow, get, link, page, put, redraw, view, write

__all__ = ["bind", "follow", "get", "link", "page", "private", "put", "redraw", "view", "write"]

Choices = Mapping[str, str] | Sequence[str]

_SWITCHED = {"1": True, "true": True, "0": False, "false": False, "": False}


class BadValueError(InputError):
    """A parameter of the address that its widget cannot take."""

    def __init__(self, label: str, name: str, wanted: str) -> None:
        super().__init__(f"{label} is {quoted([get(name)])}, which is not {wanted}.")
        self.name = name


def button(label: str, **options: Any) -> bool:
    return bool(st.button(label, on_click=put, **options))


def text(label: str, name: str, default: str = "", **options: Any) -> str:
    bind(st.text_input, label, name, value := get(name, default), autocomplete="off", **options)
    return value.strip()


def area(label: str, name: str, default: str = "", **options: Any) -> str:
    bind(st.text_area, label, name, value := get(name, default), **options)
    return value


def toggle(label: str, name: str, default: bool = False, **options: Any) -> bool:
    value = _SWITCHED.get(get(name, str(default)).lower())
    bind(st.toggle, label, name, bool(value), **options)
    if value is None:
        raise BadValueError(label, name, "true or false")
    return value


def slider[Number: (int, float)](
    label: str,
    name: str,
    default: Number,
    span: tuple[Number, Number],
    *,
    clamp: bool = False,
    **options: Any,
) -> Number:
    """With `clamp`, a value past an end moves to that end: for a place in a text that shrank."""
    low, high = span
    value = _number_in_address(name, default, span if clamp else None)
    is_valid = value is not None and low <= value <= high
    bind(
        st.slider, label, name, value if is_valid else low, min_value=low, max_value=high, **options
    )
    return _checked(label, name, value, span)


def number[Number: (int, float)](
    label: str,
    name: str,
    default: Number,
    span: tuple[Number, Number],
    *,
    clamp: bool = False,
    **options: Any,
) -> Number:
    """The box is not told its range, or it would hold back a number outside it unannounced."""
    value = _number_in_address(name, default, span if clamp else None)
    options.setdefault("step", 1 if isinstance(default, int) else 0.01)
    bind(st.number_input, label, name, value, **options)
    return _checked(label, name, value, span)


def _number_in_address[Number: (int, float)](
    name: str, default: Number, ends: tuple[Number, Number] | None
) -> Number | None:
    try:
        value = type(default)(get(name, str(default)))
    except ValueError:
        return None
    if abs(value) > 1e15 or not isfinite(value):  # more than a browser's numbers can hold
        return None
    return value if ends is None else min(max(value, ends[0]), ends[1])


def _checked[Number: (int, float)](
    label: str, name: str, value: Number | None, span: tuple[Number, Number]
) -> Number:
    low, high = span
    if value is None or not low <= value <= high:
        raise BadValueError(label, name, f"a number from {low:,} to {high:,}")
    return value


def choice(label: str, name: str, choices: Choices, default: str = "", **options: Any) -> str:
    """A row of buttons. `clears` names what no longer applies once the choice changes."""
    buttons = partial(st.segmented_control, required=True, wrap=True)
    return _one_of(buttons, label, name, choices, default, **options)


def menu(label: str, name: str, choices: Choices, default: str = "", **options: Any) -> str:
    """The same as a list, which unlike buttons shows its titles as plain text."""
    return _one_of(st.selectbox, label, name, choices, default, **options)


def preset(
    label: str,
    name: str,
    choices: list[str],
    default: str,
    *,
    is_edited: bool,
    clears: Sequence[str],
    width: int,
) -> str:
    """A menu of what fills some boxes. Its last choice stands for the visitor's own words.

    Once they are edited it shows that one, so that choosing the preset again restores them. It
    still gives the preset, which fills any box that was left alone.
    """
    chosen = get(name, default)
    if not is_edited or chosen not in choices:
        return menu(label, name, choices, default, clears=clears, width=width)

    def restore(new: str) -> None:
        put(**{name: new}, **dict.fromkeys(clears))

    bind(st.selectbox, label, name, choices[-1], restore, options=choices, width=width)
    return chosen


def _one_of(
    widget: Any,
    label: str,
    name: str,
    choices: Choices,
    default: str,
    clears: Sequence[str] = (),
    **options: Any,
) -> str:
    def change(new: str) -> None:
        put(**{name: new or None}, **dict.fromkeys(clears))

    titles = choices if isinstance(choices, Mapping) else {each: each for each in choices}
    value = get(name, default or next(iter(titles)))
    options |= {"options": list(titles), "format_func": titles.get}
    bind(widget, label, name, value if value in titles else None, change, **options)
    if value not in titles:
        raise BadValueError(label, name, "one of the choices here")
    return value


def several(
    label: str, name: str, titles: Mapping[str, str], default: str = "", **options: Any
) -> list[str]:
    def change(new: list[str]) -> None:
        put(**{name: ",".join(new)})

    asked = list(dict.fromkeys(filter(None, get(name, default).split(","))))
    chosen = [each for each in asked if each in titles][: options.get("max_selections")]
    if chosen != asked:
        markup.notice(
            f"The link also asks for {quoted(set(asked) - set(chosen))}, which cannot be shown."
        )
    options |= {"options": list(titles), "format_func": titles.get, "wrap": True}
    bind(st.multiselect, label, name, chosen, change, **options)
    return chosen
