"""One-hot's By hand: the visitor places words on two axes, and so makes an embedding."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.core.errors import InputError
from embeddings.figures import lessons as figures
from embeddings.figures import marks
from embeddings.lessons import one_hot
from embeddings.text import word_lists
from embeddings.ui import address, components, layout, markup, show


def by_hand(bar: DeltaGenerator) -> None:
    with bar:
        typed = address.text("Words", "placed", ", ".join(one_hot.HAND_PLACED), width=520)
    words = list(word_lists.read_groups(typed, known=lambda _: False))
    if not words:
        raise InputError("Type a few words to place.")
    one_hot.check_count(words)
    places = {word: _place_of(word, at) for at, word in enumerate(words)}
    picture, side = layout.split(1.2)
    with side:
        with st.container(horizontal=True):
            word = address.private(st.selectbox, "Move", words)
            (x, y), span = places[word], {"min_value": -1.0, "max_value": 1.0, "step": 0.05}
            address.bind(st.slider, "Positive", "x", x, lambda new: _move(word, new, y), **span)
            address.bind(st.slider, "Abstract", "y", y, lambda new: _move(word, x, new), **span)
        vectors = [f"{each} ({x:.2f}, {y:.2f})" for each, (x, y) in places.items()]
        cosines = one_hot.cosines(np.array(list(places.values())))
        show.figure(
            "cosines", marks.heat_map("Their similarities", cosines, vectors, words, most=1)
        )
    with picture:
        if point := components.plot("by hand", figures.by_hand(places, word)).get("point"):
            _move(word, *point)
            st.rerun()
        markup.caption(
            "Click to move the orange word. Two numbers a word are already an embedding; learning "
            "only chooses them for you."
        )


def _place_of(word: str, number: int) -> tuple[float, float]:
    if not (written := address.get(f"@{word}")):
        return one_hot.first_place(word, number)
    try:
        x, y = map(float, written.split(","))
    except ValueError:
        x = y = np.nan
    if not (abs(x) <= 1 and abs(y) <= 1):
        raise address.BadValueError("A word's place", f"@{word}", "two numbers from −1 to 1")
    return x, y


def _move(word: str, x: float, y: float) -> None:
    address.put(**{f"@{word}": f"{np.clip(x, -1, 1):.2f},{np.clip(y, -1, 1):.2f}"})
