"""Two languages in one space: turn one model until known translations meet.

The turn is orthogonal Procrustes; refinement and CSLS are from Conneau et al. (2018), "Word
translation without parallel data".
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from embeddings.analysis.comparison import shared_words
from embeddings.analysis.planes import flatten
from embeddings.data import Pair
from embeddings.errors import InputError
from embeddings.progress import part
from embeddings.search import Floats, Ints, nearest_to_each, normalise, top_k
from embeddings.space import Space

FEWEST_PAIRS, MOST_PAIRS = 25, 300_000
_FREQUENT = 5_000  # words of each language that refinement and CSLS look at
_SHORTLIST, _HUB = 30, 10
_ROUNDS, _HELD_OUT = 3, 500


@dataclass(frozen=True)
class Alignment:
    turn: Floats  # source dimensions × target dimensions
    taught: int  # pairs from the dictionary that the turn was fitted to
    added: int  # mutual neighbours that refinement added
    lacking: int  # pairs that a model lacks
    held_out: list[Pair]  # one for each word that was kept back
    at_1: float
    at_5: float


def procrustes(sources: Floats, targets: Floats) -> Floats:
    """The rotation W that brings XW closest to Y: UVᵀ, where UΣVᵀ = XᵀY. The widths may differ."""
    u, _, vt = np.linalg.svd(sources.T @ targets, full_matrices=False)
    turn: Floats = u @ vt
    return turn


def align(source: Space, target: Space, dictionary: list[Pair] | None = None) -> Alignment:
    """With no dictionary, words that are spelt the same are taken to mean the same."""
    if dictionary is None:
        dictionary = [(word, word) for word in shared_words(source, target, _FREQUENT)]
    meanings: dict[str, list[str]] = defaultdict(list)
    for word, translation in dictionary:
        ours, theirs = source.find(word), target.find(translation)
        if ours is not None and theirs is not None:
            meanings[ours].append(theirs)
    if len(meanings) < FEWEST_PAIRS:
        raise InputError(
            f"Only {len(meanings)} pairs have their first word in one model and their second in the "
            f"other. Aligning needs at least {FEWEST_PAIRS}, and works well from about a thousand."
        )
    words: list[str] = (
        np.random.default_rng(0).permutation(np.array(list(meanings), dtype=object)).tolist()
    )
    cut = min(_HELD_OUT, len(words) // 5)
    held, taught = (
        words[:cut],
        [(word, meaning) for word in words[cut:] for meaning in meanings[word]],
    )

    x, y = source.unit(word for word, _ in taught), target.unit(meaning for _, meaning in taught)
    turn, added = procrustes(x, y), 0
    frequent_x, frequent_y = (normalise(space.vectors[:_FREQUENT]) for space in (source, target))
    for done in range(_ROUNDS):
        with part(done, _ROUNDS + 1, "Refining by mutual neighbours"):
            our_rows, their_rows = _mutual(frequent_x @ turn, frequent_y)
        turn, added = (
            procrustes(
                np.vstack([x, frequent_x[our_rows]]), np.vstack([y, frequent_y[their_rows]])
            ),
            len(our_rows),
        )
    with part(_ROUNDS, _ROUNDS + 1, "Translating the pairs that were kept back"):
        guesses = translate(source, target, turn, held)
    right = np.array(
        [
            [guess in meanings[word] for guess, _ in row]
            for word, row in zip(held, guesses, strict=True)
        ]
    )
    lacking = len(dictionary) - sum(map(len, meanings.values()))
    pairs = [(word, meanings[word][0]) for word in held]
    return Alignment(
        turn,
        len(taught),
        added,
        lacking,
        pairs,
        float(right[:, 0].mean()),
        float(right.any(axis=1).mean()),
    )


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
    source: Space, target: Space, turn: Floats, words: list[str], n: int = 5
) -> list[list[tuple[str, float]]]:
    """Each word's likeliest translations from the whole target vocabulary, with CSLS scores."""
    crowd = source.vectors[:_FREQUENT] @ turn
    rows, scores = _csls(source.unit(words) @ turn, target.vectors, crowd, n)
    return [
        [(target.words[row], float(score)) for row, score in zip(*found, strict=True)]
        for found in zip(rows, scores, strict=True)
    ]


def together(
    source: Space, target: Space, turn: Floats, ours: list[str], theirs: list[str]
) -> Floats:
    """Words of both languages on one plane, the source's first."""
    return flatten(np.vstack([normalise(source.unit(ours) @ turn), target.unit(theirs)]))
