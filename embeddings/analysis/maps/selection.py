"""Which words go on a map, and in which groups."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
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
    numbers: dict[str, dict[str, float]] = field(default_factory=dict)  # by column, then word

    def words(self, space: Space) -> list[str]:
        return [space.words[row] for row in self.rows.tolist()]

    @cached_property
    def cache_key(self) -> Any:
        return key_of(self.rows, self.labels, self.groups, self.numbers)

    def group_of(self, space: Space) -> dict[str, str]:
        names = (self.groups[label] for label in self.labels.tolist())
        return dict(zip(self.words(space), names, strict=True))


def _ungrouped(rows: Ints) -> Selection:
    return Selection(rows, np.zeros(len(rows), dtype=np.uint8), [""])


@cached(8)
def most_frequent(space: Space, count: int) -> Selection:
    return _ungrouped(np.arange(min(count, len(space))))


@cached(8)
def random_sample(space: Space, count: int, seed: int) -> Selection:
    return _ungrouped(np.sort(np.random.default_rng(seed).choice(len(space), count, replace=False)))


def listed(
    space: Space, groups: dict[str, str], numbers: dict[str, dict[str, float]] | None = None
) -> Selection:
    """The words of a list that the model has, with any numbers, in the model's spelling."""
    spelling = {word: found for word in groups if (found := space.find(word)) is not None}
    columns = {
        name: {spelling[word]: value for word, value in values.items() if word in spelling}
        for name, values in (numbers or {}).items()
    }
    members = [(found, groups[word]) for word, found in spelling.items()]
    return replace(_grouped(space, members), numbers=columns)


def _grouped(space: Space, members: Iterable[tuple[str, str]]) -> Selection:
    """A word that is in several groups gets a group of its own, named after them all."""
    groups_of: dict[str, list[str]] = {}
    for word, group in members:
        own = groups_of.setdefault(word, [])
        if group and group not in own:
            own.append(group)
    names = [" & ".join(own) for own in groups_of.values()]
    label_of = {name: label for label, name in enumerate(dict.fromkeys(names))}
    labels = np.array([label_of[name] for name in names], int)
    return Selection(space.rows(groups_of), labels, list(label_of))


@cached(64)
def around(space: Space, words: list[str], count: int) -> Selection:
    """Some words, each in a group with its neighbours."""
    members = [(word, word) for word in words]
    for word in words:
        near = space.nearest(space.vector(word), count, exclude=words)
        members += [(neighbour, word) for neighbour, _ in near]
    return _grouped(space, members)


def only(space: Space, chosen: Selection, words: Iterable[str]) -> Selection:
    """Part of a selection, in which each word keeps its group and its numbers."""
    wanted = np.isin(chosen.rows, space.rows(words))
    part = replace(chosen, rows=chosen.rows[wanted], labels=chosen.labels[wanted])
    return listed(space, part.group_of(space), chosen.numbers)


def nearest_on_map(
    space: Space, rows: Ints, place: int, count: int = 10
) -> list[tuple[int, float]]:
    """The places of a word's true neighbours among those drawn, with their cosines."""
    cosines = space.vectors_of(rows) @ normalise(space.vectors[rows[place]]) / space.norms[rows]
    others = [int(at) for at in top_k(cosines, count + 1) if at != place]
    return [(at, float(cosines[at])) for at in others[:count]]
