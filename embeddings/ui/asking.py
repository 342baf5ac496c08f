"""Asking for words. Those that the model lacks are named on the spot, and the rest carry on."""

from collections.abc import Iterable
from typing import Any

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
