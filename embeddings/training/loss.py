"""word2vec's loss, measured on one fixed sample of the text.

gensim's own figure is a running float32 sum that stops growing at 134,217,728, and fastText
reports none. This one is the mean loss of a prediction, so it compares across epochs:

    loss = −Σ log σ(± u·h)

where h is the input (a word, or CBOW's mean of the context), and u runs over the true word (+)
and the negative samples (−), or over the branches on the word's path in hierarchical softmax.
"""

from typing import Any

import numpy as np
from scipy import sparse

from embeddings.core.arrays import Ints
from embeddings.space.history import Settings
from embeddings.text.corpus import Corpus
from embeddings.training.costs import survival

_PREDICTIONS = 2_000
_SENTENCES = 5_000


class Probe:
    def __init__(self, corpus: Corpus, settings: Settings, model: Any, rows: Ints) -> None:
        """`rows` gives gensim's row for each word of the corpus."""
        random = np.random.default_rng(settings.seed)
        self.model = model
        targets, inputs = _examples(corpus, settings, random, averages=not model.sg)
        self.inputs = sparse.csr_array(
            (inputs.data, rows[inputs.indices], inputs.indptr), inputs.shape
        )
        if settings.negative:
            noise = corpus.counts**0.75
            negatives = random.choice(
                len(rows), (len(targets), settings.negative), p=noise / noise.sum()
            )
            self.outputs = rows[np.column_stack([targets, negatives])]
            true = np.ones((len(targets), 1))
            self.signs = np.hstack([true, -1.0 * (negatives != targets[:, None])])
        else:
            paths = [
                [model.wv.get_vecattr(int(rows[t]), key) for key in ("point", "code")]
                for t in targets
            ]
            self.outputs = np.zeros((len(paths), max(len(code) for _, code in paths)), dtype=int)
            self.signs = np.zeros(self.outputs.shape)
            for at, (points, code) in enumerate(paths):
                self.outputs[at, : len(code)], self.signs[at, : len(code)] = points, 1 - 2.0 * code

    def loss(self) -> float:
        weights = self.model.syn1neg if self.model.negative else self.model.syn1
        scores = np.einsum("nd,nkd->nk", self.inputs @ self.model.wv.vectors, weights[self.outputs])
        with np.errstate(invalid="ignore"):  # a run that has diverged is reported by the caller
            losses = np.logaddexp(0, -self.signs * scores) * np.abs(self.signs)
        return float(losses.sum(axis=1).mean())


def _examples(
    corpus: Corpus, settings: Settings, random: np.random.Generator, *, averages: bool
) -> tuple[Ints, Any]:
    """Words to predict, and a matrix that averages each one's inputs, drawn as in training."""
    sentences = random.permutation(len(corpus.offsets) - 1)[:_SENTENCES]
    pieces = [corpus.tokens[corpus.offsets[at] : corpus.offsets[at + 1]][:200] for at in sentences]
    tokens = np.concatenate(pieces)
    sentence = np.repeat(sentences, [len(piece) for piece in pieces])
    kept = random.random(len(tokens)) < survival(corpus.counts, settings.sample)[tokens]
    if (np.diff(sentence[kept]) == 0).any():
        tokens, sentence = tokens[kept], sentence[kept]

    centres = random.integers(len(tokens), size=_PREDICTIONS)
    steps = np.delete(np.arange(-settings.window, settings.window + 1), settings.window)
    reach = random.integers(1, settings.window + 1, size=(_PREDICTIONS, 1))
    around = (centres[:, None] + steps).clip(0, len(tokens) - 1)
    inside = (around - centres[:, None] == steps) & (np.abs(steps) <= reach)
    example, place = np.nonzero(inside & (sentence[around] == sentence[centres, None]))
    if not len(example):  # one sentence in thousands has two words: predict each word from itself
        around = centres[:, None]
        example, place = np.arange(_PREDICTIONS), np.zeros(_PREDICTIONS, int)
    if averages:
        used, row, sizes = np.unique(example, return_inverse=True, return_counts=True)
        weights = 1 / sizes[row]
    else:
        chosen = random.permutation(len(example))[:_PREDICTIONS]
        example, place = example[chosen], place[chosen]
        used, row, weights = example, np.arange(len(example)), np.ones(len(example))
    cells = weights.astype(np.float32), (row, tokens[around[example, place]])
    return tokens[centres[used]], sparse.csr_array(cells, shape=(len(used), len(corpus.words)))
