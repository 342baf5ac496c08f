"""Words as one-hot rows, and as points placed by hand."""

import numpy as np

from embeddings.core.arrays import Floats, Ints
from embeddings.space.search import normalise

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
    """A row for each token, with a 1 in its word's column and 0 everywhere else."""
    return np.eye(size)[tokens]


def cosines(vectors: Floats) -> Floats:
    """Every row's cosine with every other. Two one-hot rows share no column, so theirs is 0."""
    unit = normalise(vectors)
    return unit @ unit.T


def look_up(row: Floats, matrix: Floats) -> Floats:
    """The zeros wipe out every row of the matrix but one: an embedding layer is only this."""
    return row @ matrix
