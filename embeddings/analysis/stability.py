"""How far to trust a trained model: what training it again would change."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from embeddings.analysis.usage.kept import history_of
from embeddings.core.arrays import Ints
from embeddings.core.errors import InputError, quoted
from embeddings.core.progress import part
from embeddings.library import store
from embeddings.space.history import Settings
from embeddings.space.search import neighbours_within
from embeddings.space.space import Space
from embeddings.text.corpus import Corpus
from embeddings.training import defaults, fit, inheriting
from embeddings.training.fitting import Run
from embeddings.training.settings import used
from embeddings.training.watching import Watcher


def corpus_of(space: Space) -> Corpus:
    history = history_of(space)
    return Corpus(space.words, history.counts, *history.trained_on())


def retrain(space: Space, corpus: Corpus, seed: int) -> Space:
    """A model with the settings of `space`, on another corpus."""
    first = _first_model(space)
    settings = _checked(space, corpus.counts, first, seed)
    start = inheriting.start_from(first, corpus.words, settings.dimensions) if first else None
    run = Run(corpus, settings, Watcher(corpus.words, [0], settings.epochs), start)
    return Space(corpus.words, fit(run).vectors)


def seconds(space: Space) -> float:
    """A rough time for one retraining."""
    counts = history_of(space).counts
    return defaults.seconds(counts, _checked(space, counts, _first_model(space), 0))


def _checked(space: Space, counts: Ints, first: Space | None, seed: int) -> Settings:
    """A stored model's settings may have come from anywhere, so they are checked as typed ones."""
    chosen = used(replace(history_of(space).training.settings, min_count=1, seed=seed))
    return defaults.settle(counts, chosen.pop("method"), first, **chosen)


def _first_model(space: Space) -> Space | None:
    history = history_of(space)
    name = history.training.settings.start_from
    if history.inherited is None:
        return None
    if name is None or name not in store.listing().cards:
        raise InputError(
            f"This model started from {quoted([history.inherited.title])}, which is not in the "
            "library, so it cannot be trained again in the same way."
        )
    return store.open_model(name)


def reruns(space: Space, runs: int = 5, n: int = 10) -> Ints:
    """Retrain on sentences drawn with replacement: runs × words × the rows of n neighbours.

    A word that was not drawn has −1. Antoniak and Mimno (2018), "Evaluating the stability of
    embedding-based word similarities".
    """
    corpus = corpus_of(space)
    count, nearest = len(corpus.offsets) - 1, np.full((runs, len(space), n), -1, np.int32)
    for run in range(runs):
        with part(2 * run, 2 * runs, f"Retraining, {run + 1} of {runs}"):
            drawn: Ints = np.random.default_rng(run).integers(count, size=count)
            model = retrain(space, corpus.select(drawn), seed=run + 1)
        with part(2 * run + 1, 2 * runs, f"Finding neighbours, {run + 1} of {runs}"):
            rows, (found, _) = space.rows(model.words), neighbours_within(model.vectors, n)
            nearest[run, rows, : found.shape[1]] = rows[found]
    return nearest


@dataclass(frozen=True)
class Stability:
    runs: int
    returns: dict[str, int]  # for each word that was ever a neighbour, in how many runs
    original: list[str]

    @property
    def share(self) -> float:
        """How much of the original list comes back in a typical run."""
        return sum(self.returns[word] for word in self.original) / (self.runs * len(self.original))


def stability(space: Space, word: str, nearest: Ints) -> Stability:
    """How often each of a word's neighbours returns in the `reruns`."""
    runs, _, n = nearest.shape
    original = [each for each, _ in space.nearest(space.vector(word), n, exclude=[word])]
    returns = Counter(dict.fromkeys(original, 0))
    returns.update(space.words[row] for row in nearest[:, space.index[word]].ravel() if row >= 0)
    ordered = sorted(returns.most_common(), key=lambda pair: pair[0] not in original)
    return Stability(runs, dict(ordered), original)
