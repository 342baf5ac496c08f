"""Two models of one language. Their axes are unrelated, so they are compared by neighbours."""

from dataclasses import dataclass

import numpy as np

from embeddings.core.errors import InputError
from embeddings.space.search import neighbours_within, shared_share
from embeddings.space.space import Space

_SOUGHT = 50_000


def shared_words(first: Space, second: Space, most: int = 3_000) -> list[str]:
    """Words that both have, those that are frequent in both first."""
    found = ((word, second.find(word)) for word in first.words[:_SOUGHT])
    ranks = {
        word: max(first.index[word], second.index[twin]) for word, twin in found if twin is not None
    }
    return sorted(ranks, key=ranks.__getitem__)[:most]


@dataclass(frozen=True)
class Overlap:
    neighbours: int
    shares: dict[str, float]  # of each word's neighbours that are the same in both models
    nearest: dict[str, list[list[str]]]  # each word's first few in the one, then in the other

    @property
    def mean(self) -> float:
        return float(np.mean(list(self.shares.values())))


def most_changed(real: Overlap, chance: Overlap | None, n: int = 20) -> list[str]:
    """The words that share fewest neighbours or, given a control, fewest for what chance leaves."""
    expected = chance.shares if chance else dict.fromkeys(real.shares, 0.0)
    words = [word for word in real.shares if word in expected]
    return sorted(words, key=lambda word: real.shares[word] - expected[word])[:n]


def overlap(first: Space, second: Space, words: list[str], n: int = 20) -> Overlap:
    """Neighbours are sought among `words` alone, so a gap in a vocabulary is not a difference.

    Gonen et al. (2020), "Simple, interpretable and stable method for detecting words with usage
    change across corpora".
    """
    words = [
        word for word in words if first.find(word) is not None and second.find(word) is not None
    ]
    if len(words) < 10:
        raise InputError(
            f"These models share only {len(words)} words, too few to compare. If they are of "
            "different languages, align them instead."
        )
    n = min(n, len(words) // 4)
    a, b = (neighbours_within(space.unit(words), n)[0] for space in (first, second))
    shares = shared_share(a, b)
    nearest = {
        word: [[words[at] for at in rows[row, :4]] for rows in (a, b)]
        for row, word in enumerate(words)
    }
    return Overlap(n, dict(zip(words, shares.tolist(), strict=True)), nearest)
