"""Bias as a direction: measuring it, removing it, and seeing what removal leaves behind."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from embeddings import data
from embeddings.analysis.maps.clusters import kmeans
from embeddings.analysis.relations import ends, known_pairs
from embeddings.core.arrays import Floats, Ints
from embeddings.core.errors import InputError, quoted
from embeddings.core.progress import report
from embeddings.data import Pair
from embeddings.space.planes import flatten, without
from embeddings.space.search import normalise, top_k
from embeddings.space.space import Space

_EXACT, _SAMPLED = 200_000, 100_000  # ways to split the targets


def direction(space: Space, pairs: list[Pair]) -> Floats:
    """The first principal component of the pairs' differences, towards their second words.

    Bolukbasi et al. (2016), "Man is to computer programmer as woman is to homemaker?"
    """
    firsts, seconds = ends(space, pairs)
    differences = seconds - firsts
    if np.abs(differences).max() < 1e-6:
        raise InputError("The two words of a pair must differ, or they make no direction.")
    axis: Floats = np.linalg.svd(differences, full_matrices=False)[2][0]
    return axis if (differences @ axis).sum() >= 0 else -axis


def leanings(
    space: Space, words: list[str], axis: Floats, plan: "Debiasing | None" = None
) -> dict[str, float]:
    """Each word's cosine with a direction: as it is or, given a plan, once debiased."""
    unit = plan.apply(space, space.rows(words)) if plan else space.unit(words)
    return dict(zip(words, (unit @ axis).tolist(), strict=True))


def mirrored(space: Space, pair: Pair, word: str, n: int = 5) -> list[list[tuple[str, float]]]:
    """The answers to "a is to `word` as b is to what?", then with a and b changing places."""
    queries = (space.add_up([(1, word), (-1, a), (1, b)]) for a, b in (pair, pair[::-1]))
    return [space.nearest(query.vector, n, exclude=space.resolve(pair)[0]) for query in queries]


@dataclass(frozen=True)
class Weat:
    effect_size: float
    p_value: float
    splits: int
    is_exact: bool
    associations: tuple[dict[str, float], dict[str, float]]


def weat(space: Space, x: list[str], y: list[str], a: list[str], b: list[str]) -> Weat:
    """The Word Embedding Association Test (Caliskan, Bryson and Narayanan 2017).

        s(w) = mean cos(w, a) − mean cos(w, b)
        effect size = (mean s(x) − mean s(y)) / the sample standard deviation of s over both

    The p-value is one-sided: the share of ways to split the targets that do at least as well.
    """
    if min(map(len, (x, y, a, b))) < 2:
        raise InputError("Each of the four lists needs at least two words that the model knows.")
    attributes = space.unit(a).mean(axis=0) - space.unit(b).mean(axis=0)
    s = (space.unit(x + y) @ attributes).astype(float)
    if s.std() < 1e-9:
        raise InputError(
            "The two lists of attributes are the same, so nothing can lean either way."
        )
    observed, is_exact = s[: len(x)].sum(), comb(len(s), len(x)) <= _EXACT
    if is_exact:
        sums = np.fromiter(map(sum, combinations(s.tolist(), len(x))), float)
    else:  # the split as given counts as one of the sample, so p is never 0
        random = np.random.default_rng(0)
        shuffles = (random.permuted(np.tile(s, (1000, 1)), axis=1) for _ in range(_SAMPLED // 1000))
        sums = np.concatenate([shuffle[:, : len(x)].sum(axis=1) for shuffle in shuffles])
        sums[0] = observed
    effect = (s[: len(x)].mean() - s[len(x) :].mean()) / s.std(ddof=1)
    each = dict(zip(x, s.tolist(), strict=False)), dict(zip(y, s[len(x) :].tolist(), strict=True))
    return Weat(float(effect), float(np.mean(sums >= observed - 1e-12)), len(sums), is_exact, each)


@dataclass(frozen=True)
class Debiasing:
    """Hard debiasing (Bolukbasi et al. 2016), ready to apply to any rows of a space."""

    direction: Floats
    spared: Ints  # rows left as they are
    equalised: dict[int, Floats]

    def apply(self, space: Space, rows: Ints) -> Floats:
        """Neutralise: every other word loses its part along the direction."""
        unit = space.unit_rows(rows)
        result = np.where(
            np.isin(rows, self.spared)[:, None], unit, normalise(without(unit, self.direction))
        )
        for at in np.flatnonzero(np.isin(rows, list(self.equalised))):
            result[at] = self.equalised[rows[at]]
        return result


def plan_debiasing(space: Space, pairs: list[Pair], spare: list[str]) -> Debiasing:
    """Where the pairs are of gender, the usual gendered words are equalised or spared as well."""
    axis = direction(space, pairs)
    gendered = {word for pair in data.GENDER_PAIRS for word in pair}
    if all(word.lower() in gendered for pair in pairs for word in pair):
        pairs, spare = pairs + data.GENDER_PAIRS, spare + data.GENDER_WORDS
    cases = str, str.lower, str.title, str.upper
    equalised: dict[int, Floats] = {}
    for pair in known_pairs(space, [(case(a), case(b)) for a, b in pairs for case in cases])[0]:
        rows, unit = space.rows(pair).tolist(), space.unit(pair)
        if equalised.keys().isdisjoint(rows):
            # Equalise: the two share everything but the direction, and lie equally far along it.
            shared = without(unit.mean(axis=0), axis)
            side = np.sign((unit[1] - unit[0]) @ axis)
            reach = side * np.sqrt(max(0.0, 1 - float(shared @ shared)))
            equalised |= {rows[0]: shared - reach * axis, rows[1]: shared + reach * axis}
    spared = space.resolve(case(word) for word in spare for case in cases)[0]
    return Debiasing(axis, space.rows(spared), equalised)


def debiased(space: Space, plan: Debiasing) -> Iterator[tuple[list[str], Floats]]:
    """The whole new model, a block at a time."""
    for start in range(0, len(space), 20_000):
        report(start / len(space), "Debiasing")
        words = space.words[start : start + 20_000]
        yield words, plan.apply(space, np.arange(start, start + len(words)))


@dataclass(frozen=True)
class Remainder:
    words: list[str]
    sides: Ints  # 0 or 1: the end of the direction at which each word was
    before: float  # how well two clusters recover the sides; 0.5 is chance
    after: float
    points: Floats  # the debiased words, flattened


def remainder(space: Space, pairs: list[Pair], spare: list[str], each: int = 500) -> Remainder:
    """Whether the most biased words still cluster by side once the direction is gone.

    Gonen and Goldberg (2019), "Lipstick on a pig".
    """
    plan = plan_debiasing(space, pairs, spare)
    rows = np.setdiff1d(np.arange(min(len(space), 50_000)), [*plan.spared, *plan.equalised])
    each = min(each, len(rows) // 4)
    if each < 2:
        raise InputError(f"{quoted([space.card.title])} has too few words to look for clusters in.")
    lean = space.cosines(plan.direction)[rows]
    rows = rows[np.concatenate([top_k(-lean, each), top_k(lean, each)])]
    sides = np.repeat([0, 1], each)

    def recovered(unit: Floats) -> float:
        agreement = float(np.mean(kmeans(unit, 2, tries=3)[0] == sides))
        return max(agreement, 1 - agreement)

    after = plan.apply(space, rows)
    before = recovered(space.unit_rows(rows))
    return Remainder(
        [space.words[row] for row in rows], sides, before, recovered(after), flatten(after)
    )
