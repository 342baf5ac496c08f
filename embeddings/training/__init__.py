"""Sentences to a space. settings.py lists the methods, and each has a module with a `fit`."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np
from threadpoolctl import threadpool_limits

from embeddings.core.errors import InputError, check_choice
from embeddings.files.archives import Source
from embeddings.space.card import Card
from embeddings.space.history import Extent, History, Settings, Training, Written
from embeddings.space.space import Space
from embeddings.text.options import Reading
from embeddings.text.vocabulary import telling_words
from embeddings.training.defaults import settle
from embeddings.training.fitting import Fitted
from embeddings.training.settings import METHODS
from embeddings.training.watching import Watcher

if TYPE_CHECKING:
    from embeddings.text.corpus import Corpus


def train(
    files: "Source | Iterable[Source] | Corpus",
    method: str = "skipgram",
    *,
    watch: Sequence[str] = (),
    **options: Any,
) -> Space:
    """Train word vectors on files of text, or on a corpus that is already read.

    The options are the fields of `Reading` and `Settings`; those left out suit the corpus's size.
    `watch` names the words whose neighbours are followed from epoch to epoch.
    """
    from embeddings.text.corpus import Corpus
    from embeddings.text.reading import read_corpus

    check_choice("method", method, METHODS)
    if isinstance(files, Corpus):
        whole = files
    else:
        reading = {
            name: options.pop(name) for name in Reading.__dataclass_fields__ if name in options
        }
        whole = read_corpus(files, **reading)
    settings = settle(whole.counts, method, **options)
    corpus = whole.at_least(settings.min_count)
    vocabulary = Space.of_words(corpus.words)
    watched = dict.fromkeys(vocabulary.rows(watch or telling_words(corpus.words, 4)).tolist())
    watcher = Watcher(corpus.words, list(watched), settings.epochs)
    fitted = fit(corpus, settings, watcher)

    extent = Extent(whole.name, len(whole.tokens), len(whole.offsets) - 1)
    training = Training(extent, whole.reading, settings)
    history = History(
        training,
        corpus.counts,
        corpus.tokens,
        corpus.offsets,
        _written(corpus),
        watcher.replay(),
        fitted.subwords,
    )
    title = f"{METHODS[method].title} on {whole.name}"
    card = Card(title=title, source=title, notes=whole.notes, training=training)
    return Space(corpus.words, fitted.vectors, card, history)


def _written(corpus: "Corpus") -> Written | None:
    if corpus.originals is None:
        return None
    _, starts, text = corpus.originals.buffers()
    offsets = np.frombuffer(starts, np.int64, len(corpus.offsets))
    return Written(np.frombuffer(text, np.uint8, offsets[-1]), offsets)


def fit(corpus: "Corpus", settings: Settings, watcher: Watcher) -> Fitted:
    if np.diff(corpus.offsets).max() < 2:
        raise InputError(
            "No sentence has two words, so no word has any context. If this is a list of words, "
            "train on running text instead."
        )
    method = import_module(f"embeddings.training.{METHODS[settings.method].module}")
    with threadpool_limits(1):  # sums in another order would round differently
        fitted: Fitted = method.fit(corpus, settings, watcher)
    return fitted
