"""A text as training examples: a window slides along each sentence, and asks for one word."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from embeddings.core.arrays import Ints
from embeddings.core.errors import InputError
from embeddings.lessons.one_hot import NO_WORD
from embeddings.text.corpus import Corpus

# Which places in a sentence of `length` words are inputs and target, for each example in turn.
Windows = list[tuple[list[int], int]]


def _around(centre: int, length: int, window: int) -> list[int]:
    places = range(max(0, centre - window), min(length, centre + window + 1))
    return [at for at in places if at != centre]


def centre_to_context(length: int, window: int) -> Windows:
    """Each word predicts each of its neighbours.

    >>> centre_to_context(3, window=1)
    [([0], 1), ([1], 0), ([1], 2), ([2], 1)]
    """
    return [([centre], at) for centre in range(length) for at in _around(centre, length, window)]


def context_to_centre(length: int, window: int) -> Windows:
    """Wherever the whole window fits. In a sentence too short for that, every word has a turn.

    >>> context_to_centre(4, window=1), context_to_centre(2, window=1)
    ([([0, 2], 1), ([1, 3], 2)], [([1], 0), ([0], 1)])
    """
    if length < 2:
        return []
    centres = range(window, length - window) or range(length)
    return [(_around(centre, length, window), centre) for centre in centres]


def two_to_next(length: int, _window: int) -> Windows:
    return [([at - 2, at - 1], at) for at in range(2, length)]


@dataclass(frozen=True)
class Example:
    sentence: list[str]
    inputs: list[int]  # places in that sentence
    target: int


@dataclass(frozen=True)
class Examples:
    words: list[str]  # in alphabetical order, as textbooks number them
    counts: Ints  # of each word
    each: list[Example]
    inputs: Ints  # the numbers of each example's input words, filled out with NO_WORD
    targets: Ints
    too_short: list[str]  # the sentences that give no example


def examples_of(corpus: Corpus, slide: Callable[[int, int], Windows], window: int) -> Examples:
    each, too_short = [], []
    for sentence in map(list, corpus.sentences):
        windows = slide(len(sentence), window)
        each += [Example(sentence, inputs, target) for inputs, target in windows]
        if not windows:
            too_short.append(" ".join(sentence))
    if not each:
        raise InputError("No sentence is long enough to give this network an example. Add words.")
    if len(corpus.words) < 2:
        raise InputError("With only one different word, there is nothing to predict. Add others.")

    words = sorted(corpus.words)
    number = {word: at for at, word in enumerate(words)}
    inputs = np.full((len(each), max(len(example.inputs) for example in each)), NO_WORD)
    for row, example in zip(inputs, each, strict=True):
        row[: len(example.inputs)] = [number[example.sentence[at]] for at in example.inputs]
    targets = np.array([number[example.sentence[example.target]] for example in each])
    counts = corpus.counts[[corpus.words.index(word) for word in words]]
    return Examples(words, counts, each, inputs, targets, too_short)
