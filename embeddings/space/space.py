"""A vocabulary and its matrix: finding words in it, and the words nearest to a point.

Arithmetic is on unit vectors, as in gensim, so the two give the same answers.
"""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import Identified
from embeddings.core.errors import InputError, UnknownWordsError, check_choice, check_range, quoted
from embeddings.space import expressions, spellings
from embeddings.space.card import Card
from embeddings.space.history import History
from embeddings.space.search import lengths, normalise, top_k, zero_rows
from embeddings.space.sketch import Sketch

if TYPE_CHECKING:
    import pandas as pd

# Each way of measuring nearness, and what its column is called.
METRICS = {"cosine": "similarity", "dot": "dot product", "euclidean": "distance"}

_SCANS = 30  # enough for an analogy
_SPELLING_WORDS = 100_000  # close spellings are sought among this many frequent words
_SPELLING_HINTS = 5  # and for this many unknown words at a time


@dataclass(frozen=True)
class Query:
    """A point in a space, with the expression that made it."""

    terms: list[expressions.Term]
    vector: Floats
    guessed: list[str]  # words that the model never saw, and built from their character n-grams

    @property
    def words(self) -> list[str]:
        return [word for _, word in self.terms]

    @property
    def word(self) -> str | None:
        """The word, if the expression is no more than that."""
        return self.words[0] if [weight for weight, _ in self.terms] == [1] else None

    def __str__(self) -> str:
        return self.word or expressions.write(self.terms)


class Space(Identified):
    """Words, most frequent first, with a row of `vectors` for each, and any history of training."""

    sketch: Sketch | None = None
    ready_map: Floats | None = None  # the default map's points, if they ship with the model
    _scans_left = _SCANS

    def __init__(
        self,
        words: list[str],
        vectors: Floats,
        card: Card | None = None,
        history: History | None = None,
    ) -> None:
        if vectors.ndim != 2 or len(words) != len(vectors) or not vectors.size:
            raise InputError(f"{len(words):,} words cannot go with a matrix of {vectors.shape}.")
        self.words = words
        self.vectors: Floats = np.asarray(vectors, dtype=np.float32)
        self.card = card or Card()
        self.history = history

    @classmethod
    def of_words(cls, words: list[str]) -> "Space":
        """A vocabulary that has no vectors yet, to look words up in."""
        return cls(words, np.zeros((len(words), 1), dtype=np.float32))

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return self._row(word) is not None

    def __repr__(self) -> str:
        return f"<Space {self.card.title!r}: {len(self):,} words × {self.dimensions}>"

    @property
    def dimensions(self) -> int:
        return int(self.vectors.shape[1])

    @cached_property
    def index(self) -> dict[str, int]:
        """Each word's row."""
        return dict(zip(reversed(self.words), reversed(range(len(self))), strict=True))

    @cached_property
    def norms(self) -> Floats:
        return lengths(self.vectors)

    @cached_property
    def _capitalised(self) -> dict[str, str]:
        """The most frequent spelling with capitals of each lower-case form."""
        return {low: word for word in reversed(self.words) if (low := word.lower()) != word}

    @cached_property
    def _tagged(self) -> dict[str, str]:
        return spellings.untagged(self.words)

    @cached_property
    def _zero_rows(self) -> Ints:
        return zero_rows(self.vectors)

    # Looking words up

    def _row(self, word: str) -> int | None:
        """The index costs as much to build as many scans, so a quick command does without it."""
        if self._scans_left > 0:
            self._scans_left -= 1
            return self.words.index(word) if word in self.words else None
        return self.index.get(word)

    def find(self, typed: str) -> str | None:
        """The model's spelling of a word: exact if it has that, else by case, joining or tag."""
        if typed in self:
            return typed
        forms = spellings.forms_of(typed)
        plain = (form for form in forms if form in self)
        capitalised = (self._capitalised.get(form) for form in forms)
        tagged = (self._tagged.get(form) for form in forms)
        return next(filter(None, chain(plain, capitalised, tagged)), None)

    def resolve(self, typed: Iterable[str]) -> tuple[list[str], list[str]]:
        """The words that the model has, in its own spelling, and those it lacks; each once."""
        found = {word: self.find(word) for word in typed}
        known = dict.fromkeys(word for word in found.values() if word is not None)
        return list(known), [word for word, spelling in found.items() if spelling is None]

    def rows(self, typed: Iterable[str]) -> Ints:
        """The row of each word. An unknown word is an error, never a gap."""
        found = [(word, self.find(word)) for word in typed]
        if missing := [word for word, spelling in found if spelling is None]:
            raise self.unknown(missing)
        return np.array([self._row(word) for _, word in found if word is not None], dtype=np.intp)

    def vectors_of(self, rows: Ints) -> Floats:
        """Rows of the matrix, with no copy where they are its first ones in order."""
        is_prefix = np.array_equal(rows, np.arange(len(rows)))
        return self.vectors[: len(rows)] if is_prefix else self.vectors[rows]

    def unit(self, typed: Iterable[str]) -> Floats:
        """The words' vectors at length 1."""
        return self.unit_rows(self.rows(typed))

    def unit_rows(self, rows: Ints) -> Floats:
        """The same for rows, in an array of any shape."""
        return self.vectors[rows] / self.norms[rows][..., None]

    def unknown(self, words: Sequence[str]) -> UnknownWordsError:
        """The error that names these words, with close spellings for the first few."""
        close: dict[str, list[str]] = {word: [] for word in words}
        for word in words[:_SPELLING_HINTS]:
            found = spellings.close_to(word, islice(self._tagged or self.words, _SPELLING_WORDS))
            close[word] = [self._tagged.get(each, each) for each in found]
        if self.history is None:
            return UnknownWordsError(close)
        if all(" " in word for word in words):
            return UnknownWordsError(
                close, "A phrase has a vector only if it is joined in training."
            )
        why = self.history.training.why_words_lack()
        if self.history.subwords is not None:
            why += " It gives no guess from the spelling here."
        return UnknownWordsError(close, why.strip())

    # Points and their neighbours

    def query(self, expression: str, *, unit: bool = True) -> Query:
        """The point that a word or an expression stands for."""
        return self.add_up(expressions.parse(expression, self.find), unit=unit)

    def add_up(self, typed: Iterable[expressions.Term], *, unit: bool = True) -> Query:
        """The weighted sum of words."""
        terms = expressions.combine((weight, self.find(word) or word) for weight, word in typed)
        unseen = [word for _, word in terms if word not in self]
        if unseen and (self.history is None or self.history.subwords is None):
            raise self.unknown(unseen)
        vectors = np.array([self.vector(word) for _, word in terms])
        if blank := [terms[at][1] for at in zero_rows(vectors)]:
            raise InputError(f"This model has only zeros for {quoted(blank)}, so no direction.")
        vectors = normalise(vectors) if unit else vectors
        weights = np.array([weight for weight, _ in terms], dtype=np.float32)
        point = weights @ vectors
        if np.linalg.norm(point) <= 1e-5 * np.abs(weights) @ np.linalg.norm(vectors, axis=1):
            raise InputError("That comes to zero, which has no direction and so no neighbours.")
        return Query(terms, point, unseen)

    def vector(self, typed: str) -> Floats:
        """One word's vector. A fastText model builds one for a word that it never saw."""
        word = self.find(typed)
        if word is not None:
            return np.asarray(self.vectors[self._row(word)])
        if self.history is not None and self.history.subwords is not None:
            lower_case = self.history.training.reading.lower_case
            parts = self.history.subwords.of(typed.lower() if lower_case else typed)
            if (seen := parts[parts.any(axis=1)]).size:
                return np.asarray(seen.mean(axis=0))
        raise self.unknown([typed])

    def cosines(self, point: Floats) -> Floats:
        """The cosine of every word with a point."""
        return self.vectors @ normalise(point.astype(np.float32)) / self.norms

    def rank(self, word: str, scores: Floats, exclude: Iterable[str] = ()) -> int:
        """A word's place, from 1, when all the words are put in order of their scores."""
        score = scores[self.rows([word])[0]]
        excluded = self.rows({other for other in exclude if other in self})
        ahead = np.count_nonzero(scores > score) - np.count_nonzero(scores[excluded] > score)
        if score < 0:
            ahead -= np.count_nonzero(scores[self._zero_rows] > score)
        return int(ahead) + 1

    def nearest(
        self,
        point: Floats,
        n: int = 10,
        *,
        exclude: Iterable[str] = (),
        metric: str = "cosine",
        within: int | None = None,
    ) -> list[tuple[str, float]]:
        """The n words nearest to a point, with their scores, among the first `within` words."""
        check_choice("measure", metric, METRICS)
        check_range("The number of neighbours", n, 1, 10**9)
        if within is not None:
            check_range("The number of words to search", within, 1, 10**9)
        banned = set(exclude)
        k, point = n + len(banned), point.astype(np.float32)
        rows, values = self._nearest_rows(point, k, metric, within)
        if len(zero_rows(self.vectors[rows])):  # seldom, so they are not sought beforehand
            rows, values = self._nearest_rows(point, k + len(self._zero_rows), metric, within)
            has_direction = ~np.isin(rows, self._zero_rows)
            rows, values = rows[has_direction][:k], values[has_direction][:k]
        pairs = zip((self.words[row] for row in rows), values.tolist(), strict=True)
        return [(word, value) for word, value in pairs if word not in banned][:n]

    def _nearest_rows(
        self, point: Floats, k: int, metric: str, within: int | None
    ) -> tuple[Ints, Floats]:
        rows: Ints | slice = slice(within)
        if metric == "cosine" and self.sketch and within is None:
            rows = self.sketch.shortlist(point, k)
        scores = self.vectors[rows] @ point
        if metric == "cosine":
            scores /= self.norms[rows] * np.linalg.norm(point)
        elif metric == "euclidean":  # −|v − p|², less the part that is the same for every word
            scores = 2 * scores - np.einsum("ij,ij->i", self.vectors[rows], self.vectors[rows])
        best = top_k(scores, k)
        found = best if isinstance(rows, slice) else rows[best]
        if metric == "euclidean":
            return found, np.linalg.norm(self.vectors[found] - point, axis=1)
        return found, scores[best]

    def similar(
        self, expression: str, n: int = 10, *, metric: str = "cosine", within: int | None = None
    ) -> "pd.DataFrame":
        """The words nearest to a word or an expression, leaving out the expression's own."""
        import pandas as pd

        query = self.query(expression, unit=metric == "cosine")
        if query.guessed:
            warnings.warn(guessed_notice(query.guessed), stacklevel=2)
        found = self.nearest(query.vector, n, exclude=query.words, metric=metric, within=within)
        return pd.DataFrame(found, columns=["word", METRICS[metric]])


def guessed_notice(words: list[str]) -> str:
    return f"The model never saw {quoted(words)}, and guessed from the spelling."
