"""How similar each of several models finds the same pairs of words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from embeddings.analysis.evaluation.intervals import Score, with_correlation
from embeddings.analysis.relations import parallelism
from embeddings.core import limits
from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError
from embeddings.data import Pair
from embeddings.files.archives import Source
from embeddings.files.documents import read_lines
from embeddings.files.tables import Shape
from embeddings.space.space import Space
from embeddings.text.dictionaries import read_dictionary

_COMMON = 10_000  # words from which pairs are drawn by chance
_EXAMPLES = "coffee tea, cat dog, king queen, hot cold, car road, bank money, bank river, moon salt"


@dataclass(frozen=True)
class Similarities:
    pairs: list[Pair]
    cosines: Floats  # pairs × models; NaN where a model lacks a word
    chance: list[float]  # for each model, the mean cosine of two common words
    agreements: list[Score]  # of each later model with the first
    notes: Sequence[str] = ()  # how a file of pairs was read


def examples(space: Space) -> list[Pair]:
    """Some English pairs, near and far, if the model has most of them."""
    pairs = [(first, second) for first, second in map(str.split, _EXAMPLES.split(","))]
    known = [pair for pair in pairs if all(map(space.find, pair))]
    return known if 2 * len(known) >= len(pairs) else []


def of_pairs(spaces: Sequence[Space], pairs: list[Pair], notes: Sequence[str] = ()) -> Similarities:
    """Each model has a scale of its own, so two are compared by the order of their cosines."""
    if not 1 <= len(pairs) <= limits.MEASURED_PAIRS:
        raise InputError(f"Give 1 to {limits.MEASURED_PAIRS:,} pairs, as in: coffee, tea")
    cosines = np.column_stack([_cosines(space, pairs) for space in spaces])
    agreements = []
    for at, space in enumerate(spaces[1:], 1):
        both = cosines[~np.isnan(cosines[:, [0, at]]).any(axis=1)]
        blank = Score(space.card.title, len(both), len(pairs))
        agreements.append(with_correlation(blank, both[:, 0], both[:, at]))
    return Similarities(pairs, cosines, list(map(_chance, spaces)), agreements, notes)


def of_file(spaces: Sequence[Space], source: Source, shape: Shape) -> Similarities:
    """The same for the two columns of a table that hold the models' words."""

    def known(word: str) -> bool:
        return any(space.find(word) for space in spaces)

    table = read_dictionary(read_lines(source), known, known, shape)
    return of_pairs(spaces, table.pairs, table.notes)


def _cosines(space: Space, pairs: list[Pair]) -> Floats:
    covered = [at for at, pair in enumerate(pairs) if all(map(space.find, pair))]
    first, second = (space.unit(pairs[at][side] for at in covered) for side in (0, 1))
    cosines = np.full(len(pairs), np.nan, dtype=np.float32)
    cosines[covered] = np.einsum("pd,pd->p", first, second)
    return cosines


def _chance(space: Space) -> float:
    """The mean cosine between every two of the commonest words."""
    return parallelism(space.vectors[:_COMMON].astype(np.float64)) if len(space) > 1 else 0.0
