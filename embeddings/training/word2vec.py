"""Skip-gram, CBOW and fastText, trained by gensim."""

from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from embeddings.core.arrays import Floats, Ints
from embeddings.space.history import Settings
from embeddings.space.subwords import Subwords
from embeddings.text.corpus import Corpus
from embeddings.training.fitting import Fitted, Run, centre, choose
from embeddings.training.inheriting import held_epochs
from embeddings.training.loss import Probe

_NGRAM_LENGTHS = 3, 6
_NGRAM_NUMBERS = 30_000_000  # gensim's 2 million buckets would take 800 MB, nearly all unused


def skipgram(run: Run) -> Fitted:
    return Fitted(_learn(run, untrained(run.corpus, run.settings, sg=1)))


def cbow(run: Run) -> Fitted:
    return Fitted(_learn(run, untrained(run.corpus, run.settings, sg=0)))


def fasttext(run: Run) -> Fitted:
    buckets = min(20 * len(run.corpus.words), _NGRAM_NUMBERS // run.settings.dimensions)
    shortest, longest = _NGRAM_LENGTHS
    pieces = {"bucket": buckets, "min_n": shortest, "max_n": longest}
    model = untrained(run.corpus, run.settings, FastText, sg=1, **pieces)
    return Fitted(_learn(run, model), _ngrams(model))


def untrained(corpus: Corpus, settings: Settings, kind: Any = Word2Vec, **own: int) -> Any:
    """gensim's model, with its vocabulary and random first weights."""
    model = kind(
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=1,
        alpha=settings.learning_rate,
        negative=settings.negative,
        hs=int(settings.negative == 0),
        sample=settings.sample,
        seed=settings.seed,
        workers=settings.workers,
        **own,
    )
    model.build_vocab_from_freq(dict(zip(corpus.words, corpus.counts.tolist(), strict=True)))
    return model


def _learn(run: Run, model: Any) -> Floats:
    """Train the model, and give its centred vectors in the corpus's order."""
    corpus, settings = run.corpus, run.settings
    rows: Ints = np.array([model.wv.key_to_index[word] for word in corpus.words])
    probe = Probe(corpus, settings, model, rows)

    def vectors() -> Floats:
        outputs = model.syn1neg if settings.negative else model.wv.vectors
        return centre(choose(settings.keep, model.wv.vectors, outputs)[rows])

    class EachEpoch(CallbackAny2Vec):  # type: ignore[misc]
        def on_epoch_end(self, model: Any) -> None:
            if isinstance(model, FastText):
                model.wv.adjust_vectors()  # add each word's n-grams to it
            run.observe(probe.loss(), vectors())

    def train(epochs: int) -> None:
        words = len(corpus.tokens)
        model.train(corpus.sentences, total_words=words, epochs=epochs, callbacks=[EachEpoch()])

    held = 0
    if run.start is not None:
        held = held_epochs(settings.epochs)
        model.wv.vectors[rows[run.start.rows]] = run.start.vectors
        # gensim multiplies each word's step by its lock factor.
        model.wv.vectors_lockf = np.ones(len(rows), np.float32)
        model.wv.vectors_lockf[rows[run.start.rows]] = 0
    run.observe(probe.loss(), vectors())
    if held:
        train(held)
    model.wv.vectors_lockf = np.ones(1, np.float32)
    train(settings.epochs - held)
    return vectors()


def _ngrams(model: Any) -> Subwords:
    """The n-gram rows, centred as the words were. Those that no word trained are left at zero."""
    used = np.unique(np.concatenate(model.wv.buckets_word))
    ngrams = np.zeros_like(model.wv.vectors_ngrams)
    ngrams[used] = model.wv.vectors_ngrams[used] - model.wv.vectors.mean(axis=0)
    return Subwords(ngrams, *_NGRAM_LENGTHS)
