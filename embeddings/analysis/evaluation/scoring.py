"""Scores on published tests, each with its coverage and a 95% interval.

An item with a word that the model lacks is left out, and counts against the coverage.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from embeddings.analysis.evaluation import batch_analogies
from embeddings.analysis.evaluation.intervals import Score, with_correlation, with_proportion
from embeddings.analysis.evaluation.suites import Suite, standard_suites
from embeddings.analysis.maps.clusters import kmeans
from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import Identified
from embeddings.core.progress import part
from embeddings.space.search import nearest_to_each
from embeddings.space.space import Space
from embeddings.text.questions import Item

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Result(Identified):
    """How one model did on each item of a suite that it was given."""

    suite: Suite
    items: list[Item]
    outcomes: Floats  # right or wrong, or for a pair of words their cosine

    def score(self, section: str | None = None, family: str | None = None) -> Score:
        sections = set(self.suite.families[family] if family else self.suite.sections)

        def wanted(item: Item) -> bool:
            return section in (None, item.section) and item.section in sections

        chosen = [at for at, item in enumerate(self.items) if wanted(item)]
        blank = Score(
            section or family or self.suite.name, len(chosen), sum(map(wanted, self.suite.items))
        )
        if len(chosen) < (1 if self.suite.kind == "analogies" else 4):
            return blank
        items, outcomes = [self.items[at] for at in chosen], self.outcomes[chosen]
        if self.suite.kind == "similarity":
            return with_correlation(blank, outcomes, np.array([item.rating for item in items]))
        # Analogies reuse their pairs, so each pair that is asked for counts as one trial.
        return with_proportion(
            blank, float(outcomes.mean()), len({item.words[-2:] for item in items})
        )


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


def _analogies(space: Space, items: list[Item]) -> Floats:
    sections = [item.section for item in items]
    return batch_analogies.are_right(space, _rows(space, items), sections).astype(float)


def _similarity(space: Space, items: list[Item]) -> Floats:
    unit = space.unit_rows(_rows(space, items))
    cosines: Floats = np.einsum("pd,pd->p", unit[:, 0], unit[:, 1])
    return cosines


def _categories(space: Space, items: list[Item]) -> Floats:
    """Purity: a word is right if its category is the commonest in its k-means cluster."""
    names, category = np.unique([item.section for item in items], return_inverse=True)
    if len(names) < 2 or len(items) < 2 * len(names):  # lone words would be pure by default
        return np.empty(0)
    cluster, _ = kmeans(space.unit_rows(_rows(space, items)[:, 0]), len(names))
    commonest = {label: np.bincount(category[cluster == label]).argmax() for label in set(cluster)}
    return np.array(
        [commonest[label] == own for label, own in zip(cluster, category, strict=True)], float
    )


_KINDS: dict[str, Callable[[Space, list[Item]], Floats]] = {
    "analogies": _analogies,
    "similarity": _similarity,
    "categories": _categories,
}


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
        batch_analogies.points(space, _rows(space, wrong)), space.vectors, 12, space.norms
    )
    said = []
    for item, rows in zip(wrong, nearest, strict=True):
        asked = {word.lower() for word in item.words[:3]}
        said.append(
            next((space.words[row] for row in rows if space.words[row].lower() not in asked), "")
        )
    return list(zip(wrong, said, strict=True))
