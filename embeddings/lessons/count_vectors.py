"""Word vectors by counting, a step at a time. The counting is the code that Train runs."""

import math
from dataclasses import dataclass, replace

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, quoted
from embeddings.lessons.one_hot import cosines
from embeddings.text.corpus import Corpus
from embeddings.training.cooccurrence import cooccurrence, ppmi
from embeddings.training.defaults import suggest

_GLOVE_EPOCHS = (0, 1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 200, 300)


def counts_so_far(corpus: Corpus, window: int, read: int) -> Floats:
    """The co-occurrence matrix once the first `read` tokens have been read."""
    start = replace(corpus, tokens=corpus.tokens[:read], offsets=np.minimum(corpus.offsets, read))
    return np.asarray(cooccurrence(start, window).toarray())


def table(corpus: Corpus, window: int, weighting: str) -> Floats:
    """The whole text's counts, raw or as PPMI(w, c) = max(0, ln P(w, c) / (P(w) P(c)))."""
    _check(corpus)
    counts = cooccurrence(corpus, window)
    weighed = ppmi(counts, smoothing=1) if weighting == "ppmi" else counts
    return np.asarray(weighed.toarray(), dtype=float)


@dataclass(frozen=True)
class Cell:
    """The four counts behind one cell of PPMI."""

    together: int
    word: int  # the sum of its row
    context: int  # the sum of its column
    total: int  # the sum of the whole table

    def working(self, word: str, context: str) -> str:
        """Each probability is a count over the total, so one total cancels out."""
        if not self.together:
            return f"{quoted([word])} and {quoted([context])} never meet, so their cell is 0."
        pmi = math.log(self.together * self.total / (self.word * self.context))
        said = (
            f"Of {self.total:,} counts in all, {quoted([word])} has {self.word:,}, "
            f"{quoted([context])} has {self.context:,}, and they share {self.together:,}. "
            f"So ln({self.together:,} × {self.total:,} / ({self.word:,} × {self.context:,})) "
            f"= {pmi:.2f}"
        )
        return f"{said}." if pmi >= 0 else f"{said}, which is below 0 and so becomes 0."


def example_pair(counts: Floats, words: list[str]) -> tuple[str, str]:
    """The usual text's hot and tea, or else the two words that meet most."""
    if "hot" in words and "tea" in words:
        return "hot", "tea"
    row, column = np.unravel_index(counts.argmax(), counts.shape)
    return words[row], words[column]


def cell(counts: Floats, row: int, column: int) -> Cell:
    sums = counts[row, column], counts[row].sum(), counts[:, column].sum(), counts.sum()
    return Cell(*map(int, sums))


@dataclass(frozen=True)
class Compressed:
    vectors: Floats  # a row for each word
    singular_values: Floats  # all of them, kept or not
    share: float  # of the table's sum of squares, that the vectors rebuild


def compress(matrix: Floats, dimensions: int) -> Compressed:
    """matrix = U Σ Vᵀ, and the vectors are the first columns of U Σ.

    No other table of so few columns rebuilds the matrix better (Eckart and Young 1936).
    """
    if len(matrix) < 2:
        raise InputError("With only one different word, there is nothing to compress. Add others.")
    u, sigma, _ = np.linalg.svd(matrix)
    if not sigma.any():
        raise InputError("No two words meet more often than chance, so every cell is 0.")
    # A column and its negative serve equally well. Choose the one whose largest number is positive.
    largest = np.abs(u).round(9).argmax(axis=0)
    u *= np.sign(u[largest, np.arange(len(u))])
    vectors = (u * sigma)[:, :dimensions].round(9) + 0.0  # rounding error must not look like a word
    return Compressed(vectors, sigma, float(np.sum(sigma[:dimensions] ** 2) / np.sum(sigma**2)))


def nearest(words: list[str], vectors: Floats) -> list[str]:
    """Each word's nearest other by cosine. Ties are all named, and a row of zeros has none."""
    alike = cosines(vectors).round(6)
    np.fill_diagonal(alike, 0)
    return [
        ", ".join(words[at] for at in np.flatnonzero(row == row.max())) if row.max() > 0 else ""
        for row in alike
    ]


@dataclass(frozen=True)
class GloveFit:
    pairs: list[tuple[str, str]]
    log_counts: Floats
    predictions: dict[int, Floats]  # w·c + b + d for each pair, by epoch


def fit_glove(corpus: Corpus, window: int) -> GloveFit:
    from embeddings.training import glove

    _check(corpus)
    counts = cooccurrence(corpus, window).tocoo()
    settings = replace(
        suggest(corpus.counts, "glove"), dimensions=4, epochs=_GLOVE_EPOCHS[-1], learning_rate=0.2
    )
    predictions = {}
    for epoch, (_, (words, contexts)) in enumerate(glove.learn(counts, settings)):
        if epoch in _GLOVE_EPOCHS:
            w, c = words[counts.row], contexts[counts.col]
            predictions[epoch] = (w[:, :-1] * c[:, :-1]).sum(axis=1) + w[:, -1] + c[:, -1]
    pairs = [
        (corpus.words[i], corpus.words[j]) for i, j in zip(counts.row, counts.col, strict=True)
    ]
    return GloveFit(pairs, np.log(counts.data), predictions)


def _check(corpus: Corpus) -> None:
    if np.diff(corpus.offsets).max() < 2:
        raise InputError("No sentence has two words, so there is nothing to count.")
