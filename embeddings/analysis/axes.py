"""A direction made of word pairs, such as poor → rich, and where words lie along it.

Kozlowski, Taddy and Evans (2019), "The geometry of culture", take the mean of the pairs'
differences. Bolukbasi et al. (2016) take their first component.
"""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from embeddings.analysis.relations import combined, ends, idle_pairs, known_pairs
from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, quoted
from embeddings.data import Pair
from embeddings.space.search import normalise
from embeddings.space.space import Space

if TYPE_CHECKING:
    import pandas as pd

_RESAMPLES = 1_000
_POWER_STEPS = 40
_NO_LENGTH = 1e-5  # of a difference between unit vectors: what float32 rounding could leave
_MUST_DIFFER = "The two words of a pair must differ, or they make no direction."


@dataclass(frozen=True)
class Direction:
    """A unit vector that points from the pairs' first words towards their second."""

    pairs: list[Pair]
    method: str
    vector: Floats
    name: str = ""

    @property
    def title(self) -> str:
        """Its name or, if it has none, its first pair."""
        return self.name or " → ".join(self.pairs[0])

    @property
    def has_intervals(self) -> bool:
        """One pair, resampled, is always itself."""
        return len(self.pairs) > 1


def direction(space: Space, pairs: list[Pair], method: str = "mean", name: str = "") -> Direction:
    """The mean, or the first component, of the differences between the pairs' unit vectors."""
    firsts, seconds = ends(space, pairs)
    differences = seconds - firsts
    if np.abs(differences).max() < _NO_LENGTH:
        raise InputError(_MUST_DIFFER)
    arrow = combined(differences, method)
    if np.linalg.norm(arrow) < _NO_LENGTH:
        raise InputError("These pairs cancel out. Write them all the same way round.")
    return Direction(pairs, method, normalise(arrow), name)


def resampled(space: Space, along: Direction) -> Floats:
    """The direction made again many times, each from pairs drawn with replacement."""
    firsts, seconds = ends(space, along.pairs)
    differences, count = seconds - firsts, len(along.pairs)
    times_drawn = np.random.default_rng(0).multinomial(count, [1 / count] * count, _RESAMPLES)
    weights = times_drawn.astype(np.float32)
    vectors = normalise(weights @ differences)
    if along.method == "component":
        # Power iteration, v ← DᵀWDv, finds every draw's component at once.
        for _ in range(_POWER_STEPS):
            vectors = normalise((vectors @ differences.T * weights) @ differences)
    return vectors


@dataclass(frozen=True)
class Scores:
    """Cosines with a direction, and the middle 95% of what other draws of its pairs give."""

    score: Floats
    low: Floats
    high: Floats


def scores(space: Space, along: Direction, vectors: Floats) -> Scores:
    """Where each row of `vectors` lies along a direction."""
    unit = normalise(vectors)
    score = unit @ along.vector
    if not along.has_intervals:
        return Scores(score, score, score)
    draws = resampled(space, along)
    blocks = np.array_split(unit, 1 + len(unit) // 2_000)
    low, high = np.hstack([np.quantile(draws @ block.T, [0.025, 0.975], 0) for block in blocks])
    # A word of the pairs themselves can score higher than nearly every draw lets it.
    return Scores(score, np.minimum(low, score), np.maximum(high, score))


def axis(
    space: Space, pairs: Iterable[Sequence[str]], words: Iterable[str], method: str = "mean"
) -> "pd.DataFrame":
    """Each word's cosine with the direction from the pairs' first words to their second.

    `low` and `high` are a 95% interval from resampling the pairs; with one pair they are the
    score itself. What the model lacks, and pairs that add nothing, are left out with a warning.

    >>> import embeddings
    >>> found = axis(embeddings.load("starter"), [("he", "she")], ["uncle", "aunt"])
    >>> list(found.score > 0)
    [False, True]
    """
    import pandas as pd

    given = [_as_pair(pair) for pair in pairs]
    (known, lacking), idle = known_pairs(space, given), idle_pairs(space, given)
    found, unknown = space.resolve([words] if isinstance(words, str) else words)
    if lacking and not known:
        raise space.unknown(space.resolve(word for pair in lacking for word in pair)[1])
    if idle and not known:
        raise InputError(_MUST_DIFFER)
    if unknown and not found:
        raise space.unknown(unknown)
    if left_out := [" → ".join(pair) for pair in lacking] + unknown:
        warnings.warn(f"Left out, as not in this model: {quoted(left_out)}.", stacklevel=2)
    if idle:
        warnings.warn(idle_note(idle), stacklevel=2)
    placed = scores(space, direction(space, known, method), space.unit(found))
    columns = {"word": found, "score": placed.score, "low": placed.low, "high": placed.high}
    return pd.DataFrame(columns)


def idle_note(idle: list[Pair]) -> str:
    listed = quoted(" → ".join(pair) for pair in idle)
    return f"Left out, as a repeat or one word twice: {listed}."


def _as_pair(given: Sequence[str]) -> Pair:
    if isinstance(given, str) or len(given) != 2:
        raise InputError(f'{given!r} is not a pair. Give pairs as in: [("poor", "rich")]')
    return given[0], given[1]
