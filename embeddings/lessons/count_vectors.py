"""Word vectors by counting, a step at a time. Each step is the function that Train calls."""

from dataclasses import dataclass, replace

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError
from embeddings.text.corpus import Corpus
from embeddings.training.cooccurrence import cooccurrence, ppmi
from embeddings.training.defaults import suggest

_GLOVE_EPOCHS = (0, 1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 200, 300)


def counts_so_far(corpus: Corpus, window: int, read: int) -> Floats:
    """The co-occurrence matrix once the first `read` tokens have been read."""
    start = replace(corpus, tokens=corpus.tokens[:read], offsets=np.minimum(corpus.offsets, read))
    return np.asarray(cooccurrence(start, window).toarray())


def surprise(corpus: Corpus, window: int) -> Floats:
    _check(corpus)
    return np.asarray(ppmi(cooccurrence(corpus, window)).toarray())


def compressed(corpus: Corpus, window: int, dimensions: int) -> Floats:
    from embeddings.training.svd import reduce

    _check(corpus)
    return reduce(ppmi(cooccurrence(corpus, window)), dimensions)


@dataclass(frozen=True)
class GloveFit:
    pairs: list[tuple[str, str]]
    log_counts: Floats
    predictions: dict[int, Floats]  # w·c + b + d for each pair, by epoch


def fit_glove(corpus: Corpus, window: int) -> GloveFit:
    from embeddings.training import glove

    _check(corpus)
    table = cooccurrence(corpus, window).tocoo()
    settings = replace(
        suggest(corpus.counts, "glove"), dimensions=4, epochs=_GLOVE_EPOCHS[-1], learning_rate=0.2
    )
    predictions = {}
    for epoch, (_, (words, contexts)) in enumerate(glove.learn(table, settings)):
        if epoch in _GLOVE_EPOCHS:
            w, c = words[table.row], contexts[table.col]
            predictions[epoch] = (w[:, :-1] * c[:, :-1]).sum(axis=1) + w[:, -1] + c[:, -1]
    pairs = [(corpus.words[i], corpus.words[j]) for i, j in zip(table.row, table.col, strict=True)]
    return GloveFit(pairs, np.log(table.data), predictions)


def _check(corpus: Corpus) -> None:
    if np.diff(corpus.offsets).max() < 2:
        raise InputError("No sentence has two words, so there is nothing to count.")
