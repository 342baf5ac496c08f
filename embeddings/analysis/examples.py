"""What each page opens on: the classic example if the model has its words.

Any frequent word makes a fair example of neighbours. A relation, an analogy or an axis claims
something about its words, so where none is known to suit the model, there is no example.
"""

from collections import Counter

import numpy as np

from embeddings import data
from embeddings.analysis.relations import known_pairs, measure
from embeddings.core.caching import cached
from embeddings.data import Pair
from embeddings.space.search import nearest_to_each
from embeddings.space.space import Space
from embeddings.text.vocabulary import telling_words

_SEEN_OFTEN = 20  # times; in a trained model, a rarer word makes a poor example
_MINED = 4_000
_FEWEST_PAIRS = 4
_AXES = [("man", "woman"), ("poor", "rich"), ("young", "old")]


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
def preset(space: Space) -> tuple[str, str] | None:
    """The first relation of which the model has half a group, and the group that it knows best."""
    for relation, groups in data.RELATIONS.items():
        shares = {
            group: len(known) / len(listed)
            for group, listed in groups.items()
            if len(known := known_pairs(space, listed)[0]) >= _FEWEST_PAIRS
        }
        if shares and max(shares.values()) >= 0.5:
            return relation, max(shares, key=shares.__getitem__)
    return None


@cached(256)
def pairs(space: Space) -> list[Pair]:
    """That preset's pairs or, failing it, words with and without an ending. There may be none."""
    if found := preset(space):
        relation, group = found
        return known_pairs(space, data.RELATIONS[relation][group])[0]
    mined = _with_an_ending(space)  # spellings can match by accident, so the model must agree
    return mined if mined and measure(space, mined).is_learnt else []


def _with_an_ending(space: Space) -> list[Pair]:
    """The commonest ending marks some piece of grammar, in most languages that have endings."""
    common = space.words[:_MINED]
    stems = set(telling_words(common, _MINED // 2))
    found = [
        (word[:-cut], word)
        for word in common
        for cut in (1, 2, 3)
        if len(word) - cut >= (4 if word.isascii() else 2) and word[:-cut] in stems
    ]
    endings = Counter(word[len(stem) :] for stem, word in found).most_common(1)
    if not endings or endings[0][1] < _FEWEST_PAIRS:
        return []
    return [(stem, word) for stem, word in found if word == stem + endings[0][0]][:10]


@cached(256)
def analogy(space: Space) -> tuple[str, str, str] | None:
    """a, b and c: the classic ones, or else from a relation that the model has learnt."""
    if _suits(space, ["man", "king", "woman"]):
        a, b, c = words(space, "man", "king", "woman")
        return a, b, c
    related = pairs(space)
    if not related or not measure(space, related).is_learnt:
        return None
    (a, b), (c, _) = related[:2]
    return a, b, c


def in_gallery(space: Space, abc: tuple[str, str, str] | None) -> data.Example | None:
    """The gallery's entry for a question, which knows its answer without the address telling."""
    for group in data.GALLERY.values():
        for example in group:
            if has(space, *example.words) and tuple(map(space.find, example.words[:3])) == abc:
                return example
    return None


def axis(space: Space, number: int) -> list[Pair]:
    """The pairs that make a map's first, second or third axis, counting from 0."""
    return known_pairs(space, [_AXES[number]])[0]


def classic(space: Space, *wanted: str) -> list[str]:
    """Words that make sense only together: all of them, or none."""
    return space.resolve(wanted)[0] if has(space, *wanted) else []
