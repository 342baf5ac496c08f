"""A vector for each single use of a word, made from the words around it.

These are à la carte embeddings (Khodak et al. 2018), as conText uses them to compare the parts
of a corpus (Rodriguez, Spirling and Stewart 2023). One model serves every part, so nothing has
to be retrained or aligned.

    use = unit(Σ a / (a + frequency(c)) · (unit(v_c) − centre)),  over the words c within five
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from embeddings.analysis.usage.kept import Text, kept_text
from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import cached
from embeddings.core.progress import report
from embeddings.space.search import normalise
from embeddings.space.space import Space

WINDOW = 5
STEPS = np.array([*range(-WINDOW, 0), *range(1, WINDOW + 1)])
FEWEST_USES = 10  # in a part; the mean of fewer is mostly noise
MOST_USES = 5_000  # of a word, taken evenly through the text; more would add little but time

_SMOOTHING = 0.003  # a: words more frequent than this count for less than half
_BATCH = 100_000  # uses
_TEACHERS, _TEACHING_USES = 5_000, 200  # the words from which the way back is learnt
_RIDGE = 0.01


@dataclass(frozen=True)
class UseVectors:
    """A word's uses, in the order of the text. One with no known word near it is left out."""

    row: int
    places: Ints
    vectors: Floats


@dataclass(frozen=True)
class Pooled:
    """A word's uses, averaged within each document.

    Uses in one document are much alike, so a document with n of them weighs √n, and not n.
    """

    means: Floats
    weights: Floats
    firsts: Ints  # which of the uses each document begins with


def use_vectors(
    space: Space, rows: Ints, places: list[Ints], most: int = MOST_USES
) -> Iterator[UseVectors]:
    """The vectors of each word's uses, at the places given for it."""
    text, weighted = kept_text(space), _weighted(space)
    chosen = [
        each[np.linspace(0, len(each) - 1, min(most, len(each)), dtype=int)] for each in places
    ]
    reached = np.cumsum([len(each) for each in chosen])
    for batch in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(reached // _BATCH)) + 1):
        if not len(batch):
            return
        around = text.beside(np.concatenate([chosen[at] for at in batch]), STEPS)
        is_known = (around >= 0) & (around < len(space))
        sizes = is_known.sum(axis=1)
        firsts = np.concatenate([[0], np.cumsum(sizes)])
        ones = np.ones(firsts[-1], np.float32)
        contexts = sparse.csr_array((ones, around[is_known], firsts), (len(around), len(space)))
        vectors, done = normalise(contexts @ weighted), 0
        for at in batch.tolist():
            kept = np.flatnonzero(sizes[done : done + len(chosen[at])])
            yield UseVectors(int(rows[at]), chosen[at][kept], vectors[done + kept])
            done += len(chosen[at])


def places_of(text: Text, rows: Ints) -> list[Ints]:
    """Where each of many words is used."""
    places = np.flatnonzero(np.isin(text.tokens, rows, kind="table"))
    numbers = text.tokens[places]
    # NumPy sorts 16-bit numbers in linear time.
    order = np.argsort(numbers.astype(np.min_scalar_type(rows.max(initial=0))), kind="stable")
    places, numbers = places[order], numbers[order]
    bounds = zip(numbers.searchsorted(rows), numbers.searchsorted(rows, "right"), strict=True)
    return [places[first:last] for first, last in bounds]


def pooled(vectors: Floats, units: Ints) -> Pooled:
    """Average uses, which are in order, by the document that each is in."""
    firsts = np.flatnonzero(np.diff(units, prepend=-1))
    sizes = np.diff(firsts, append=len(units)).astype(np.float32)
    return Pooled(np.add.reduceat(vectors, firsts) / sizes[:, None], np.sqrt(sizes), firsts)


@cached(200_000_000, lambda vectors: vectors.nbytes)
def _weighted(space: Space) -> Floats:
    """What each word adds to a use that it is near."""
    text = kept_text(space)
    frequency = (text.counts[: len(space)] / len(text.tokens)).astype(np.float32)
    weight = _SMOOTHING / (_SMOOTHING + frequency)
    vectors = normalise(space.vectors)
    vectors -= (weight * frequency) @ vectors / (weight @ frequency)
    vectors *= weight[:, None]
    return vectors


def way_back(space: Space) -> Floats:
    """The matrix A that takes a word's mean use to the word's own vector.

    It minimises Σ log(count) · |unit(mean use) A − unit(v)|² over the frequent words, with a ridge.
    """
    text, rows = kept_text(space), np.arange(min(len(space), _TEACHERS))
    means = np.zeros((len(rows), space.dimensions))
    for each in use_vectors(space, rows, places_of(text, rows), _TEACHING_USES):
        means[each.row] = each.vectors.sum(axis=0)
        if each.row % 200 == 0:
            report(each.row / len(rows), "Averaging each word's uses")
    inputs = normalise(means)
    weighted = inputs.T * np.log1p(text.counts[rows])
    gram = weighted @ inputs
    ridge = (_RIDGE * gram.trace() / len(gram) or 1) * np.eye(len(gram))
    return np.linalg.solve(gram + ridge, weighted @ space.unit_rows(rows)).astype(np.float32)
