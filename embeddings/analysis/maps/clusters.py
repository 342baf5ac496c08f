"""Word classes: k-means for a map's colours, and a tree for a short list."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import key_of
from embeddings.space.search import nearest_to_each, normalise, top_k
from embeddings.space.space import Space

_BLOCK = 20_000
_FITTED = 5_000  # classes are fitted to the first words, and the rest join the nearest
_BLURRED = 500  # from this many, each word is first averaged with its neighbours


@dataclass(frozen=True)
class Classes:
    labels: Ints  # of each word
    names: list[str]  # of each class

    @cached_property
    def cache_key(self) -> Hashable:
        return key_of(self.labels, self.names)


def kmeans(unit: Floats, count: int, tries: int = 10) -> tuple[Ints, Floats]:
    """Each row's cluster, and the clusters' directions."""
    from sklearn.cluster import KMeans

    distinct = len(np.unique(unit[: max(200, 5 * count)], axis=0))
    fitted = KMeans(min(count, distinct), n_init=tries, random_state=0).fit(unit)
    return fitted.labels_, normalise(fitted.cluster_centers_)


def word_classes(space: Space, rows: Ints, count: int) -> Classes:
    """k-means classes, each named by the three words nearest to its centre."""
    unit = space.unit_rows(rows[:_FITTED])
    blurred = unit
    if len(unit) >= _BLURRED:
        # In many dimensions, plain k-means cuts through neighbourhoods, and the map is confetti.
        near, _ = nearest_to_each(unit, unit, 8)
        for _ in range(4):
            blurred = normalise(sum(blurred[column] for column in near.T))  # type: ignore[arg-type]
    fitted, centres = kmeans(blurred, count, tries=1 if len(unit) >= _BLURRED else 10)
    rest = (rows[start : start + _BLOCK] for start in range(_FITTED, len(rows), _BLOCK))
    joined = (np.argmax(space.vectors[block] @ centres.T, axis=1) for block in rest)
    labels = np.concatenate([fitted, *joined])
    names = []
    for label, centre in enumerate(centres):
        members = np.flatnonzero(labels[:_FITTED] == label)
        typical = members[top_k(unit[members] @ centre, 3)]
        names.append(", ".join(space.words[row] for row in rows[typical]))
    return Classes(labels, names)


@dataclass(frozen=True)
class Tree:
    words: list[str]  # in the order of the leaves
    places: Floats  # for each fork, four corners: their places among the leaves
    heights: Floats  # and their cosine distances


def tree(space: Space, words: list[str]) -> Tree:
    """Average-linkage clustering by cosine distance."""
    from scipy.cluster import hierarchy

    distances = np.maximum(0, 1 - similarities(space, words))[np.triu_indices(len(words), 1)]
    linkage = hierarchy.linkage(distances, "average", optimal_ordering=True)
    drawn = hierarchy.dendrogram(linkage, no_plot=True)
    places = (np.array(drawn["icoord"]) - 5) / 10  # SciPy sets leaves at 5, 15, 25…
    return Tree([words[leaf] for leaf in drawn["leaves"]], places, np.array(drawn["dcoord"]))


def similarities(space: Space, words: list[str]) -> Floats:
    unit = space.unit(words)
    return unit @ unit.T
