"""Starting from a model: the text's words begin where another model has them.

For the first epochs those words are held still, while new words and the output vectors, which
start from nothing, catch up with them. Then all are free to move.
"""

from dataclasses import dataclass

import numpy as np

from embeddings.core import limits
from embeddings.core.arrays import Floats, Ints
from embeddings.core.errors import InputError, quoted
from embeddings.space.history import Inherited
from embeddings.space.planes import principal_axes
from embeddings.space.search import normalise
from embeddings.space.space import Space

_LENGTH = 3  # about what word2vec's own vectors grow to
_HELD_SHARE = 3 / 8  # of the epochs


@dataclass(frozen=True)
class Start:
    title: str  # of the first model
    rows: Ints  # of the text's words that it knows
    vectors: Floats  # where each of those begins


def held_epochs(epochs: int) -> int:
    return round(_HELD_SHARE * epochs)


def known_words(first: Space, words: list[str]) -> tuple[Ints, Ints]:
    """The places in `words` of those that the first model has, and their rows in it."""
    found = [(at, first.find(word)) for at, word in enumerate(words)]
    known = [(at, first.index[twin]) for at, twin in found if twin is not None]
    ours, theirs = np.array(known, np.intp).reshape(-1, 2).T
    has_vector = first.vectors[theirs].any(axis=1)
    if (count := np.count_nonzero(has_vector)) < limits.FEWEST_SHARED_WORDS:
        raise InputError(
            f"{quoted([first.card.title])} knows only {count} of this text's {len(words):,} words, "
            "so there is nothing to inherit. Start from a model of the text's own language, or "
            "from nothing."
        )
    return ours[has_vector], theirs[has_vector]


def start_from(first: Space, words: list[str], dimensions: int) -> Start:
    """Known words' vectors, centred, reduced by PCA if they are too long, and at one length."""
    ours, theirs = known_words(first, words)
    vectors = first.vectors[theirs] - first.vectors[theirs].mean(axis=0)
    if dimensions < first.dimensions:
        vectors = vectors @ principal_axes(vectors, dimensions).T
    # Whoever is sent the new model sees this, and a visitor's title may be a file's name.
    title = first.card.title if first.card.owner is None else "a private model"
    return Start(title, ours, _LENGTH * normalise(vectors))


def inherited(start: Start, vectors: Floats) -> Inherited:
    """How far each word moved: 1 − the cosine between where it began and where it ended.

    Both are centred on the same words, so that a drift of them all is not counted as a move.
    """
    began, ended = (
        normalise(each - each.mean(axis=0)) for each in (start.vectors, vectors[start.rows])
    )
    moved = np.full(len(vectors), np.nan, np.float32)
    moved[start.rows] = np.maximum(0, 1 - (began * ended).sum(axis=1))
    return Inherited(start.title, moved)
