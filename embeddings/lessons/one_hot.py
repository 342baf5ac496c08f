"""Words as one-hot rows, and as points placed by hand."""

import math

import numpy as np

from embeddings.core import limits
from embeddings.core.arrays import Floats, Ints
from embeddings.core.errors import InputError
from embeddings.space.search import normalise

NO_WORD = -1  # fills a place that is empty, and is in no column
HAND_AXES = ("negative ←→ positive", "concrete ←→ abstract")
HAND_PLACED = {
    "kitten": (0.7, -0.8),
    "spider": (-0.6, -0.9),
    "happy": (0.9, 0.5),
    "hope": (0.6, 0.9),
    "rage": (-0.9, 0.6),
    "paper": (0.0, -0.7),
}


def one_hot(tokens: Ints, size: int) -> Floats:
    """A row for each token, with a 1 in its word's column and 0 everywhere else.

    >>> one_hot(np.array([2, 0, NO_WORD]), 3).tolist()
    [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 0.0, 0.0]]
    """
    return np.equal.outer(tokens, np.arange(size)).astype(float)


def cosines(vectors: Floats) -> Floats:
    """Every row's cosine with every other. Two one-hot rows share no column, so theirs is 0."""
    unit = normalise(vectors)
    return unit @ unit.T


def look_up(row: Floats, matrix: Floats) -> Floats:
    """The zeros wipe out every row of the matrix but one: an embedding layer is only this."""
    return row @ matrix


def check_count(words: list[str]) -> None:
    if len(words) > limits.ONE_HOT_WORDS:
        raise InputError(
            f"Up to {limits.ONE_HOT_WORDS} words fit here, and there are {len(words):,}. Leave "
            "some out."
        )


def first_place(word: str, number: int) -> tuple[float, float]:
    """Where a word waits to be placed. New ones form a ring, so that none hides another."""
    angle = 2.4 * number  # the golden angle, which never comes back to the same spot
    waiting = round(0.3 * math.cos(angle), 2), round(0.3 * math.sin(angle), 2)
    return HAND_PLACED.get(word, waiting)
