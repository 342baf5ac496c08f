"""Sentences to a space. A method is a row of settings.METHODS and the function that it names."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

import numpy as np
from threadpoolctl import threadpool_limits

from embeddings.core.errors import InputError, check_choice
from embeddings.files.archives import Source
from embeddings.library import store
from embeddings.space.card import Card
from embeddings.space.history import Extent, History, Settings, Training
from embeddings.space.space import Space
from embeddings.text.options import Reading
from embeddings.text.vocabulary import telling_words
from embeddings.training import cores, inheriting
from embeddings.training.defaults import settle
from embeddings.training.fitting import Fitted, Run
from embeddings.training.inheriting import Start
from embeddings.training.settings import METHODS, title
from embeddings.training.watching import Watcher

if TYPE_CHECKING:
    from embeddings.text.corpus import Corpus

_WAYS = 4  # of reading its files, that a card describes


def train(
    files: "Source | Iterable[Source] | Iterable[Sequence[str]] | Corpus",
    method: str = "skipgram",
    *,
    start_from: str | Space | None = None,
    watch: Sequence[str] = (),
    **options: Any,
) -> Space:
    """Train word vectors on files of text, lists of tokens, or a corpus that is already read.

    The options are the fields of `Reading` and `Settings`; those left out suit the corpus's size.
    `start_from` is a model, or its name in the library, whose vectors the words begin with.
    `watch` names the words whose neighbours are followed from epoch to epoch.

    A large corpus is trained on every idle core, and will not repeat exactly, unless `seed` is
    given.
    """
    check_choice("method", method, METHODS)
    first = store.open_model(start_from) if isinstance(start_from, str) else start_from
    whole, options = _read(files, options)
    settings = settle(whole.counts, method, first, **options)
    if options.get("seed") is None and cores.may_share(len(whole.tokens), method):
        settings = replace(settings, workers=cores.idle())

    corpus = whole.at_least(settings.min_count)
    vocabulary = Space.of_words(corpus.words)
    watched = dict.fromkeys(vocabulary.rows(watch or telling_words(corpus.words, 4)).tolist())
    watcher = Watcher(corpus.words, list(watched), settings.epochs)
    start = inheriting.start_from(first, corpus.words, settings.dimensions) if first else None
    fitted = fit(Run(corpus, settings, watcher, start))

    extent = Extent(whole.name, len(whole.tokens), len(whole.offsets) - 1)
    training = Training(extent, whole.reading, settings)
    inherited = inheriting.inherited(start, fitted.vectors) if start else None
    history = History.of(training, whole, watcher.replay(), fitted.subwords, inherited)
    what = f"{title(settings)} on {whole.name}"
    card = Card(
        title=what,
        source=f"{what}, starting from {first.card.title}" if first else what,
        licence=first.card.licence if first else "",
        notes=whole.notes + _notes(corpus, settings, start),
        training=training,
    )
    return Space(corpus.words, fitted.vectors, card, history)


def fit(run: Run) -> Fitted:
    if np.diff(run.corpus.offsets).max() < 2:
        raise InputError(
            "No sentence has two words, so no word has any context. If this is a list of words, "
            "train on running text instead."
        )
    method = resolve_name(f"embeddings.training.{METHODS[run.settings.method].function}")
    with threadpool_limits(1):  # sums in another order would round differently
        fitted: Fitted = method(run)
    return fitted


def _read(files: Any, options: dict[str, Any]) -> tuple["Corpus", dict[str, Any]]:
    """The corpus, and the options that were not about reading it."""
    from embeddings.text.corpus import Corpus
    from embeddings.text.reading import read_corpus

    if isinstance(files, Corpus):
        return files, options
    reading = {name: options[name] for name in Reading.__dataclass_fields__ if name in options}
    rest = {name: value for name, value in options.items() if name not in reading}
    return read_corpus(files, **reading), rest


def _notes(corpus: "Corpus", settings: Settings, start: Start | None) -> list[str]:
    ways = dict.fromkeys(choice.in_words for choice in corpus.choices)
    notes = [f"Read as {way}" for way in list(ways)[:_WAYS]]
    if len(ways) > _WAYS:
        notes.append(f"Other ways in which files were read: {len(ways) - _WAYS:,}.")
    if start is not None:
        notes.append(
            f"{len(start.rows):,} of its {len(corpus.words):,} words began with their vectors in "
            f"{start.title}, so much of their meaning is inherited and not this text's own."
        )
    if settings.workers > 1:
        notes.append(
            f"It was trained on {settings.workers} cores at once, so the run will not repeat "
            "exactly. Give a seed for one that does."
        )
    return notes
