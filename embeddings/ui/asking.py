"""Asking for words. Those that the model lacks are named on the spot, and the rest carry on."""

from collections.abc import Iterable, Sequence
from typing import Any

import streamlit as st

from embeddings.space.space import Query, Space, guessed_notice
from embeddings.text import word_lists
from embeddings.ui import address, markup, show


def query(space: Space, expression: str, *, unit: bool = True) -> Query:
    found = space.query(expression, unit=unit)
    if found.guessed:
        markup.notice(guessed_notice(found.guessed))
    return found


def known(space: Space, typed: Iterable[str]) -> list[str]:
    found, lacking = space.resolve(typed)
    if lacking:
        show.error(space.unknown(lacking))
    return found


def words(space: Space, label: str, name: str, default: Iterable[str], **options: Any) -> list[str]:
    """A list in one line or, given a `height`, in a box."""
    widget = address.area if "height" in options else address.text
    typed = widget(label, name, word_lists.write_words(default), **options)
    return known(space, word_lists.read_groups(typed, space.find))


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
    chosen = address.get(name, default)
    if not is_edited or chosen not in choices:
        return address.menu(label, name, choices, default, clears=clears, width=width)

    def restore(new: str) -> None:
        address.put(**{name: new}, **dict.fromkeys(clears))

    address.bind(st.selectbox, label, name, choices[-1], restore, options=choices, width=width)
    return chosen
