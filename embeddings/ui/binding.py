"""A widget that shows a value which may also change elsewhere: by Back, a link or another widget.

Python never sets a widget's value. The browser sends back every widget's value with each request,
so on a slow connection an old one would arrive later and pass for the visitor's own change.
Instead a new widget takes the old one's place, and two things keep that from losing any typing:
the old one stays on the page, unseen, until the browser has heard of the new, so that what is
entered in it still counts; and static/page.js carries a half-typed text and the focus across.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from embeddings.ui import navigation, shown, state
from embeddings.ui.help import help_for
from embeddings.ui.state import Key

_TYPED = st.text_input, st.text_area, st.number_input


@dataclass
class _Binding:
    shape: object  # its choices or its range
    version: int = 0
    oldest: int = 0  # the first version that the browser may still be showing


def forget_replaced() -> None:
    """The browser has caught up, so only the latest of each widget is left."""
    for binding in _bindings().values():
        binding.oldest = binding.version


def private(widget: Callable[..., Any], label: str, *args: Any, **options: Any) -> Any:
    """Draw a widget whose value stays out of the address."""
    usual = {"help": help_for(navigation.page(), label), "on_change": navigation.put}
    return widget(label, *args, **(usual | options))


def bind(
    widget: Callable[..., Any],
    label: str,
    name: str,
    value: Any,
    change: Callable[[Any], None] | None = None,
    **options: Any,
) -> None:
    """Draw a widget that shows `value`. A new value goes to `change`, or else to the address."""
    slot, choices = f"{navigation.page()}:{name}", options.get("options")
    titles = None if choices is None else list(map(options.get("format_func", str), choices))
    shape = titles, options.get("max_value")
    binding = _bindings().setdefault(slot, _Binding(shape))
    if shape != binding.shape or state.of_widget(f"{slot}:{binding.version}", value) != value:
        binding.shape = shape
        binding.version += 1

    if widget == st.selectbox:
        options["index"] = None if value is None else list(options["options"]).index(value)
    else:
        options["value" if choices is None else "default"] = value

    held: dict[str, Any] = {}  # by each version of the widget

    def changed(key: str) -> None:
        """Streamlit also calls this for a widget that has gone, if a request still names it."""
        before, held[key] = held[key], state.just_entered(key)
        if held[key] == before:
            return
        if change is None:
            navigation.put(**{name: held[key]})
        else:
            change(held[key])

    is_one_choice = titles is not None and isinstance(value, str)
    shown.run().controls[label] = options.get("format_func", str)(value) if is_one_choice else value
    key = f"{slot}:{binding.version}"
    held[key] = value
    private(widget, label, key=key, on_change=changed, args=[key], **options)
    if widget in _TYPED:
        shown.run().typed.add(name)
        for version in range(binding.oldest, binding.version):
            key = f"{slot}:{version}"
            # Its own value, or one that was never drawn would now report a change.
            held[key] = state.of_widget(key, value)
            own = options | {"value": held[key]}
            with shown.run().unseen:
                widget(f"Replaced {version}", key=key, on_change=changed, args=[key], **own)


def _bindings() -> dict[str, _Binding]:
    return state.kept(Key.BINDINGS, dict[str, _Binding])
