"""Questions about a word and those around it."""

from dataclasses import dataclass

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError
from embeddings.space.planes import flatten, without
from embeddings.space.search import normalise, top_k
from embeddings.space.space import Query, Space

_SENSE_POOL, _SENSE_WORDS = 400, 7


def neighbourhood(space: Space, query: Query, words: list[str]) -> Floats:
    """The query and then its neighbours, on the plane where they spread most."""
    return flatten(normalise(np.vstack([query.vector, space.vectors[space.rows(words)]])))


@dataclass(frozen=True)
class Comparison:
    cosine: float
    degrees: float
    dot: float  # of the vectors as the model holds them, like the next two
    lengths: tuple[float, float]
    distance: float
    ranks: tuple[int, int]  # of the second among the first's neighbours, and the reverse
    shared: list[str]
    only: tuple[list[str], list[str]]


def compare(space: Space, first: Query, second: Query, n: int = 20) -> Comparison:
    """Two points: the angle between them, how each ranks for the other, and whom they share.

    cosine = u·v / (|u| |v|), and distance² = |u|² + |v|² − 2 u·v.
    """
    cosine = float(np.clip(normalise(first.vector) @ normalise(second.vector), -1, 1))
    own = first.words + second.words

    def rank(query: Query) -> int:
        scores = np.delete(space.cosines(query.vector), space.rows(space.resolve(own)[0]))
        return 1 + int(np.count_nonzero(scores > cosine))

    a, b = ([word for word, _ in space.nearest(q.vector, n, exclude=own)] for q in (first, second))
    only = [word for word in a if word not in b], [word for word in b if word not in a]
    shared = [word for word in a if word in b]
    u, v = (space.vector(each.word) if each.word else each.vector for each in (first, second))
    return Comparison(
        cosine=cosine,
        degrees=float(np.degrees(np.arccos(cosine))),
        dot=float(u @ v),
        lengths=(float(np.linalg.norm(u)), float(np.linalg.norm(v))),
        distance=float(np.linalg.norm(u - v)),
        ranks=(rank(first), rank(second)),
        shared=shared,
        only=only,
    )


def odd_one_out(space: Space, words: list[str]) -> list[tuple[str, float]]:
    """Each word's cosine with the mean of them all, the oddest first: gensim's `doesnt_match`."""
    if len(words) < 3:
        raise InputError("Give at least three words that the model knows.")
    unit = space.unit(words)
    fits = unit @ normalise(unit.mean(axis=0))
    return sorted(zip(words, fits.tolist(), strict=True), key=lambda pair: pair[1])


def senses(space: Space, query: Query, count: int = 3) -> list[list[str]]:
    """Groups of neighbours that are close to the word, but not to one another.

    A word's vector is roughly a blend of its senses (Arora et al. 2018). What all its neighbours
    share, the word itself, is taken away; those that still agree make a group. Clustering them
    all would only subdivide the commonest sense, so groups are picked one at a time, each as
    unlike the earlier ones as it can be.
    """
    near = [word for word, _ in space.nearest(query.vector, _SENSE_POOL, exclude=query.words)]
    forms = [word.lower() for word in query.words if len(word) > 2]
    near = [word for word in near if not any(form in word.lower() for form in forms)] or near
    size = min(_SENSE_WORDS, len(near) // count)
    if size == 0:
        raise InputError("This model has too few words to tell senses apart.")
    unit, centre = space.unit(near), normalise(query.vector)
    closeness, rest = unit @ centre, normalise(without(unit, centre))
    affinity = rest @ rest.T + closeness
    free, chosen, groups = np.ones(len(near), dtype=bool), np.zeros((1, space.dimensions)), []
    for _ in range(count):
        # Each word that is still free proposes a group around itself.
        candidates = top_k(np.where(free, affinity[free], -np.inf), size)
        centres = normalise(unit[candidates].mean(axis=1))
        tightness = np.linalg.norm(rest[candidates].mean(axis=1), axis=1)
        likeness = (centres @ chosen.T).max(axis=1)
        best = np.argmax(closeness[candidates].mean(axis=1) + 0.3 * tightness - 0.6 * likeness)
        free[candidates[best]] = False
        chosen = np.vstack([chosen, centres[best]])
        groups.append([near[at] for at in sorted(candidates[best])])
    return groups
