"""How much work each method is, counted in operations on one vector."""

import numpy as np

from embeddings.core.arrays import Floats, Ints
from embeddings.space.history import Settings

_BRANCHES = 10  # on a word's path in hierarchical softmax, roughly
_NGRAMS = 12  # of a word in fastText, roughly
_LOOK_UP = 1.5  # each word of the text, in each epoch, whether or not subsampling keeps it


def survival(counts: Ints, sample: float) -> Floats:
    """The chance that subsampling keeps each word, as word2vec and gensim work it out."""
    if sample == 0:
        return np.ones(len(counts))
    rarity = sample * counts.sum() / counts
    return np.asarray(np.minimum(1, np.sqrt(rarity) + rarity))


def skipgram(counts: Ints, settings: Settings) -> float:
    return _predicting(counts, settings, _contexts(settings) * _outputs(settings))


def cbow(counts: Ints, settings: Settings) -> float:
    return _predicting(counts, settings, _contexts(settings) + _outputs(settings))


def fasttext(counts: Ints, settings: Settings) -> float:
    return _predicting(counts, settings, _contexts(settings) * (_outputs(settings) + _NGRAMS))


def glove(counts: Ints, settings: Settings) -> float:
    return settings.epochs * _cells(counts, settings)


def svd(counts: Ints, settings: Settings) -> float:
    return 3 * _cells(counts, settings)


def _predicting(counts: Ints, settings: Settings, each_word: int) -> float:
    trained = float(counts @ survival(counts, settings.sample))
    return settings.epochs * (trained * each_word + _LOOK_UP * int(counts.sum()))


def _contexts(settings: Settings) -> int:
    """On each side, the reach is drawn evenly from 1 to the window."""
    return settings.window + 1


def _outputs(settings: Settings) -> int:
    return settings.negative + 1 if settings.negative else _BRANCHES


def _cells(counts: Ints, settings: Settings) -> float:
    """Of the table of neighbours."""
    return float(min(len(counts) ** 2, 5 * (int(counts.sum()) * settings.window) ** 0.88))
