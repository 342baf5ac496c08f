"""Scores on published tests, each with its coverage and a 95% interval.

An item with a word that the model lacks is left out, and counts against the coverage.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from embeddings.analysis.evaluation import batch_analogies
from embeddings.analysis.evaluation.intervals import Score, with_correlation, with_proportion
from embeddings.analysis.evaluation.suites import Suite, standard_suites
from embeddings.analysis.maps.clusters import kmeans
from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import Identified
from embeddings.core.errors import quoted
from embeddings.core.progress import part
from embeddings.space.search import nearest_to_each
from embeddings.space.space import Space
from embeddings.text.questions import Item

if TYPE_CHECKING:
    import pandas as pd

_CANDIDATES = 12  # enough to get past a question's own three words, in several cases


@dataclass(frozen=True)
class Result(Identified):
    """How one model did on each item of a suite that it was given."""

    suite: Suite
    items: list[Item]
    outcomes: Floats  # right or wrong, or for a pair of words their cosine

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        """Where each section's items are."""
        places: dict[str, list[int]] = {section: [] for section in self.suite.sections}
        for at, item in enumerate(self.items):
            places[item.section].append(at)
        return places

    def score(self, section: str | None = None, family: str | None = None) -> Score:
        """The score on one section, on a family of sections, or else on the whole suite."""
        sections: Iterable[str] = self.suite.sections
        if section is not None:
            sections = [section]
        elif family is not None:
            sections = self.suite.families[family]
        chosen = [at for each in sections for at in self._places[each]]
        total = sum(self.suite.sections[each] for each in sections)
        blank = Score(section or family or self.suite.name, len(chosen), total)

        if len(self.outcomes) < len(self.items):  # they were too few to be given
            return blank
        items, outcomes = [self.items[at] for at in chosen], self.outcomes[chosen]
        if self.suite.kind == "similarity":
            return with_correlation(blank, outcomes, np.array([item.rating for item in items]))
        if not items:
            return blank
        # Analogies reuse their pairs, so each pair that is asked for counts as one trial.
        trials = len({item.words[-2:] for item in items})
        return with_proportion(blank, float(outcomes.mean()), trials)

    def missed(self, section: str) -> list[Item]:
        return [self.items[at] for at in self._places[section] if not self.outcomes[at]]


def evaluate(space: Space, *, intervals: bool = False) -> "pd.DataFrame":
    """A table of test, score, covered and total; with `intervals`, also low and high."""
    import pandas as pd

    table = pd.DataFrame([result.score() for result in run([space])[0]])
    table = table.astype({"score": float, "low": float, "high": float})
    columns = ["test", "score", "covered", "total"]
    if intervals:
        columns += ["low", "high"]
    if note := inheritance_note(space):
        warnings.warn(note, stacklevel=2)
    return table[columns]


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
    return Result(suite, items, outcomes)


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
    return _are_pure(cluster, category)


def purity_by_chance(items: list[Item]) -> float:
    """The mean purity of words dealt at random into as many clusters as they have categories."""
    names, category = np.unique([item.section for item in items], return_inverse=True)
    random, cluster = np.random.default_rng(0), np.arange(len(items)) % len(names)
    return float(np.mean([_are_pure(random.permutation(cluster), category) for _ in range(50)]))


def _are_pure(cluster: Ints, category: Ints) -> Floats:
    commonest = {label: np.bincount(category[cluster == label]).argmax() for label in set(cluster)}
    return np.array(
        [commonest[label] == own for label, own in zip(cluster, category, strict=True)], float
    )


_KINDS: dict[str, Callable[[Space, list[Item]], Floats]] = {
    "analogies": _analogies,
    "similarity": _similarity,
    "categories": _categories,
}


def answers(space: Space, analogies: list[Item]) -> list[str]:
    """What the model says to each analogy."""
    points = batch_analogies.points(space, _rows(space, analogies))
    nearest, _ = nearest_to_each(points, space.vectors, _CANDIDATES, space.norms)
    said = []
    for item, rows in zip(analogies, nearest, strict=True):
        asked = {(space.find(word) or word).lower() for word in item.words[:3]}
        others = (space.words[row] for row in rows if space.words[row].lower() not in asked)
        said.append(next(others, ""))
    return said


def inheritance_note(space: Space) -> str | None:
    """The warning that goes with the scores of a model that started from another."""
    if space.history is None or space.history.inherited is None:
        return None
    own, first = quoted([space.card.title]), quoted([space.history.inherited.title])
    return (
        f"{own} started from {first}, so its scores are mostly that model's. They say little about "
        "what it learnt from its own text."
    )
