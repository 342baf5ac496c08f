"""Texts short enough to follow by hand, read by the same tokeniser as Train's."""

import string
import unicodedata

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.data import Pair
from embeddings.text.corpus import Corpus
from embeddings.text.reading import read_text

ONE_HOT = 'Who ♥"word embeddings" in 2020? I do!!!'
COUNTING = """\
We drink hot tea.
We drink hot coffee.
They drink hot tea.
We drink coffee.
Dogs drink water.
Cats drink water.
They like cats.
We like dogs."""

PEOPLE = [("king", "queen"), ("man", "woman"), ("boy", "girl")]
PLACES = [("france", "paris"), ("italy", "rome"), ("spain", "madrid"), ("japan", "tokyo")]


def _kings_and_capitals() -> str:
    """Each key word has sentences for its role, and others that it shares with its partner."""
    lines = []
    for (he, she), (kind, verb) in zip(
        PEOPLE, [("royal", "rules"), ("poor", "farms"), ("young", "plays")], strict=True
    ):
        lines += [f"The {kind} {person} {verb} all day." for person in (he, she)]
        lines += [f"Then the {he} takes his coat.", f"Then the {she} wears her coat."]
    for (country, city), language in zip(
        PLACES, ["French", "Italian", "Spanish", "Japanese"], strict=True
    ):
        for place in (country.title(), city.title()):
            lines += [
                f"People in {place} speak {language} all day.",
                f"We hear {language} in {place} all day.",
            ]
        lines += [f"The wide country {country.title()} has long borders."]
        lines += [f"The busy city {city.title()} has many streets."]
    return "\n".join(lines)


PREDICTING = {
    "Kings and capitals": _kings_and_capitals(),
    "One sentence": "I am happy because I am learning",
}
DIMENSIONS = {"Kings and capitals": 8, "One sentence": 3}  # of the hidden layer, to suit each
RELATIONS = {"people": PEOPLE, "places": PLACES}


def relations_in(words: list[str]) -> dict[str, list[Pair]]:
    """Those whose words a text has, every one."""
    return {
        name: pairs
        for name, pairs in RELATIONS.items()
        if all(word in words for pair in pairs for word in pair)
    }


def marks_left_out(text: str, corpus: Corpus) -> list[str]:
    """The symbols and punctuation of a text that are in none of its tokens.

    >>> marks_left_out(text := "It's £5 + 8%", read(text))
    ['£', '+', '%']
    """
    kept = set("".join(corpus.words))
    marks = (each for each in text.replace("’", "'") if unicodedata.category(each)[0] in "PS")
    return [mark for mark in dict.fromkeys(marks) if mark not in kept]


class TooLongError(InputError):
    """A text that belongs on the Train page."""


def read(text: str, punctuation: str = "drop", *, numbers: bool = True) -> Corpus:
    """Unlike Train, this keeps numbers and web addresses: in so short a text they are missed."""
    if not text.strip(string.whitespace + string.punctuation):
        raise InputError("Type a few words to begin.")
    too_long = TooLongError(
        f"A lesson takes up to {limits.LESSON_TOKENS} words, {limits.LESSON_WORDS} of them "
        "different, so that every number fits on screen."
    )
    if len(text) > 30 * limits.LESSON_TOKENS:
        raise too_long
    corpus = read_text(
        text, lines="separate", punctuation=punctuation, numbers=numbers, addresses=True
    )
    if len(corpus.tokens) > limits.LESSON_TOKENS or len(corpus.words) > limits.LESSON_WORDS:
        raise too_long
    return corpus
