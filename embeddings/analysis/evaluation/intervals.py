"""A score with its coverage and a 95% interval."""

from dataclasses import dataclass, replace

import numpy as np

from embeddings.core.arrays import Floats

_Z = 1.96
FEWEST_PAIRS = 4  # for which a correlation has an interval


@dataclass(frozen=True)
class Score:
    test: str
    covered: int
    total: int
    score: float | None = None  # None where too little is covered
    low: float | None = None
    high: float | None = None
    reason: str = "too few of its words are known"  # why, if there is no score

    def __str__(self) -> str:
        if self.score is None:
            return self.reason
        return f"{self.score:.3f} ({self.low:.2f} to {self.high:.2f})"


def with_proportion(score: Score, share: float, trials: int) -> Score:
    """With Wilson's interval."""
    scale = 1 + _Z**2 / trials
    middle = (share + _Z**2 / (2 * trials)) / scale
    half = _Z * (share * (1 - share) / trials + _Z**2 / (4 * trials**2)) ** 0.5 / scale
    return replace(score, score=share, low=max(0.0, middle - half), high=min(1.0, middle + half))


def with_correlation(score: Score, first: Floats, second: Floats) -> Score:
    """Spearman's, with the interval of Fieller, Hartley and Pearson (1957)."""
    from scipy.stats import spearmanr

    if score.total < FEWEST_PAIRS:
        return replace(score, reason=f"too few pairs: it takes {FEWEST_PAIRS}")
    if len(first) < FEWEST_PAIRS:
        return score
    if not (np.ptp(first) and np.ptp(second)):
        return replace(score, reason="every pair has the same value")
    rho = float(spearmanr(first, second).statistic)
    half = _Z * (1.06 / (len(first) - 3)) ** 0.5
    low, high = np.tanh(
        np.arctanh(np.clip(rho, -0.9999, 0.9999)) + np.array([-half, half])
    ).tolist()
    return replace(score, score=rho, low=min(low, rho), high=max(high, rho))
