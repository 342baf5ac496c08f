"""What each page opens on: the classic example if the model has its words, and else its own."""

from collections import Counter

import numpy as np

from embeddings import data
from embeddings.analysis.relations import known_pairs
from embeddings.core.caching import cached
from embeddings.data import Pair
from embeddings.space.search import nearest_to_each
from embeddings.space.space import Space
from embeddings.text.vocabulary import telling_words

_SEEN_OFTEN = 20  # times; in a trained model, a rarer word makes a poor example
_MINED = 4_000


def _suits(space: Space, words: list[str]) -> bool:
    if not has(space, *words):
        return False
    if space.history is None:
        return True
    return bool(space.history.counts[space.rows(words)].min() >= _SEEN_OFTEN)


@cached(256)
def words(space: Space, *classic: str) -> list[str]:
    """The classic words if they suit the model, and otherwise as many of its own."""
    if _suits(space, list(classic)):
        return space.resolve(classic)[0]
    return (_clear_words(space) * len(classic))[: len(classic)]


@cached(256)
def _clear_words(space: Space) -> list[str]:
    """Frequent words, those with close neighbours first: the very commonest go with anything."""
    words = telling_words(space.words, 40)
    _, cosines = nearest_to_each(space.unit(words), space.vectors[:_MINED], 8)
    return [words[at] for at in np.argsort(-cosines.mean(axis=1), kind="stable")]


def has(space: Space, *wanted: str) -> bool:
    return not space.resolve(wanted)[1]


@cached(256)
def relation(space: Space) -> str | None:
    """The first preset of which the model has half the pairs."""
    for name, groups in data.RELATIONS.items():
        preset = next(iter(groups.values()))
        if 2 * len(known_pairs(space, preset)[0]) >= len(preset):
            return name
    return None


@cached(256)
def pairs(space: Space) -> list[Pair]:
    """That preset's pairs, and failing it the model's own."""
    if name := relation(space):
        return known_pairs(space, next(iter(data.RELATIONS[name].values())))[0]
    return own_pairs(space)


@cached(256)
def own_pairs(space: Space) -> list[Pair]:
    """Words with and without the commonest ending, in any language; or words and neighbours."""
    common = space.words[:_MINED]
    stems = set(telling_words(common, _MINED // 2))
    found = [
        (word[:-cut], word)
        for word in common
        for cut in (1, 2, 3)
        if len(word) - cut >= (4 if word.isascii() else 2) and word[:-cut] in stems
    ]
    endings = Counter(word[len(stem) :] for stem, word in found).most_common(1)
    if endings and endings[0][1] >= 4:
        return [(stem, word) for stem, word in found if word == stem + endings[0][0]][:10]
    own = [word for word in telling_words(space.words, 6) if space.vector(word).any()]
    own = own[: max(1, len(space) // 2)]
    nearest = [space.nearest(space.vector(word), 1, exclude=own) for word in own]
    return [(word, near[0][0]) for word, near in zip(own, nearest, strict=True) if near]


@cached(256)
def analogy(space: Space) -> list[str]:
    """a, b and c."""
    if _suits(space, ["man", "king", "woman"]):
        return words(space, "man", "king", "woman")
    flat = list(dict.fromkeys(word for pair in pairs(space) for word in pair))
    return flat[:3] if len(flat) >= 3 else words(space, "man", "king", "woman")


@cached(256)
def opposites(space: Space) -> list[Pair]:
    """Three pairs to make axes of."""
    a, b, c, d, e, f = words(space, "woman", "man", "rich", "poor", "old", "young")
    return [(a, b), (c, d), (e, f)]
