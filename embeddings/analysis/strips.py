"""The numbers themselves: words' vectors one above another, and a sum worked out row by row."""

from dataclasses import dataclass

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.space.expressions import write
from embeddings.space.search import normalise
from embeddings.space.space import Query, Space


@dataclass(frozen=True)
class Strips:
    labels: list[str]
    numbers: Floats  # a row for each label

    @property
    def strong(self) -> float:
        """The size that gets the strongest colour, so that one outlier does not pale the rest."""
        return float(np.quantile(np.abs(self.numbers), 0.99))


def of_words(space: Space, words: list[str]) -> Strips:
    """The vectors as the model holds them."""
    return Strips(words, np.array([space.vector(word) for word in words]))


def of_query(space: Space, query: Query, nearest: list[str], *, unit: bool = True) -> Strips:
    """Each word of an expression followed by the sum so far, and then the words nearest to it.

    With `unit`, every word has length 1, as it had in the sum. A lone word needs no working.
    """
    if query.word:
        return of_words(space, [query.word, *nearest])
    vectors = of_words(space, [*query.words, *nearest]).numbers
    if unit:
        vectors = normalise(vectors)
    labels, rows, total = [], [], np.zeros(space.dimensions, dtype=np.float32)
    for at, (weight, word) in enumerate(query.terms):
        total = total + weight * vectors[at]
        labels.append(word)
        rows.append(vectors[at])
        if at > 0 or weight != 1:
            labels.append(f"= {write(query.terms[: at + 1])}")
            rows.append(total)
    return Strips([*labels, *nearest], np.vstack([*rows, vectors[len(query.terms) :]]))
