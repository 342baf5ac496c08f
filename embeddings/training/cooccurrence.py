"""Which words occur near which: the table that GloVe and PPMI both start from."""

import numpy as np
from scipy import sparse

from embeddings.core.progress import report
from embeddings.text.corpus import Corpus

type Counts = sparse.csr_array[np.float32]

_PAIRS = 8_000_000  # counted at a time


def cooccurrence(corpus: Corpus, window: int) -> Counts:
    """X[i, j]: how often word j is within `window` words of word i, in one sentence."""
    size, tokens = len(corpus.words), corpus.tokens
    sentence = np.repeat(
        np.arange(len(corpus.offsets) - 1, dtype=np.int32), np.diff(corpus.offsets)
    )
    after = sparse.csr_array((size, size), dtype=np.float32)
    step = _PAIRS // window
    for start in range(0, len(tokens), step):
        report(start / len(tokens), "Counting neighbours")
        stretch = slice(start, start + step + window)
        words, where = tokens[stretch], sentence[stretch]
        left, right = [], []
        for distance in range(1, window + 1):
            at = np.flatnonzero((where[:-distance] == where[distance:])[:step])
            left.append(words[at])
            right.append(words[at + distance])
        pairs = np.concatenate(left), np.concatenate(right)
        cells = np.ones(len(pairs[0]), dtype=np.float32), pairs
        after += sparse.csr_array(cells, shape=(size, size))
    return sparse.csr_array(after + after.T)


def ppmi(counts: Counts, smoothing: float = 0.75) -> Counts:
    """max(0, log P(word, context) / (P(word) P(context))): how much more than chance they meet.

    Contexts' counts are raised to the power `smoothing`, so that rare ones do not dominate
    (Levy, Goldberg and Dagan 2015).
    """
    totals = counts.sum(axis=1, dtype=np.float64)
    context = (totals**smoothing / (totals**smoothing).sum()).astype(np.float32)
    expected = np.repeat(totals.astype(np.float32), np.diff(counts.indptr))
    expected *= context[counts.indices]
    surprise = counts.copy()
    surprise.data = np.maximum(0, np.log(counts.data / expected))
    surprise.eliminate_zeros()
    return surprise
