"""A relation as a direction: how parallel its pairs' arrows are, measured in the full space."""

from dataclasses import dataclass

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, check_choice
from embeddings.data import Pair
from embeddings.space.planes import ladder, principal_axes
from embeddings.space.search import nearest_to_each, normalise
from embeddings.space.space import Space

VIEWS = {"offset": "Along the mean arrow", "pca": "Plain PCA"}
_SHUFFLES = 50


def known_pairs(space: Space, pairs: list[Pair]) -> tuple[list[Pair], list[Pair]]:
    """The pairs that the model has, in its own spelling, and those that it lacks."""
    known, lacking = [], []
    for pair in pairs:
        first, second = map(space.find, pair)
        if first is None or second is None:
            lacking.append(pair)
        else:
            known.append((first, second))
    return list(dict.fromkeys(known)), lacking


def ends(space: Space, pairs: list[Pair]) -> tuple[Floats, Floats]:
    """The unit vectors at the arrows' tails and at their heads."""
    if not pairs:
        raise InputError("Give at least one pair of words that the model knows.")
    return space.unit(first for first, _ in pairs), space.unit(second for _, second in pairs)


def parallelism(offsets: Floats) -> float:
    """The mean cosine between every two arrows, since |Σu|² = Σ|u|² + Σ_{i≠j} u_i·u_j."""
    unit, count = normalise(offsets), len(offsets)
    return float(((unit.sum(axis=0) ** 2).sum() - (unit**2).sum()) / (count * (count - 1)))


@dataclass(frozen=True)
class Measures:
    parallel: float
    shuffled: float  # the same with partners swapped about: what the two kinds alone explain
    agreement: list[float]  # each arrow's cosine with the mean of the others
    answers: list[str]  # where the mean of the others leads from each first word
    right: list[bool]

    @property
    def is_learnt(self) -> bool:
        """Whether there is more to the arrows than shuffled partners would show."""
        return self.parallel > self.shuffled + 0.1 or 2 * sum(self.right) > len(self.right)


def measure(space: Space, pairs: list[Pair]) -> Measures:
    """For two pairs or more."""
    tails, heads = ends(space, pairs)
    offsets, count = heads - tails, len(pairs)
    random, shuffled = np.random.default_rng(0), []
    for _ in range(_SHUFFLES):
        # Each takes the next one's partner, so none keeps its own.
        order = random.permutation(count)
        shuffled.append(parallelism(heads[np.roll(order, 1)] - tails[order]))
    others = (offsets.sum(axis=0) - offsets) / (count - 1)
    nearest, _ = nearest_to_each(tails + others, space.vectors, 2, space.norms)
    answers = [
        next(space.words[row] for row in rows if space.words[row] != first)
        for (first, _), rows in zip(pairs, nearest, strict=True)
    ]
    agreement = (normalise(offsets) * normalise(others)).sum(axis=1)
    right = [
        said.lower() == second.lower() for said, (_, second) in zip(answers, pairs, strict=True)
    ]
    return Measures(
        parallelism(offsets), float(np.mean(shuffled)), agreement.tolist(), answers, right
    )


@dataclass(frozen=True)
class Prediction:
    word: str
    answers: list[tuple[str, float]]


def predict(space: Space, pairs: list[Pair], typed: str, n: int = 5) -> Prediction:
    """Follow the mean arrow from a word. A pair that starts with it is left out of the mean."""
    word = space.words[space.rows([typed])[0]]
    others = [pair for pair in pairs if pair[0] != word]
    if not others:
        raise InputError("To predict from that word, give at least one other pair.")
    tails, heads = ends(space, others)
    point = space.unit([word])[0] + (heads - tails).mean(axis=0)
    return Prediction(word, space.nearest(point, n, exclude=[word]))


@dataclass(frozen=True)
class Arrows:
    pairs: list[Pair]
    tails: Floats
    heads: Floats
    variance: float  # the share of the words' variance that the plane shows


def arrows(
    space: Space, pairs: list[Pair], view: str = "offset", also: list[Pair] | None = None
) -> Arrows:
    """The pairs on a plane, followed by any others, which do not turn it round."""
    check_choice("view", view, VIEWS)
    drawn = pairs + (also or [])
    tails, heads = ends(space, drawn)
    words = np.vstack([tails, heads])
    if view == "offset":
        plane = ladder(tails, heads, added=len(drawn) - len(pairs))
    else:
        plane = principal_axes(np.vstack(ends(space, pairs)))
    share = (words @ plane.T).var(axis=0).sum() / (words.var(axis=0).sum() or 1)
    return Arrows(drawn, tails @ plane.T, heads @ plane.T, float(share))
