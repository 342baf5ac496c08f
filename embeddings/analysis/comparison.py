"""Two models of one language. Their axes are unrelated, so they are compared by neighbours."""

from dataclasses import dataclass

import numpy as np

from embeddings.core import limits
from embeddings.core.arrays import Floats, Ints
from embeddings.core.errors import InputError
from embeddings.space.search import neighbours_within, shared_share
from embeddings.space.space import Space
from embeddings.text.vocabulary import telling_words

_SOUGHT = 50_000


def shared_words(first: Space, second: Space, most: int = 3_000) -> list[str]:
    """Words that both have, those that are frequent in both first.

    Where “the” and “The” are one word to the second model, only the commoner is taken.
    """
    by_twin: dict[str, str] = {}
    for word in first.words[:_SOUGHT]:
        if (twin := second.find(word)) is not None:
            by_twin.setdefault(twin, word)
    ranks = {word: max(first.index[word], second.index[twin]) for twin, word in by_twin.items()}
    return sorted(ranks, key=ranks.__getitem__)[:most]


def example(words: list[str]) -> str:
    """One of these words to open on."""
    classic = [word for word in ("war", "water", "house") if word in words]
    return (classic or telling_words(words, 1))[0]


@dataclass(frozen=True)
class Overlap:
    neighbours: int
    shares: dict[str, float]  # of each word's neighbours that are the same in both models
    places: dict[str, int]  # the median rank, in each model, of its neighbours in the other
    nearest: dict[str, list[list[str]]]  # each word's first few in the one, then in the other

    @property
    def mean(self) -> float:
        return float(np.mean(list(self.shares.values())))

    @property
    def spread(self) -> Floats:
        """The share of words that keep 0, 1, 2… neighbours. A mean of 2.5 goes half each way."""
        kept = np.round(np.array(list(self.shares.values())) * self.neighbours, 1)
        both = np.concatenate([np.floor(kept), np.ceil(kept)]).astype(int)
        return np.bincount(both, minlength=self.neighbours + 1) / len(both)

    @property
    def unrelated(self) -> float:
        """The share that two lists drawn at random from the other words would have in common."""
        return self.neighbours / (len(self.shares) - 1)


def most_changed(real: Overlap, control: Overlap | None) -> list[str]:
    """Every word, from those that share fewest neighbours, or fewest for what a control leaves.

    Many share none at all. Those whose neighbours fall furthest in the other model come first.
    """
    expected = control.shares if control else dict.fromkeys(real.shares, 0.0)

    def change(word: str) -> tuple[int, int]:
        lost = round(real.neighbours * (expected[word] - real.shares[word]))
        return lost, real.places[word]

    return sorted((word for word in real.shares if word in expected), key=change, reverse=True)


def overlap(first: Space, second: Space, words: list[str], n: int = 20) -> Overlap:
    """Neighbours are sought among `words` alone, so a gap in a vocabulary is not a difference.

    Gonen et al. (2020), "Simple, interpretable and stable method for detecting words with usage
    change across corpora".
    """
    words = [
        word for word in words if first.find(word) is not None and second.find(word) is not None
    ]
    if len(words) < limits.FEWEST_SHARED_WORDS:
        raise InputError(
            f"These models share only {len(words)} words, too few to compare. If they are of "
            "different languages, align them instead."
        )
    n = min(n, len(words) // 4)
    ours, theirs = first.unit(words), second.unit(words)
    a, b = neighbours_within(ours, n)[0], neighbours_within(theirs, n)[0]
    shares = shared_share(a, b)
    places = (_middle_place(a, theirs) + _middle_place(b, ours)) // 2
    nearest = {
        word: [[words[at] for at in rows[row, :4]] for rows in (a, b)]
        for row, word in enumerate(words)
    }
    return Overlap(
        n,
        dict(zip(words, shares.tolist(), strict=True)),
        dict(zip(words, places.tolist(), strict=True)),
        nearest,
    )


def _middle_place(neighbours: Ints, other: Floats) -> Ints:
    """For each word, the median rank that the other model gives to this model's neighbours."""
    places = []
    for rows in np.array_split(np.arange(len(other)), 1 + len(other) // 500):
        cosines = other[rows] @ other.T
        middle = np.median(np.take_along_axis(cosines, neighbours[rows], axis=1), axis=1)
        places.append(np.count_nonzero(cosines > middle[:, None], axis=1))
    return np.concatenate(places)
