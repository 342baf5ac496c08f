"""Asking for words. Those that the model lacks are named on the spot, and the rest carry on."""

from collections.abc import Iterable
from typing import Any

import regex

from embeddings.core.errors import some_of
from embeddings.space import expressions
from embeddings.space.space import Query, Space, guessed_notice
from embeddings.text import word_lists
from embeddings.ui import address, markup, show

_HYPHENATED = regex.compile(r"\w+(-\w+)+")
_COMMON = 20_000  # a word is rare if it comes after so many, or in a small model's second half


def rare_spellings(space: Space, typed: Iterable[str], model: str = "The model") -> str:
    """What to say of phrases that the model has only as a rare token, such as ice-cream."""
    common = min(_COMMON, len(space) // 2)
    rare = {}
    for phrase in (each for each in typed if " " in each):
        word = space.find(phrase)
        if word and " " not in word and space.rows([word])[0] >= common:
            rare[phrase] = word
    if not rare:
        return ""
    return (
        f"{model} lacks {some_of(list(rare))}, so it uses {some_of(list(rare.values()))}. "
        "A spelling so rare may have a poor vector."
    )


def note_spellings(space: Space, typed: Iterable[str], model: str = "The model") -> None:
    if note := rare_spellings(space, typed, model):
        markup.notice(note)


def query(space: Space, expression: str, *, unit: bool = True) -> Query:
    terms = expressions.parse(expression, space.find)
    found = space.add_up(terms, unit=unit)
    note_spellings(space, (word for _, word in terms))
    if len(terms) > 1 and (split := _read_as_subtractions(space, expression)):
        markup.notice(f"The model lacks {some_of(split)}, so the hyphen is read as a minus.")
    if found.guessed:
        markup.notice(guessed_notice(found.guessed))
    return found


def _read_as_subtractions(space: Space, expression: str) -> list[str]:
    hyphenated = (each for each in expression.split() if _HYPHENATED.fullmatch(each))
    return [word for word in hyphenated if space.find(word) is None]


def nearest(space: Space, word: str, count: int = 10) -> list[tuple[str, float]]:
    """One word's neighbours, with a notice if its vector was only guessed."""
    found = query(space, expressions.exactly(word))
    return space.nearest(found.vector, count, exclude=found.words)


def known(space: Space, typed: Iterable[str]) -> list[str]:
    typed = list(typed)
    found, lacking = space.resolve(typed)
    note_spellings(space, typed)
    if lacking:
        show.error(space.unknown(lacking))
    return found


def words(space: Space, label: str, name: str, default: Iterable[str], **options: Any) -> list[str]:
    """A list in one line or, given a `height`, in a box."""
    widget = address.area if "height" in options else address.text
    typed = widget(label, name, word_lists.write_words(default), **options)
    return known(space, word_lists.read_groups(typed, space.find))
