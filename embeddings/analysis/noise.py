"""How much of the difference between two trained models is noise, found by training them again."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from embeddings.analysis.comparison import Overlap, overlap
from embeddings.analysis.stability import corpus_of, retrain
from embeddings.analysis.usage.kept import history_of
from embeddings.core.progress import part
from embeddings.space.space import Space
from embeddings.text.corpus import Corpus
from embeddings.training.settings import used

_NEARLY = 0.9  # of the control's overlap, from which a difference is called noise
_READING = "lower_case", "punctuation", "numbers", "stop_words", "lemmas", "phrases"


class Cause(Enum):
    NOISE = auto()
    SETTINGS = auto()
    READING = auto()  # or the texts, or the settings
    TEXTS = auto()
    NOT_THE_TEXTS = auto()  # noise or the settings, which this control cannot tell apart


@dataclass(frozen=True)
class Control:
    overlap: Overlap
    suspect: Cause  # of whatever difference is more than the control's
    settings: dict[str, tuple[object, object]]  # those that differ, in each model

    def cause(self, real: Overlap) -> Cause:
        """What the difference between the two real models can be put down to."""
        if real.mean < _NEARLY * self.overlap.mean:
            return self.suspect
        return Cause.NOT_THE_TEXTS if self.settings and self.is_mixed else Cause.NOISE

    @property
    def is_mixed(self) -> bool:
        """Whether the control mixed the texts, and did not only change the seed."""
        return self.suspect is Cause.TEXTS


def control(first: Space, second: Space, words: list[str]) -> Control:
    """The overlap that is left when the one thing in question is taken away.

    Two models of one text can differ only by their settings, so the control keeps the settings
    and changes the seed. For two texts, it keeps each model's settings and mixes the texts,
    unless they were read in different ways: their words are then not of one kind.
    """
    settings = _differing_settings(first, second)
    if _is_one_text(first, second):
        suspect = Cause.SETTINGS if settings else Cause.NOISE
    elif settings.keys() & _READING:
        suspect = Cause.READING
    else:
        return Control(_dealt(first, second, words), Cause.TEXTS, settings)
    return Control(_reseeded(first, second, words), suspect, settings)


def _is_one_text(first: Space, second: Space) -> bool:
    """Whatever the files were called, and wherever the minimum count cut the vocabulary."""
    a, b, both = history_of(first), history_of(second), min(len(first), len(second))
    return (
        a.training.corpus.tokens == b.training.corpus.tokens
        and first.words[:both] == second.words[:both]
        and np.array_equal(a.counts[:both], b.counts[:both])
    )


def _differing_settings(first: Space, second: Space) -> dict[str, tuple[object, object]]:
    def described(space: Space) -> dict[str, object]:
        history = history_of(space)
        start = history.inherited.title if history.inherited else "nothing"
        reading = {name: getattr(history.training.reading, name) for name in _READING}
        return used(history.training.settings) | reading | {"starting from": start}

    a, b = described(first), described(second)
    return {
        name: (a[name], b[name]) for name in a if name != "seed" and a[name] != b.get(name, a[name])
    }


def _reseeded(first: Space, second: Space, words: list[str]) -> Overlap:
    """The mean of each model's overlap with itself, trained again from another seed."""
    overlaps = []
    for at, space in enumerate((first, second)):
        with part(at, 2, f"Training with another seed, {at + 1} of 2"):
            seed = history_of(space).training.settings.seed ^ 12_345
            overlaps.append(overlap(space, retrain(space, corpus_of(space), seed), words))
    a, b = overlaps
    return replace(a, shares={word: (a.shares[word] + b.shares[word]) / 2 for word in a.shares})


def _dealt(first: Space, second: Space, compared: list[str]) -> Overlap:
    """The overlap when both models are retrained on their pooled sentences, dealt out at random.

    Dubossarsky, Weinshall and Grossman (2017), "Outta control".
    """
    a, b = corpus_of(first), corpus_of(second)
    words = list(dict.fromkeys(a.words + b.words))
    number = {word: at for at, word in enumerate(words)}
    renumbered = np.array([number[word] for word in b.words], np.int32)[b.tokens]
    tokens = np.concatenate([a.tokens, renumbered])
    offsets = np.concatenate([a.offsets, b.offsets[1:] + len(a.tokens)])
    pooled = Corpus(words, np.bincount(tokens), tokens, offsets)
    shuffled = np.random.default_rng(0).permutation(len(offsets) - 1)
    halves = np.split(shuffled, [len(a.offsets) - 1])
    twins = []
    for at, (space, half) in enumerate(zip((first, second), halves, strict=True)):
        with part(at, 2, f"Training on shuffled text, {at + 1} of 2"):
            twins.append(retrain(space, pooled.select(half), seed=at + 1))
    return overlap(twins[0], twins[1], compared)
