"""How often words are used: in the whole text, and in each of its parts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from embeddings.analysis.usage.finding import Uses, alphabet, matching
from embeddings.analysis.usage.kept import Text
from embeddings.analysis.usage.parts import Parts
from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import cached
from embeddings.core.errors import check_choice

PER = 10_000  # words
ORDERS = {"most": "Most used", "least": "Least used", "alphabet": "A to Z"}

_RESAMPLES = 400
_POOLS = 500  # more documents than this are resampled in as many random groups


@dataclass(frozen=True)
class Frequency:
    """For each part: its size, the uses in it, and those in every 10,000 words."""

    words: Ints
    uses: Ints
    rate: Floats
    low: Floats  # a 95% interval from resampling its documents; NaN if it has only one
    high: Floats


def word_list(text: Text, containing: str = "", order: str = "most") -> pd.DataFrame:
    """Each `word` with its `uses`. A search is for part of a word or, with a *, for a pattern."""
    check_choice("way to sort", order, ORDERS)
    numbers: Ints = np.arange(len(text.words))
    if "*" in containing:
        numbers = matching(text, containing)
    elif containing:
        holds = pc.match_substring(text.words, containing, ignore_case=True)
        numbers = np.flatnonzero(holds.to_numpy(zero_copy_only=False))
    if order == "alphabet":
        keys = alphabet(text)[numbers]
    else:
        keys = -text.counts[numbers] if order == "most" else text.counts[numbers]
    numbers = numbers[np.argsort(keys, kind="stable")]
    return pd.DataFrame(
        {"word": text.words.take(numbers).to_pandas(), "uses": text.counts[numbers]}
    )


@cached(100_000_000, lambda counts: counts.nbytes)
def counts_by_part(text: Text, parts: Parts) -> Ints:
    """Parts × words."""
    of_token = np.repeat(parts.of_unit.astype(np.int8), np.diff(parts.unit_starts))
    return np.array(
        [
            np.bincount(text.tokens[of_token == part], minlength=len(text.words))
            for part in range(len(parts.labels))
        ],
        np.int32,
    )


def frequency(parts: Parts, uses: Uses) -> Frequency:
    sizes = np.diff(parts.unit_starts)
    found = np.bincount(parts.unit_at(uses.starts), minlength=len(sizes))
    totals, intervals = [], []
    for part in range(len(parts.labels)):
        units = np.column_stack([sizes, found])[parts.of_unit == part]
        totals.append(units.sum(axis=0))
        drawn = resampled_sums(units.astype(float))
        intervals.append(interval(PER * drawn[:, 1] / np.maximum(drawn[:, 0], 1)))
    (words, used), (low, high) = np.transpose(totals), np.transpose(intervals)
    # A few documents may agree by luck, but no count is surer than one of independent events.
    scale = PER / np.maximum(words, 1)
    fewest, most = _poisson_interval(used)
    low, high = np.minimum(low, scale * fewest), np.maximum(high, scale * most)
    return Frequency(words, used, PER * used / np.maximum(words, 1), low, high)


def _poisson_interval(counts: Ints) -> tuple[Floats, Floats]:
    """The exact 95% interval of a count's mean (Garwood 1936)."""
    from scipy.special import gammaincinv

    return np.nan_to_num(gammaincinv(counts, 0.025)), gammaincinv(counts + 1, 0.975)


def resampled_sums(rows: Floats) -> Floats:
    """The sum of the rows, drawn many times with replacement. One row alone gives no draws."""
    if len(rows) < 2:
        return rows[:0]
    if len(rows) > _POOLS:
        shuffled = np.random.default_rng(0).permutation(rows)
        rows = np.add.reduceat(shuffled, np.linspace(0, len(rows), _POOLS, False, dtype=int))
    return _times_drawn(len(rows)) @ rows


@cached(20_000_000, lambda times: times.nbytes)
def _times_drawn(count: int) -> Floats:
    """Each draw takes one fewer than there are, or a few rows would vary too little."""
    times = np.random.default_rng(0).multinomial(count - 1, [1 / count] * count, _RESAMPLES)
    return times.astype(np.float32)


def interval(draws: Floats) -> Floats:
    """The middle 95% along the first axis, or NaN if there are no draws."""
    if not len(draws):
        return np.full((2, *draws.shape[1:]), np.nan)
    return np.quantile(draws, [0.025, 0.975], axis=0)
