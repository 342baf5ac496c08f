"""A relation as a direction: how parallel its pairs' arrows are, measured in the full space."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from embeddings.analysis.truths import is_same_name
from embeddings.core.arrays import Floats, Ints
from embeddings.core.errors import InputError, check_choice
from embeddings.data import Pair
from embeddings.space.planes import ladder, turned_pca
from embeddings.space.search import nearest_to_each, normalise
from embeddings.space.space import Space

VIEWS = {"pca": "Plain PCA", "offset": "Along the mean arrow"}
METHODS = {"mean": "Their mean", "component": "Their first component"}
_SHUFFLES = 50
_COMMON = 20_000  # random words are drawn from this many, so that they are ones people know


def known_pairs(space: Space, pairs: list[Pair]) -> tuple[list[Pair], list[Pair]]:
    """The pairs that the model has, in its own spelling, and those that it lacks.

    Any that `idle_pairs` lists are in neither.
    """
    known, lacking = [], []
    for pair in pairs:
        first, second = map(space.find, pair)
        if first is None or second is None:
            lacking.append(pair)
        elif first != second:
            known.append((first, second))
    return list(dict.fromkeys(known)), lacking


def idle_pairs(space: Space, pairs: list[Pair]) -> list[Pair]:
    """Those that add nothing: in the model's spelling, they are one word twice or a repeat."""
    seen, idle = set(), []
    for pair in pairs:
        first, second = spelt = tuple(map(space.find, pair))
        if None not in spelt and (first == second or spelt in seen):
            idle.append(pair)
        seen.add(spelt)
    return idle


def ends(space: Space, pairs: list[Pair]) -> tuple[Floats, Floats]:
    """The unit vectors at the arrows' tails and at their heads."""
    if not pairs:
        raise InputError("Give at least one pair of words that the model knows.")
    return space.unit(first for first, _ in pairs), space.unit(second for _, second in pairs)


def combined(offsets: Floats, method: str = "mean") -> Floats:
    """One arrow for many: their mean, or as much of that as lies along their first component."""
    check_choice("way to combine pairs", method, METHODS)
    mean: Floats = offsets.mean(axis=0)
    if method == "mean":
        return mean
    component: Floats = np.linalg.svd(offsets, full_matrices=False)[2][0]
    return component * float(component @ mean)


def parallelism(offsets: Floats) -> float:
    """The mean cosine between every two arrows, since |Σu|² = Σ|u|² + Σ_{i≠j} u_i·u_j."""
    unit, count = normalise(offsets), len(offsets)
    return float(((unit.sum(axis=0) ** 2).sum() - (unit**2).sum()) / (count * (count - 1)))


def shuffled_partners(pairs: list[Pair], seed: int) -> list[Pair]:
    """The same words, each with another's partner."""
    if len(pairs) < 2:
        raise InputError("Give at least two pairs, so that they can swap partners.")
    partners = _derangement(len(pairs), np.random.default_rng(seed))
    return [(first, pairs[at][1]) for (first, _), at in zip(pairs, partners, strict=True)]


def _derangement(count: int, random: np.random.Generator) -> Ints:
    """In a random ring, each takes the next one's place, so none keeps its own."""
    ring = random.permutation(count)
    places = np.empty(count, dtype=np.intp)
    places[ring] = np.roll(ring, 1)
    return places


def random_pairs(space: Space, count: int, seed: int) -> list[Pair]:
    """Pairs with no relation at all, to show what a picture makes of nothing."""
    pool = [word for word in space.words[:_COMMON] if word[:1].isalpha()]
    if len(pool) < 2 * count:
        raise InputError(f"This model has too few words to make {count} random pairs.")
    drawn = np.random.default_rng(seed).choice(len(pool), (count, 2), replace=False)
    return [(pool[first], pool[second]) for first, second in drawn]


def parallelism_by_chance(count: int) -> float:
    """What so many random arrows on a plane stay under, nineteen times in twenty."""
    draws = np.random.default_rng(0).normal(size=(400, count, 2))
    return float(np.quantile([parallelism(arrows) for arrows in draws], 0.95))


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
    random = np.random.default_rng(0)
    shuffled = [parallelism(heads[_derangement(count, random)] - tails) for _ in range(_SHUFFLES)]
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
    truth: str | None  # the right answer, if it is known: in the model's spelling if it has one
    rank: int | None  # of the truth, if the model has it and it is not the word itself


def predict(
    space: Space,
    pairs: list[Pair],
    typed: str,
    n: int = 5,
    truths: Sequence[str] = (),
    method: str = "mean",
) -> Prediction:
    """Follow the combined arrow from a word. A pair that starts with it is left out of that.

    Any of several right answers counts if it comes first. Otherwise the usual one, which is the
    first of them that the model has, is ranked in its best spelling.
    """
    word = space.words[space.rows([typed])[0]]
    others = [pair for pair in pairs if pair[0] != word]
    if not others:
        raise InputError("To predict from that word, give at least one other pair.")
    tails, heads = ends(space, others)
    point = space.unit([word])[0] + combined(heads - tails, method)
    answers = space.nearest(point, n, exclude=[word])
    ranked = [truth for truth in space.resolve(truths)[0] if truth != word]
    if not ranked:
        return Prediction(word, answers, next(iter(truths), None), None)
    cosines = space.cosines(point)
    usual = [each for each in ranked if each == answers[0][0] or is_same_name(each, ranked[0])]
    rank, truth = min((space.rank(each, cosines, [word]), each) for each in usual)
    return Prediction(word, answers, truth, rank)


@dataclass(frozen=True)
class Arrows:
    pairs: list[Pair]
    tails: Floats
    heads: Floats
    variance: float  # the share of the pairs' own words' variance that the plane shows
    parallel: float | None  # the mean cosine between the arrows on the plane, if there are two


def arrows(
    space: Space,
    pairs: list[Pair],
    view: str = "pca",
    also: list[Pair] | None = None,
    method: str = "mean",
) -> Arrows:
    """The pairs on a plane, followed by any others, which do not turn it round."""
    check_choice("view", view, VIEWS)
    drawn, count = pairs + (also or []), len(pairs)
    tails, heads = ends(space, drawn)
    if view == "offset":
        middles, half = (tails + heads) / 2, combined((heads - tails)[:count], method) / 2
        plane = ladder(middles - half, middles + half, added=len(drawn) - count)
    else:
        plane = turned_pca(tails[:count], heads[:count])
    words = np.vstack([tails[:count], heads[:count]])
    share = (words @ plane.T).var(axis=0).sum() / (words.var(axis=0).sum() or 1)
    tails, heads = tails @ plane.T, heads @ plane.T
    parallel = parallelism((heads - tails)[:count]) if count > 1 else None
    return Arrows(drawn, tails, heads, float(share), parallel)
