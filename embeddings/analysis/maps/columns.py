"""A visitor's own numbers for words, such as ratings: in bands, and against the model's scores."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from embeddings.analysis.evaluation.intervals import FEWEST_PAIRS
from embeddings.analysis.maps.clusters import Classes
from embeddings.core.arrays import Floats

BANDS = 5


def bands(words: list[str], values: Mapping[str, float]) -> Classes:
    """Up to five bands with about as many words in each, the lowest first.

    Words with no number have the label after the last band's.
    """
    numbers = np.array([values.get(word, np.nan) for word in words])
    is_known = ~np.isnan(numbers)
    known = numbers[is_known]
    tops = np.unique(known)
    if len(tops) > BANDS:
        tops = np.unique(np.quantile(known, np.linspace(0, 1, BANDS + 1)[1:], method="lower"))
    labels = np.where(is_known, np.searchsorted(tops, numbers), len(tops))
    lows = [numbers[labels == band].min() for band in range(len(tops))]
    names = [
        f"{top:g}" if low == top else f"{low:g} to {top:g}"
        for low, top in zip(lows, tops, strict=True)
    ]
    return Classes(labels, names)


@dataclass(frozen=True)
class Correlation:
    pearson: float
    low: float  # of its 95% interval
    high: float
    spearman: float
    chance: float  # unrelated numbers give a Pearson's r within ± this, 95 times in 100


def correlation(scores: Floats, values: Floats) -> Correlation | None:
    """As in Kozlowski, Taddy and Evans (2019). With too few words, or no spread, there is none."""
    from scipy import stats

    if len(scores) < FEWEST_PAIRS or not np.ptp(scores) or not np.ptp(values):
        return None
    found = stats.pearsonr(scores, values)
    low, high = found.confidence_interval()
    freedom = len(scores) - 2
    t = stats.t.ppf(0.975, freedom)
    chance = t / np.sqrt(t**2 + freedom)  # t = r √(n − 2) / √(1 − r²), solved for r
    spearman = stats.spearmanr(scores, values).statistic
    return Correlation(*map(float, (found.statistic, low, high, spearman, chance)))
