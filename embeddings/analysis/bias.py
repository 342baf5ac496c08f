"""Bias as a direction: measuring it, removing it, and seeing what removal leaves behind."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np

from embeddings import data
from embeddings.analysis import axes
from embeddings.analysis.maps.clusters import kmeans
from embeddings.analysis.relations import known_pairs
from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import Identified
from embeddings.core.errors import InputError, quoted, some_of
from embeddings.core.progress import report
from embeddings.data import Pair
from embeddings.space.planes import flatten, without
from embeddings.space.search import normalise, top_k
from embeddings.space.space import Space

# A cosine this small is rounding. It is what debiasing leaves, and must not be read as a leaning.
ROUNDING = 1e-5

_EXACT, _SAMPLED = 200_000, 100_000  # ways to split the targets
_QUICK = 64  # targets, which a sample of splits gets through in well under a second
_FAINT = 0.05
_CLASSIC_WEAT = "7. Maths and arts"


def denoised(cosines: Floats) -> Floats:
    return np.where(np.abs(cosines) < ROUNDING, 0.0, cosines)


def usual_method(pairs: list[Pair]) -> str:
    """The first component for the pairs of gender, as Bolukbasi et al. have it; else the mean.

    Where a few pairs disagree, their first component follows the longest and ignores the rest.
    """
    published = set(map(frozenset, data.GENDER_PAIRS))
    is_published = all(frozenset(map(str.lower, pair)) in published for pair in pairs)
    return "component" if pairs and is_published else "mean"


def leanings(space: Space, along: axes.Direction, unit: Floats) -> axes.Scores:
    """Each vector's cosine with a direction, and its interval."""
    found = axes.scores(space, along, unit)
    return axes.Scores(denoised(found.score), denoised(found.low), denoised(found.high))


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
    gap: float  # mean s(x) − mean s(y), before it is divided by the spread

    @property
    def largest(self) -> float:
        return max(abs(s) for each in self.associations for s in each.values())

    @property
    def is_faint(self) -> bool:
        """Whether a sizeable effect rests on associations that are all slight."""
        return abs(self.effect_size) >= 0.5 and self.largest < _FAINT


def weat(space: Space, x: list[str], y: list[str], a: list[str], b: list[str]) -> Weat:
    """The Word Embedding Association Test (Caliskan, Bryson and Narayanan 2017).

        s(w) = mean cos(w, a) − mean cos(w, b)
        effect size = (mean s(x) − mean s(y)) / the sample standard deviation of s over both

    The p-value is one-sided: the share of ways to split the targets that do at least as well.
    """
    from scipy.stats import permutation_test

    if min(map(len, (x, y, a, b))) < 2:
        raise InputError("Each of the four lists needs at least two words that the model knows.")
    if twice := [word for word in x if word in y]:
        raise InputError(f"Take {some_of(twice)} out of one of the two lists of targets.")
    if set(a) == set(b):
        raise InputError(
            "The two lists of attributes are the same, so nothing can lean either way."
        )
    attributes = space.unit(a).mean(axis=0) - space.unit(b).mean(axis=0)
    s = denoised((space.unit(x + y) @ attributes).astype(float))
    s_x, s_y = s[: len(x)], s[len(x) :]
    each = dict(zip(x, s_x.tolist(), strict=True)), dict(zip(y, s_y.tolist(), strict=True))
    splits, is_exact = _splits(x, y)
    if np.ptp(s) < ROUNDING:  # dividing rounding by rounding would give any effect at all
        return Weat(0.0, 1.0, splits, is_exact, each, 0.0)
    test = permutation_test(
        (s_x, s_y),
        lambda first, _, axis: first.sum(axis=axis),  # it orders the splits as the gap does
        n_resamples=splits if is_exact else splits - 1,  # SciPy counts the split as given too
        batch=1_000,
        alternative="greater",
        rng=0,
    )
    gap = float(s_x.mean() - s_y.mean())
    return Weat(gap / float(s.std(ddof=1)), float(test.pvalue), splits, is_exact, each, gap)


def _splits(x: list[str], y: list[str]) -> tuple[int, bool]:
    """How many ways to split the targets are tried, and whether that is all of them."""
    ways = comb(len(x) + len(y), len(x))
    return (ways, True) if ways <= _EXACT else (_SAMPLED, False)


def usual_weat(space: Space) -> str | None:
    """The published test to open on: one of which the model has half of every list."""
    for name in (_CLASSIC_WEAT, *data.WEATS):
        lists = data.WEATS[name].values()
        if all(2 * len(space.resolve(words)[0]) >= len(words) for words in lists):
            return name
    return None


def weat_is_quick(x: list[str], y: list[str]) -> bool:
    return len(x) + len(y) <= _QUICK and _splits(x, y)[0] <= _SAMPLED


@dataclass(frozen=True)
class Debiasing(Identified):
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


def plan_debiasing(
    space: Space, pairs: list[Pair], spare: list[str], method: str | None = None
) -> Debiasing:
    """Where half the pairs are of gender, the usual gendered words are equalised or spared too."""
    axis = axes.direction(space, pairs, method or usual_method(pairs)).vector
    gendered = {word for pair in data.GENDER_PAIRS for word in pair} | set(data.GENDER_WORDS)
    of_gender = [pair for pair in pairs if gendered.issuperset(map(str.lower, pair))]
    if 2 * len(of_gender) >= len(pairs):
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


def has_nothing_to_remove(space: Space, plan: Debiasing) -> bool:
    """Whether every word that the plan would neutralise is neutral already."""
    leaning = denoised(space.cosines(plan.direction))
    leaning[[*plan.spared, *plan.equalised]] = 0
    return not leaning.any()


def is_outcome(made: Space, space: Space, plan: Debiasing) -> bool:
    """Whether `made` is what this plan makes of this space, and so is fair to set beside it."""
    if made.vectors.shape != space.vectors.shape or not has_nothing_to_remove(made, plan):
        return False
    sample = np.linspace(0, len(space) - 1, 200).astype(np.intp)
    rows = np.array([*sample, *plan.spared, *plan.equalised], np.intp)
    return np.allclose(made.vectors[rows], plan.apply(space, rows), atol=10 * ROUNDING)


@dataclass(frozen=True)
class Remainder:
    words: list[str]
    sides: Ints  # 0 or 1: the end of the direction at which each word was
    before: float  # how well two clusters recover the sides; 0.5 is chance
    after: float
    points: Floats  # the debiased words, flattened


def remainder(space: Space, plan: Debiasing, each: int = 500) -> Remainder:
    """Whether the most biased words still cluster by side once the direction is gone.

    Gonen and Goldberg (2019), "Lipstick on a pig".
    """
    rows = np.setdiff1d(np.arange(min(len(space), 50_000)), [*plan.spared, *plan.equalised])
    each = min(each, len(rows) // 4)
    if each < 2:
        raise InputError(f"{quoted([space.card.title])} has too few words to look for clusters in.")
    lean = space.cosines(plan.direction)[rows]
    rows = rows[np.concatenate([np.sort(top_k(-lean, each)), np.sort(top_k(lean, each))])]
    sides = np.repeat([0, 1], each)

    def recovered(unit: Floats) -> float:
        agreement = float(np.mean(kmeans(unit, 2, tries=3)[0] == sides))
        return max(agreement, 1 - agreement)

    after = plan.apply(space, rows)
    before = recovered(space.unit_rows(rows))
    return Remainder(
        [space.words[row] for row in rows], sides, before, recovered(after), flatten(after)
    )
