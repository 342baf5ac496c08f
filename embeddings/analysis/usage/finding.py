"""Finding the uses of a word, a phrase or two words together among a text's tokens."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from embeddings.analysis.usage.kept import Text
from embeddings.core import limits
from embeddings.core.arrays import Ints
from embeddings.core.caching import cached
from embeddings.core.errors import InputError, check_choice, quoted
from embeddings.text.reading import tokenise_each

ORDERS = {"text": "The text's order", "left": "The words before", "right": "The words after"}

_SORTED_BY = 3  # words on the chosen side


@dataclass(frozen=True)
class Uses:
    """Use i is tokens[starts[i]:ends[i]]."""

    starts: Ints
    ends: Ints

    @classmethod
    def of_words(cls, places: Ints) -> "Uses":
        return cls(places, places + 1)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: Ints | slice) -> "Uses":
        return Uses(self.starts[chosen], self.ends[chosen])


def find(text: Text, typed: str, together: str = "") -> Uses:
    """Every use of a word or phrase, in order. With `together`, only in sentences with that too."""
    uses = _phrase(text, tokens_of(text, typed))
    if not together.strip():
        return uses
    others = _phrase(text, tokens_of(text, together))
    sentence = text.sentence_at(uses.starts)
    # Another use must begin before this one or after it: no word is together with itself.
    bounds = [text.sentences[sentence], uses.starts, uses.ends, text.sentences[sentence + 1]]
    first, before, after, last = np.searchsorted(others.starts, bounds)
    return uses[np.flatnonzero((first < before) | (after < last))]


def tokens_of(text: Text, typed: str) -> list[str]:
    """What is typed, read as the text was read. A * stands for any letters."""
    pieces = typed.split()
    if not pieces:
        raise InputError("Give a word or a phrase to look for.")
    if len(typed) > limits.PHRASE_LENGTH:
        raise InputError(f"A phrase may have at most {limits.PHRASE_LENGTH} characters.")
    new = [piece for piece in pieces if "*" not in piece and not len(matching(text, piece))]
    read = dict(zip(new, tokenise_each(new, text.reading), strict=True)) if new else {}
    tokens = []
    for piece in pieces:
        if piece not in read:
            tokens.append(piece)
        elif read[piece]:
            tokens += read[piece]
        else:
            raise InputError(
                f"{quoted([piece])} cannot be looked for: words of its kind were left out when "
                "this text was read."
            )
    if len(tokens) > limits.PHRASE_WORDS:
        raise InputError(f"A phrase may have at most {limits.PHRASE_WORDS} words.")
    return tokens


def lacking(text: Text, *phrases: str) -> list[str]:
    """The words of the phrases that the text never uses."""
    tokens = [token for each in phrases if each.strip() for token in tokens_of(text, each)]
    return [token for token in dict.fromkeys(tokens) if not len(matching(text, token))]


def matching(text: Text, token: str) -> Ints:
    """The numbers of the words that a token stands for: one at most, unless it has a *."""
    if "*" not in token or not token.strip("*"):
        found = pc.equal(text.words, token)
    else:
        literal = token.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_")
        pattern = literal.replace("*", "%")
        found = pc.match_like(text.words, pattern, ignore_case=text.reading.lower_case)
    return np.flatnonzero(found.to_numpy(zero_copy_only=False))


def _phrase(text: Text, tokens: list[str]) -> Uses:
    starts: list[Ints] = [np.empty(0, np.int64)]
    ends = starts.copy()
    for first, *rest in _joinings(text, tokens):
        if len(first) == 1:
            places = np.flatnonzero(text.tokens == int(first[0]))
        else:
            places = np.flatnonzero(np.isin(text.tokens, first))
        for step, numbers in enumerate(rest, 1):
            places = places[np.isin(text.beside(places, np.array([step]))[:, 0], numbers)]
        starts.append(places)
        ends.append(places + 1 + len(rest))
    distinct, at = np.unique(np.concatenate(starts), return_index=True)
    return Uses(distinct, np.concatenate(ends)[at])


def _joinings(text: Text, tokens: list[str]) -> Iterator[list[Ints]]:
    """Each way that a phrase may stand in the text, where some words are joined, as in new_york."""
    if not tokens:
        yield []
    for size in range(1, len(tokens) + 1):
        if size > 1 and any("*" in token for token in tokens[:size]):
            return
        if len(numbers := matching(text, "_".join(tokens[:size]))):
            for rest in _joinings(text, tokens[size:]):
                yield [numbers, *rest]


def in_order(text: Text, uses: Uses, order: str) -> Uses:
    """As they come, or alphabetically by the words on one side, the nearest first."""
    check_choice("way to sort", order, ORDERS)
    if order == "text":
        return uses
    steps = np.arange(1, _SORTED_BY + 1)
    if order == "left":
        around = text.beside(uses.starts, -steps)
    else:
        around = text.beside(uses.ends - 1, steps)
    last = len(text.words) + 1  # for the edge of a sentence
    keys = np.where(around < 0, last, alphabet(text)[around])
    return uses[np.lexsort(keys.T[::-1])]


@cached(8)
def alphabet(text: Text) -> Ints:
    """Each word's place in alphabetical order, in which É comes after e, and not after z."""
    folded = pc.utf8_lower(pc.utf8_normalize(text.words, "NFD"))
    return np.asarray(pc.rank(folded), dtype=np.int64)
