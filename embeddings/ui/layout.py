"""The arrangements that make the pages look like one product."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.ui import address

View = TypeVar("View", bound=Callable[..., object])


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


def settings() -> DeltaGenerator:
    return st.popover("Settings", icon=":material/tune:")


def views(titles: Mapping[View, str]) -> tuple[DeltaGenerator, View]:
    """A toolbar with a button for each view, and the function that draws the one chosen.

    In the address, a view goes by its function's name.
    """
    named = {view.__name__: view for view in titles}
    with (bar := toolbar()):
        choices = {name: titles[view] for name, view in named.items()}
        return bar, named[address.choice("Show", "view", choices, label_visibility="collapsed")]
