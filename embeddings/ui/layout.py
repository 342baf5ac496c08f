"""The arrangements that make the pages look like one product."""

from collections.abc import Callable, Mapping
from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.ui import address


class StopPage(Exception):
    """The page has drawn all that it can."""


def stop() -> NoReturn:
    """End the page here. Unlike `st.stop`, this lets the frame finish what surrounds it."""
    raise StopPage


def toolbar() -> DeltaGenerator:
    """A row of controls, which wraps on a phone."""
    return st.container(horizontal=True, vertical_alignment="bottom")


def split(ratio: float = 2.1) -> tuple[DeltaGenerator, DeltaGenerator]:
    """The figure's column, and a narrower one that goes beneath it on a phone."""
    figure, side = st.columns([ratio, 1], gap="medium")
    return figure, side


def phone_only() -> DeltaGenerator:
    """A place to repeat the answer, which on a narrow screen is far below the question."""
    return st.container(key="phone")


def wide_only() -> DeltaGenerator:
    """The usual place of what `phone_only` repeats, so that no screen shows it twice."""
    return st.container(key="wide")


def settings() -> DeltaGenerator:
    """Call this last in the page's toolbar. It keeps to the right-hand end, beneath Share."""
    return st.popover("Settings", icon=":material/tune:", key="settings")


def views[View: Callable[..., object]](
    choices: Mapping[str, tuple[str, View]],
) -> tuple[DeltaGenerator, View]:
    """A toolbar with a button for each view, and the function that draws the one chosen.

    `choices` gives each view's title and function, by its name in the address.
    """
    titles = {name: title for name, (title, _) in choices.items()}
    with (bar := toolbar()):
        chosen = address.choice("Show", "view", titles, label_visibility="collapsed")
    _, view = choices[chosen]
    return bar, view
