"""Logistic regression on words, given as embeddings or as one-hot rows, and why it decides."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from embeddings.core.arrays import Floats
from embeddings.space.search import normalise
from embeddings.space.space import Space

EMBEDDINGS, ONE_HOT = FEATURES = "Embeddings", "One-hot"
_COMMON = 5_000  # words that set the centre and the scale of the embeddings
_LENGTH = 2  # of a typical vector, once scaled
# An example is the words in each of its slots: one slot for a text, and for a word to tag three,
# which hold the word before, the word itself and the word after.
Example = list[list[str]]


@dataclass(frozen=True)
class Linear:
    """A trained classifier: the scores are features @ weights + biases."""

    labels: list[str]
    weights: Floats
    biases: Floats

    def scores(self, features: Any) -> Floats:
        return np.asarray(features @ self.weights + self.biases)

    def predict(self, features: Any) -> Any:
        return np.array(self.labels)[self.scores(features).argmax(axis=1)]


def vocabulary_of(examples: list[Example]) -> dict[str, int]:
    words = dict.fromkeys(word.lower() for example in examples for slot in example for word in slot)
    return {word: at for at, word in enumerate(words)}


def _bags(examples: list[Example], slot: int, number: dict[str, int], spell: Any) -> Any:
    """Examples × words: 1 for each time that a word with a number is in the slot."""
    found = [
        [number[w] for word in example[slot] if (w := spell(word)) in number]
        for example in examples
    ]
    starts = np.cumsum([0, *map(len, found)])
    cells = (
        np.ones(starts[-1], np.float32),
        np.array([n for row in found for n in row], int),
        starts,
    )
    return sparse.csr_array(cells, shape=(len(examples), max(1, len(number))))


def features_of(
    kind: str, space: Space, examples: list[Example], vocabulary: dict[str, int]
) -> Any:
    slots = range(len(examples[0]))
    # Both kinds are told of capitals, which a lower-case model could not otherwise see.
    capitals = np.array(
        [[len(slot) == 1 and slot[0][:1].isupper() for slot in e] for e in examples], np.float32
    )
    if kind == ONE_HOT:
        bags = [_bags(examples, slot, vocabulary, str.lower) for slot in slots]
        return sparse.hstack([*bags, sparse.csr_array(capitals)], format="csr")
    typed = {word for example in examples for slot in example for word in slot}
    known = sorted(word for word in typed if space.find(word) is not None)
    unit = space.unit(known) if known else np.zeros((1, space.dimensions), np.float32)
    # What all words share is taken out, and the rest enlarged, or regularisation would swamp it.
    common = normalise(space.vectors[:_COMMON])
    unit = (unit - common.mean(axis=0)) * (_LENGTH / (np.linalg.norm(common.std(axis=0)) or 1))
    bags = [
        _bags(examples, slot, {word: at for at, word in enumerate(known)}, str) for slot in slots
    ]
    # A sum over √n stays about as long however many words there are.
    sums = [bag @ unit / np.sqrt(np.maximum(1, bag.sum(axis=1)))[:, None] for bag in bags]
    return np.hstack([*sums, capitals]).astype(np.float32)


def fit(features: Any, labels: Any) -> Linear:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    if len(set(labels)) == 1 or not abs(features).sum():
        return Linear([labels[0]], np.zeros((features.shape[1], 1)), np.zeros(1))
    seen = np.flatnonzero(abs(features).sum(axis=0))  # a word unseen in training gets no weight
    with warnings.catch_warnings(), threadpool_limits(1):  # threads only get in each other's way
        warnings.simplefilter("ignore", ConvergenceWarning)  # the scores have settled long before
        fitted = LogisticRegression(alpha=1 / 3, solver="newton-cg", tol=3e-4)
        fitted.fit(features[:, seen], labels)
    weights, biases = np.zeros((features.shape[1], len(fitted.coef_))), fitted.intercept_
    weights[seen] = fitted.coef_.T
    if len(fitted.classes_) == 2:
        weights, biases = np.hstack([-weights, weights]) / 2, np.hstack([-biases, biases]) / 2
    return Linear(fitted.classes_.tolist(), weights, biases)


@dataclass(frozen=True)
class Verdict:
    label: str
    probability: float
    pulls: list[tuple[str, float]]  # how far each word moved the score from the runner-up's


def verdict(
    kind: str, space: Space, fitted: Linear, vocabulary: dict[str, int], example: Example
) -> Verdict:
    """The classifier is linear, so the words' pulls add up to its margin, less its bias."""
    [scores] = fitted.scores(features_of(kind, space, [example], vocabulary))
    second, first = np.argsort(scores)[-2:]
    margin = fitted.weights[:, first] - fitted.weights[:, second]
    pulls: list[tuple[str, float]] = []
    for at, slot in enumerate(example):
        alone = [[[word] if place == at else [] for place in range(len(example))] for word in slot]
        known = sum(space.find(word) is not None for word in slot)
        scale = np.sqrt(max(1, known)) if kind == EMBEDDINGS else 1
        each = features_of(kind, space, alone, vocabulary) @ margin / scale if slot else []
        pulls += zip(slot, map(float, each), strict=True)
    return Verdict(fitted.labels[first], float(1 / np.exp(scores - scores[first]).sum()), pulls)
