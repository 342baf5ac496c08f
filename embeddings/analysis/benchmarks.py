"""Scores on published tests, each with its coverage and a 95% interval.

An item with a word that the model lacks is left out, and counts against the coverage.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from embeddings.analysis.clusters import kmeans
from embeddings.analysis.suites import Item, Suite, standard_suites
from embeddings.caching import Identified
from embeddings.progress import part, report
from embeddings.search import Floats, Ints, nearest_to_each
from embeddings.space import Space

if TYPE_CHECKING:
    import pandas as pd

_Z = 1.96
_QUESTIONS, _WORDS = 256, 1024  # a block of scores that stays in the processor's cache


@dataclass(frozen=True)
class Score:
    test: str
    covered: int
    total: int
    score: float | None = None  # None where too little is covered
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Result(Identified):
    """How one model did on each item of a suite that it was given."""

    suite: Suite
    items: list[Item]
    outcomes: Floats  # right or wrong, or for a pair of words their cosine

    def score(self, section: str | None = None, family: str | None = None) -> Score:
        def wanted(item: Item) -> bool:
            return section in (None, item.section) and family in (None, item.family)

        chosen = [at for at, item in enumerate(self.items) if wanted(item)]
        blank = Score(
            section or family or self.suite.name, len(chosen), sum(map(wanted, self.suite.items))
        )
        if len(chosen) < (1 if self.suite.kind == "analogies" else 4):
            return blank
        items, outcomes = [self.items[at] for at in chosen], self.outcomes[chosen]
        if self.suite.kind == "similarity":
            return _correlation(blank, outcomes, np.array([item.rating for item in items]))
        # Analogies reuse their pairs, so each pair that is asked for counts as one trial.
        return _proportion(blank, float(outcomes.mean()), len({item.words[-2:] for item in items}))


def evaluate(space: Space, *, intervals: bool = False) -> "pd.DataFrame":
    """A table of test, score, covered and total; with `intervals`, also low and high."""
    import pandas as pd

    table = pd.DataFrame([result.score() for result in run([space])[0]])
    table = table.astype({"score": float, "low": float, "high": float})
    return table[["test", "score", "covered", "total", *(["low", "high"] * intervals)]]


def run(spaces: Sequence[Space], suites: Sequence[Suite] | None = None) -> list[list[Result]]:
    """Each model's result on each suite, or on the published ones, on the items that all cover."""
    suites = suites or standard_suites()
    words = {word for suite in suites for item in suite.items for word in item.words}
    known = {word for word in words if all(space.find(word) is not None for space in spaces)}
    covered = [[item for item in suite.items if known.issuperset(item.words)] for suite in suites]
    results = []
    for at, space in enumerate(spaces):
        with part(at, len(spaces), f"Testing {space.card.title}"):
            pairs = zip(suites, covered, strict=True)
            results.append([_result(space, suite, items) for suite, items in pairs])
    return results


def _result(space: Space, suite: Suite, items: list[Item]) -> Result:
    outcomes = _KINDS[suite.kind](space, items) if items else np.empty(0)
    return Result(suite, items if len(outcomes) else [], outcomes)


def _rows(space: Space, items: list[Item]) -> Ints:
    words = list({word for item in items for word in item.words})
    row = dict(zip(words, space.rows(words).tolist(), strict=True))
    return np.array([[row[word] for word in item.words] for item in items])


def _unit(space: Space, rows: Ints) -> Floats:
    return space.vectors[rows] / space.norms[rows][..., None]


def _points(space: Space, rows: Ints) -> Floats:
    return _unit(space, rows[:, 1]) - _unit(space, rows[:, 0]) + _unit(space, rows[:, 2])


def _analogies(space: Space, items: list[Item]) -> Floats:
    """3CosAdd over the whole vocabulary, with case ignored, as in gensim.

    There is no need to find each question's best word, only whether any beats the right one. So
    the vocabulary is taken in blocks, and a question drops out as soon as it is beaten.
    """
    rows = _rows(space, items)
    points, spellings = _points(space, rows), _spellings(space, rows)
    answers = spellings[:, 3].T
    to_beat = np.max([np.einsum("qd,qd->q", points, _unit(space, row)) for row in answers], axis=0)
    to_beat[
        (spellings[:, :3, 0] == spellings[:, 3:, 0]).any(axis=1)
    ] = -np.inf  # an input is never allowed
    own = spellings.reshape(len(rows), -1)
    standing = np.arange(len(rows))
    for start in range(0, len(space), _WORDS):
        report(start / len(space), "Answering analogies")
        block = _unit(space, np.arange(start, min(start + _WORDS, len(space))))
        best = np.empty(len(standing), dtype=np.float32)
        asking, places = points[standing], own[standing] - start
        question, word = np.nonzero((places >= 0) & (places < len(block)))
        for first in range(0, len(standing), _QUESTIONS):
            scores = block @ asking[first : first + _QUESTIONS].T
            here = slice(*np.searchsorted(question, [first, first + _QUESTIONS]))
            scores[places[question[here], word[here]], question[here] - first] = -np.inf
            scores.max(axis=0, out=best[first : first + _QUESTIONS])
        standing = standing[best < to_beat[standing]]
    return np.isin(np.arange(len(rows)), standing).astype(float)


def _spellings(space: Space, rows: Ints) -> Ints:
    """For each row, the rows of that word in every case, repeated to fill a last axis."""
    distinct, where = np.unique(rows, return_inverse=True)
    wanted = [space.words[row].lower() for row in distinct]
    found: dict[str, list[int]] = {word: [] for word in wanted}
    for row, word in enumerate(map(str.lower, space.words)):
        if word in found:
            found[word].append(row)
    width = max(map(len, found.values()))
    return np.array([(found[word] * width)[:width] for word in wanted])[where]


def _similarity(space: Space, items: list[Item]) -> Floats:
    unit = _unit(space, _rows(space, items))
    cosines: Floats = np.einsum("pd,pd->p", unit[:, 0], unit[:, 1])
    return cosines


def _categories(space: Space, items: list[Item]) -> Floats:
    """Purity: a word is right if its category is the commonest in its k-means cluster."""
    names, category = np.unique([item.section for item in items], return_inverse=True)
    if len(names) < 2 or len(items) < 2 * len(names):  # lone words would be pure by default
        return np.empty(0)
    cluster, _ = kmeans(_unit(space, _rows(space, items)[:, 0]), len(names))
    commonest = {label: np.bincount(category[cluster == label]).argmax() for label in set(cluster)}
    return np.array(
        [commonest[label] == own for label, own in zip(cluster, category, strict=True)], float
    )


_KINDS: dict[str, Callable[[Space, list[Item]], Floats]] = {
    "analogies": _analogies,
    "similarity": _similarity,
    "categories": _categories,
}


def _proportion(score: Score, share: float, trials: int) -> Score:
    """With Wilson's interval."""
    scale = 1 + _Z**2 / trials
    middle = (share + _Z**2 / (2 * trials)) / scale
    half = _Z * (share * (1 - share) / trials + _Z**2 / (4 * trials**2)) ** 0.5 / scale
    return replace(score, score=share, low=max(0.0, middle - half), high=min(1.0, middle + half))


def _correlation(score: Score, first: Floats, second: Floats) -> Score:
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


def misses(space: Space, result: Result, section: str, most: int = 100) -> list[tuple[Item, str]]:
    """Analogies of a section that the model got wrong, evenly spread, with what it said."""
    wrong = [
        item
        for item, right in zip(result.items, result.outcomes, strict=True)
        if item.section == section and not right
    ]
    if not (wrong := wrong[:: 1 + len(wrong) // most]):
        return []
    nearest, _ = nearest_to_each(
        _points(space, _rows(space, wrong)), space.vectors, 12, space.norms
    )
    said = []
    for item, rows in zip(wrong, nearest, strict=True):
        asked = {word.lower() for word in item.words[:3]}
        said.append(
            next((space.words[row] for row in rows if space.words[row].lower() not in asked), "")
        )
    return list(zip(wrong, said, strict=True))
