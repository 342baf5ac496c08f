"""Skip-gram, CBOW and fastText, trained by gensim on one thread so that a seed repeats."""

from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from embeddings.core.arrays import Floats, Ints
from embeddings.space.history import Settings
from embeddings.space.subwords import Subwords
from embeddings.text.corpus import Corpus
from embeddings.training.fitting import Fitted, Observer, centre, choose
from embeddings.training.loss import Probe

_NGRAM_LENGTHS = 3, 6
_NGRAM_NUMBERS = 30_000_000  # gensim's 2 million buckets would take 800 MB, nearly all unused


def fit(corpus: Corpus, settings: Settings, observe: Observer) -> Fitted:
    model = untrained(corpus, settings)
    rows: Ints = np.array([model.wv.key_to_index[word] for word in corpus.words])
    probe = Probe(corpus, settings, model, rows)

    def vectors() -> Floats:
        outputs = model.syn1neg if settings.negative else model.wv.vectors
        return choose(settings.keep, model.wv.vectors, outputs)[rows]

    class EachEpoch(CallbackAny2Vec):  # type: ignore[misc]
        def on_epoch_end(self, model: Any) -> None:
            if isinstance(model, FastText):
                model.wv.adjust_vectors()  # add each word's n-grams to it
            observe(probe.loss(), centre(vectors()))

    observe(probe.loss(), centre(vectors()))
    model.train(
        corpus.sentences,
        total_words=len(corpus.tokens),
        epochs=settings.epochs,
        callbacks=[EachEpoch()],
    )
    return Fitted(centre(vectors()), _ngrams(model) if isinstance(model, FastText) else None)


def untrained(corpus: Corpus, settings: Settings) -> Any:
    options = {
        "sg": int(settings.method != "cbow"),
        "vector_size": settings.dimensions,
        "window": settings.window,
        "min_count": 1,
        "alpha": settings.learning_rate,
        "negative": settings.negative,
        "hs": int(settings.negative == 0),
        "sample": settings.sample,
        "seed": settings.seed,
        "workers": 1,
    }
    if settings.method == "fasttext":
        buckets = min(20 * len(corpus.words), _NGRAM_NUMBERS // settings.dimensions)
        model = FastText(
            **options, bucket=buckets, min_n=_NGRAM_LENGTHS[0], max_n=_NGRAM_LENGTHS[1]
        )
    else:
        model = Word2Vec(**options)
    model.build_vocab_from_freq(dict(zip(corpus.words, corpus.counts.tolist(), strict=True)))
    return model


def _ngrams(model: Any) -> Subwords:
    """The n-gram rows, centred as the words were. Those that no word trained are left at zero."""
    used = np.unique(np.concatenate(model.wv.buckets_word))
    ngrams = np.zeros_like(model.wv.vectors_ngrams)
    ngrams[used] = model.wv.vectors_ngrams[used] - model.wv.vectors.mean(axis=0)
    return Subwords(ngrams, *_NGRAM_LENGTHS)
