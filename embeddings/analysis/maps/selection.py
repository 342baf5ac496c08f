"""Which words go on a map, and in which groups."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from embeddings.core.arrays import Ints
from embeddings.core.caching import cached, key_of
from embeddings.space.search import normalise, top_k
from embeddings.space.space import Space


@dataclass(frozen=True)
class Selection:
    rows: Ints  # in the order in which they should be labelled
    labels: Ints  # each word's group
    groups: list[str]

    def words(self, space: Space) -> list[str]:
        return [space.words[row] for row in self.rows.tolist()]

    @cached_property
    def cache_key(self) -> Any:
        return key_of(self.rows, self.labels, self.groups)


def _ungrouped(rows: Ints) -> Selection:
    return Selection(rows, np.zeros(len(rows), dtype=np.uint8), [""])


@cached(8)
def most_frequent(space: Space, count: int) -> Selection:
    return _ungrouped(np.arange(min(count, len(space))))


@cached(8)
def random_sample(space: Space, count: int, seed: int) -> Selection:
    return _ungrouped(np.sort(np.random.default_rng(seed).choice(len(space), count, replace=False)))


def listed(space: Space, groups: dict[str, str]) -> Selection:
    """The words of a list that the model has. One that is spelt twice keeps its first group."""
    rows: dict[int, str] = {}
    for word, group in groups.items():
        if (found := space.find(word)) is not None:
            rows.setdefault(space.index[found], group)
    names = list(dict.fromkeys(rows.values()))
    return Selection(
        np.array(list(rows), int), np.array([names.index(g) for g in rows.values()], int), names
    )


@cached(64)
def around(space: Space, words: list[str], count: int) -> Selection:
    """Some words, each in a group with its neighbours."""
    groups = {word: word for word in words}
    for word in words:
        for neighbour, _ in space.nearest(space.vector(word), count, exclude=words):
            groups.setdefault(neighbour, word)
    return listed(space, groups)


def nearest_on_map(
    space: Space, rows: Ints, place: int, count: int = 10
) -> list[tuple[int, float]]:
    """The places of a word's true neighbours among those drawn, with their cosines."""
    cosines = space.vectors_of(rows) @ normalise(space.vectors[rows[place]]) / space.norms[rows]
    others = [int(at) for at in top_k(cosines, count + 1) if at != place]
    return [(at, float(cosines[at])) for at in others[:count]]
