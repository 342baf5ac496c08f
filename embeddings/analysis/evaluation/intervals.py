"""A score with its coverage and a 95% interval."""

from dataclasses import dataclass, replace

import numpy as np

from embeddings.core.arrays import Floats

_Z = 1.96


@dataclass(frozen=True)
class Score:
    test: str
    covered: int
    total: int
    score: float | None = None  # None where too little is covered
    low: float | None = None
    high: float | None = None


def with_proportion(score: Score, share: float, trials: int) -> Score:
    """With Wilson's interval."""
    scale = 1 + _Z**2 / trials
    middle = (share + _Z**2 / (2 * trials)) / scale
    half = _Z * (share * (1 - share) / trials + _Z**2 / (4 * trials**2)) ** 0.5 / scale
    return replace(score, score=share, low=max(0.0, middle - half), high=min(1.0, middle + half))


def with_correlation(score: Score, first: Floats, second: Floats) -> Score:
    """Spearman's, with the interval of Fieller, Hartley and Pearson (1957)."""
    from scipy.stats import spearmanr

    if not (np.ptp(first) and np.ptp(second)):
        return score
    rho = float(spearmanr(first, second).statistic)
    half = _Z * (1.06 / (len(first) - 3)) ** 0.5
    low, high = np.tanh(
        np.arctanh(np.clip(rho, -0.9999, 0.9999)) + np.array([-half, half])
    ).tolist()
    return replace(score, score=rho, low=min(low, rho), high=max(high, rho))
