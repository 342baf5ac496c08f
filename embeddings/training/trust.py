"""How far to trust a trained model: the sentences behind a word, and what a rerun would change."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from embeddings.analysis.comparison import Overlap, overlap
from embeddings.errors import InputError
from embeddings.progress import part
from embeddings.search import Ints
from embeddings.space import Space
from embeddings.text.corpus import Corpus
from embeddings.training import fit
from embeddings.training.defaults import settle
from embeddings.training.watching import Watcher


def sentences_with(space: Space, word: str, most: int = 8) -> list[str]:
    """Sentences that hold the word, as they were written, from all through the corpus."""
    places = np.flatnonzero(space.extras["tokens"] == space.index[word])
    found = np.unique(np.searchsorted(space.extras["offsets"], places, side="right") - 1)
    chosen = found[np.unique(np.linspace(0, len(found) - 1, most).astype(int))]
    text, starts = space.extras["text"], space.extras["text_offsets"]
    return [text[starts[at] : starts[at + 1]].tobytes().decode().strip() for at in chosen]


def corpus_of(space: Space) -> Corpus:
    if "tokens" not in space.extras:
        raise InputError("Only a model that was trained here has a corpus to resample.")
    arrays = space.extras
    return Corpus(space.words, arrays["counts"], np.asarray(arrays["tokens"]), arrays["offsets"])


def retrain(space: Space, corpus: Corpus, seed: int) -> Space:
    """A model with the settings of `space`, on another corpus."""
    chosen = (space.card.training or {})["settings"] | {"min_count": 1, "seed": seed}
    settings = settle(corpus.counts, **chosen)
    return Space(
        corpus.words, fit(corpus, settings, Watcher(corpus.words, [0], settings.epochs)).vectors
    )


@dataclass(frozen=True)
class Stability:
    runs: int
    returns: dict[str, int]  # for each word that was ever a neighbour, in how many runs
    original: list[str]

    @property
    def share(self) -> float:
        """How much of the original list comes back in a typical run."""
        return sum(self.returns[word] for word in self.original) / (self.runs * len(self.original))


def stability(space: Space, word: str, runs: int = 5, n: int = 10) -> Stability:
    """Retrain on sentences drawn with replacement, and count how often each neighbour returns.

    Antoniak and Mimno (2018), "Evaluating the stability of embedding-based word similarities".
    """

    def neighbours(model: Space) -> list[str]:
        found = model.nearest(model.vector(word), n, exclude=[word]) if word in model else []
        return [neighbour for neighbour, _ in found]

    corpus, original = corpus_of(space), neighbours(space)
    returns, count = Counter(dict.fromkeys(original, 0)), len(corpus.offsets) - 1
    for run in range(runs):
        with part(run, runs, f"Retraining, {run + 1} of {runs}"):
            drawn: Ints = np.random.default_rng(run).integers(count, size=count)
            returns.update(neighbours(retrain(space, corpus.select(drawn), seed=run + 1)))
    return Stability(runs, dict(returns), original)


def overlap_by_chance(first: Space, second: Space, compared: list[str]) -> Overlap:
    """The overlap when both models are retrained on their pooled sentences, dealt out at random.

    Whatever differs then is noise (Dubossarsky, Weinshall and Grossman 2017).
    """
    a, b = corpus_of(first), corpus_of(second)
    words = list(dict.fromkeys(a.words + b.words))
    number = {word: at for at, word in enumerate(words)}
    tokens = np.concatenate(
        [a.tokens, np.array([number[word] for word in b.words], np.int32)[b.tokens]]
    )
    pooled = Corpus(
        words,
        np.bincount(tokens),
        tokens,
        np.concatenate([a.offsets, b.offsets[1:] + len(a.tokens)]),
    )
    halves = np.split(
        np.random.default_rng(0).permutation(len(pooled.offsets) - 1), [len(a.offsets) - 1]
    )
    twins = []
    for at, (space, half) in enumerate(zip((first, second), halves, strict=True)):
        with part(at, 2, f"Training on shuffled text, {at + 1} of 2"):
            twins.append(retrain(space, pooled.select(half), seed=at + 1))
    return overlap(twins[0], twins[1], compared)
