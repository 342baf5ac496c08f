"""The sentences that a model was trained on, as they were written."""

import numpy as np

from embeddings.core.errors import InputError
from embeddings.files.archives import Upload
from embeddings.space.history import History, Written
from embeddings.space.space import Space


def sentences_with(space: Space, word: str, most: int = 8) -> list[str]:
    """Sentences that hold the word, from all through the corpus."""
    history, written = _kept(space)
    places = np.flatnonzero(history.tokens == space.index[word])
    found = np.unique(np.searchsorted(history.offsets, places, side="right") - 1)
    chosen = found[np.unique(np.linspace(0, len(found) - 1, most).astype(int))]
    return [written.sentence(at) for at in chosen]


def text_of(space: Space) -> Upload:
    """The whole text, a sentence to a line, to train on again."""
    history, written = _kept(space)
    sentences = map(written.sentence, range(len(history.offsets) - 1))
    name = history.training.corpus.name.rsplit(".", 1)[0]
    return Upload(f"{name}.txt", "\n".join(sentences).encode("utf-8-sig"))


def _kept(space: Space) -> tuple[History, Written]:
    if space.history is None or space.history.written is None:
        raise InputError("Only a model that was trained here keeps its text.")
    return space.history, space.history.written
