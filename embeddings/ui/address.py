"""The address holds the view. These are the widgets that live in it, and the ways to change it.

Streamlit's own binding leaves out a default, so it cannot follow a default that depends on the
model, and it turns a bad value into the default without a word.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from embeddings.core.errors import check_range, quoted
from embeddings.ui import markup
from embeddings.ui.help import help_for

Number = TypeVar("Number", int, float)
Choices = Mapping[str, str] | Sequence[str]


def begin(page: str, pages: Mapping[str, st.Page]) -> None:
    """Take the view from the browser, unless a widget has just changed it.

    Two quick changes can arrive before the browser has heard of the first, so after a change
    the session's view is the truth.
    """
    state = st.session_state
    if not state.pop("view changed", False) or state.get("page") != page:
        state["view"] = st.query_params.to_dict()
    state["page"], state["pages"] = page, pages


def view() -> dict[str, str]:
    current: dict[str, str] = st.session_state["view"]
    return current


def get(name: str, default: str = "") -> str:
    return view().get(name, default)


def put(**changes: object) -> None:
    """Change the view; None removes a name. As a button's callback, it holds the view steady."""
    write(**changes)
    st.session_state["view changed"] = True


def write(**changes: object) -> None:
    """Record in the address what the page is already showing."""
    st.session_state["view"] = merged = _merged(view(), changes)
    if merged != st.query_params.to_dict():
        st.query_params.from_dict(merged)


def _merged(base: Mapping[str, str], changes: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in {**base, **changes}.items() if value is not None}


def link(page: str | None = None, **changes: object) -> str:
    """A relative address: this view with changes, or another page with the same model."""
    here = st.session_state["page"]
    base = view() if page in (None, here) else {"model": get("model")}
    return f"./{here if page is None else page}?{urlencode(_merged(base, changes))}"


def follow(target: str) -> None:
    """Go to an address made by `link`, without loading the app again."""
    page, _, query = target.removeprefix("./").partition("?")
    params = dict(parse_qsl(query, keep_blank_values=True))
    if page == st.session_state["page"]:
        st.session_state["view"] = params
        put()
        st.rerun()
    if page in st.session_state["pages"]:
        st.switch_page(st.session_state["pages"][page], query_params=params)


def private(widget: Callable[..., Any], label: str, *args: Any, **options: Any) -> Any:
    """Draw a widget whose value stays out of the address."""
    help_ = help_for(st.session_state["page"], label)
    return widget(label, *args, **{"help": help_, "on_change": put, **options})


def button(label: str, **options: Any) -> bool:
    return bool(st.button(label, on_click=put, **options))


def bind(
    widget: Callable[..., Any],
    label: str,
    name: str,
    value: Any,
    change: Callable[[Any], None] | None = None,
    **options: Any,
) -> None:
    """Draw a widget that shows `value`, and that writes to the address when it is changed.

    When the value or the choices change from elsewhere, it becomes a new widget. Setting the old
    one would be missed inside a closed popover, and a list would keep a title that has gone.
    """
    state, slot = st.session_state, f"{st.session_state['page']}:{name}"
    choices = options.get("options")
    shape = (
        choices and list(map(options.get("format_func", str), choices)),
        options.get("max_value"),
    )
    version, last_shape = state.get(slot, (0, shape))
    version += shape != last_shape or state.get(f"{slot}:{version}", value) != value
    state[slot], key = (version, shape), f"{slot}:{version}"
    if widget == st.selectbox:
        options["index"] = None if value is None else list(options["options"]).index(value)
    else:
        options["value" if choices is None else "default"] = value
    change = change or (lambda new: put(**{name: new}))
    private(widget, label, key=key, on_change=lambda: change(state[key]), **options)


def text(label: str, name: str, default: str = "", **options: Any) -> str:
    bind(st.text_input, label, name, value := get(name, default), autocomplete="off", **options)
    return value.strip()


def area(label: str, name: str, default: str = "", **options: Any) -> str:
    bind(st.text_area, label, name, value := get(name, default), **options)
    return value


def toggle(label: str, name: str, default: bool = False, **options: Any) -> bool:
    value = get(name, str(default)).lower() in ("1", "true")
    bind(st.toggle, label, name, value, **options)
    return value


def slider(
    label: str, name: str, default: Number, span: tuple[Number, Number], **options: Any
) -> Number:
    return _number(st.slider, label, name, default, span, options)


def number(
    label: str, name: str, default: Number, span: tuple[Number, Number], **options: Any
) -> Number:
    return _number(st.number_input, label, name, default, span, options)


def _number(
    widget: Any, label: str, name: str, default: Number, span: tuple[Number, Number], options: Any
) -> Number:
    low, high = span
    try:
        value = type(default)(get(name, str(default)))
        check_range(label, value, low, high)
    except ValueError:
        _reject(name, f"a number from {low:,} to {high:,}")
        value = default
    bind(widget, label, name, value, min_value=low, max_value=high, **options)
    return value


def choice(label: str, name: str, choices: Choices, default: str = "", **options: Any) -> str:
    """A row of buttons. `clears` names what no longer applies once the choice changes."""
    buttons = partial(st.segmented_control, required=True, wrap=True)
    return _one_of(buttons, label, name, choices, default, **options)


def menu(label: str, name: str, choices: Choices, default: str = "", **options: Any) -> str:
    """The same as a list, which unlike buttons shows its titles as plain text."""
    return _one_of(st.selectbox, label, name, choices, default, **options)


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
    default = default or next(iter(titles))
    if (value := get(name, default)) not in titles:
        _reject(name, "one of the choices here")
        value = default
    bind(
        widget, label, name, value, change, options=list(titles), format_func=titles.get, **options
    )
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


def _reject(name: str, wanted: str) -> None:
    markup.notice(
        f"The link's {name}, {quoted([get(name)])}, is not {wanted}, so the default is shown."
    )
