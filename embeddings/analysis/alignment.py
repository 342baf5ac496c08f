"""Two languages in one space: turn one model until known translations meet.

The turn is orthogonal Procrustes; refinement and CSLS are from Conneau et al. (2018), "Word
translation without parallel data".
"""

import random
from collections import defaultdict
from dataclasses import dataclass, field, replace

import numpy as np

from embeddings.analysis.comparison import shared_words
from embeddings.core import limits
from embeddings.core.arrays import Floats, Ints
from embeddings.core.errors import InputError
from embeddings.core.progress import part
from embeddings.data import Pair
from embeddings.files.archives import Source
from embeddings.files.documents import read_lines
from embeddings.files.tables import UNKNOWN, Shape
from embeddings.space.planes import flatten
from embeddings.space.search import nearest_to_each, normalise, top_k
from embeddings.space.space import Space
from embeddings.text.dictionaries import read_dictionary

_FREQUENT = 5_000  # words of each language that refinement and CSLS look at
_SHORTLIST, _HUB = 30, 10
_ROUNDS, _HELD_OUT = 3, 500


@dataclass(frozen=True)
class Turn:
    """Takes unit vectors of one model into the other's space, centre to centre."""

    rotation: Floats  # source dimensions × target dimensions
    shift: Floats

    def __call__(self, vectors: Floats) -> Floats:
        return normalise(vectors) @ self.rotation + self.shift


def procrustes(x: Floats, y: Floats) -> Turn:
    """The rotation W that brings centred X closest to centred Y: UVᵀ, where UΣVᵀ = XᵀY."""
    x_centre, y_centre = x.mean(axis=0), y.mean(axis=0)
    u, _, vt = np.linalg.svd((x - x_centre).T @ (y - y_centre), full_matrices=False)
    return Turn(u @ vt, y_centre - x_centre @ u @ vt)


@dataclass(frozen=True)
class Alignment:
    turn: Turn
    taught: int  # pairs from the dictionary that the turn was fitted to
    added: int  # mutual neighbours that refinement added
    lacking: int  # pairs that a model lacks
    meanings: dict[str, list[str]]  # the dictionary, in the models' own spellings
    held_out: list[Pair]  # one for each word that was kept back, most frequent first
    at_1: float
    at_5: float
    notes: list[str] = field(default_factory=list)  # on how the dictionary was read


def align(source: Space, target: Space, dictionary: list[Pair] | None = None) -> Alignment:
    """With no dictionary, words that are spelt the same are taken to mean the same."""
    if dictionary is None:
        dictionary = [(word, word) for word in shared_words(source, target, _FREQUENT)]
    meanings = _meanings(source, target, dictionary)
    words = list(meanings)
    random.Random(0).shuffle(words)  # noqa: S311 (not for secrets)
    cut = min(_HELD_OUT, len(words) // 5)
    taught = [(word, meaning) for word in words[cut:] for meaning in meanings[word]]
    turn, added = _fit(source, target, taught)

    with part(_ROUNDS, _ROUNDS + 1, "Translating the pairs that were kept back"):
        guesses = dict(zip(words, translate(source, target, turn, words[:cut]), strict=False))
    right = np.array([[each in meanings[word] for each, _ in guesses[word]] for word in guesses])
    at_1, at_5 = float(right[:, 0].mean()), float(right.any(axis=1).mean())
    lacking = len(dictionary) - sum(map(len, meanings.values()))
    held_out = [(word, meanings[word][0]) for word in sorted(guesses, key=source.index.__getitem__)]
    return Alignment(turn, len(taught), added, lacking, dict(meanings), held_out, at_1, at_5)


def align_by(
    source: Space, target: Space, written: Source | str, shape: Shape = UNKNOWN
) -> Alignment:
    """The same, from a dictionary as it was uploaded or typed."""
    text = written if isinstance(written, str) else read_lines(written)
    dictionary = read_dictionary(text, source.find, target.find, shape)
    try:
        return replace(align(source, target, dictionary.pairs), notes=dictionary.notes)
    except InputError as error:  # how the dictionary was read may be the cause
        raise InputError(" ".join([str(error), *dictionary.notes])) from None


def _meanings(source: Space, target: Space, dictionary: list[Pair]) -> dict[str, list[str]]:
    """Each word's translations, where the models have both."""
    meanings: dict[str, list[str]] = defaultdict(list)
    for word, translation in dictionary:
        ours, theirs = source.find(word), target.find(translation)
        if ours is not None and theirs is not None:
            meanings[ours].append(theirs)
    if len(meanings) < limits.FEWEST_ALIGNED_PAIRS:
        raise InputError(
            f"Only {len(meanings)} pairs have their first word in one model and their second in "
            f"the other. Aligning needs at least {limits.FEWEST_ALIGNED_PAIRS}, and works well "
            "from about a "
            "thousand."
        )
    return meanings


def _fit(source: Space, target: Space, taught: list[Pair]) -> tuple[Turn, int]:
    """Fit to the pairs, then again to those and to the words that choose each other."""
    x, y = source.unit(word for word, _ in taught), target.unit(meaning for _, meaning in taught)
    more_x, more_y = (normalise(space.vectors[:_FREQUENT]) for space in (source, target))
    turn = procrustes(x, y)
    for done in range(_ROUNDS):
        with part(done, _ROUNDS + 1, "Refining by mutual neighbours"):
            ours, theirs = _mutual(turn(more_x), more_y)
        turn = procrustes(np.vstack([x, more_x[ours]]), np.vstack([y, more_y[theirs]]))
    return turn, len(ours)


def _csls(queries: Floats, targets: Floats, crowd: Floats, n: int) -> tuple[Ints, Floats]:
    """The n best targets by 2 cos(x, y) − r(x) − r(y), among the nearest by cosine.

    r is a word's mean cosine with its ten nearest in the other language (`crowd`, for a target).
    It marks down hubs, which are near to everything.
    """
    rows, cosines = nearest_to_each(queries, targets, _SHORTLIST)
    distinct, where = np.unique(rows, return_inverse=True)
    hubness = nearest_to_each(targets[distinct], crowd, _HUB)[1].mean(axis=1)
    scores = 2 * cosines - cosines[:, :_HUB].mean(axis=1, keepdims=True) - hubness[where]
    best = top_k(scores, n)
    return np.take_along_axis(rows, best, axis=1), np.take_along_axis(scores, best, axis=1)


def _mutual(x: Floats, y: Floats) -> tuple[Ints, Ints]:
    """The rows of x and of y that are each other's best translation."""
    forth, back = _csls(x, y, x, 1)[0][:, 0], _csls(y, x, y, 1)[0][:, 0]
    mutual = np.flatnonzero(back[forth] == np.arange(len(x)))
    return mutual, forth[mutual]


def translate(
    source: Space, target: Space, turn: Turn, words: list[str], n: int = 5
) -> list[list[tuple[str, float]]]:
    """Each word's likeliest translations from the whole target vocabulary, with CSLS scores."""
    crowd = turn(source.vectors[:_FREQUENT])
    rows, scores = _csls(turn(source.unit(words)), target.vectors, crowd, n)
    return [
        [(target.words[row], float(score)) for row, score in zip(*found, strict=True)]
        for found in zip(rows, scores, strict=True)
    ]


def together(source: Space, target: Space, turn: Turn, pairs: list[Pair]) -> Floats:
    """Words of both languages on one plane: every pair's first, then every second."""
    ours, theirs = zip(*pairs, strict=True)
    return flatten(np.vstack([normalise(turn(source.unit(ours))), target.unit(theirs)]))
