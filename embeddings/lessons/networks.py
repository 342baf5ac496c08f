"""Three ways to learn word vectors by predicting, each with its forward and backward pass.

Every network has a matrix `first`, with a row for each word as an input, and a matrix `second`,
with a row for each word as an output. A batch has one example in each row.

All their gradients start from the same thing: what was observed, minus what was expected.
`updates` gives −∂loss/∂weights, the way that each weight should move.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from embeddings.core.arrays import Floats, Ints
from embeddings.lessons.one_hot import one_hot

Weights = dict[str, Floats]


@dataclass(frozen=True)
class Batch:
    inputs: Ints  # examples × input words
    targets: Ints
    negatives: Ints  # examples × random words, for negative sampling


@dataclass(frozen=True)
class Pass:
    x: Floats  # the input layer
    h: Floats  # the hidden layer
    expected: Floats  # the network's probability for each word
    loss: float  # the mean over the batch
    updates: Weights


def softmax_loss(z: Floats, targets: Ints) -> tuple[Floats, float, Floats]:
    """ŷ = softmax(z) and loss = −log ŷ[target]. Then −∂loss/∂z = y − ŷ, with y one-hot."""
    z = z - z.max(axis=1, keepdims=True)  # the same ŷ, but exp cannot overflow
    log_expected = z - np.log(np.exp(z).sum(axis=1, keepdims=True))
    observed, expected = one_hot(targets, z.shape[1]), np.exp(log_expected)
    return expected, -(observed * log_expected).sum() / len(z), (observed - expected) / len(z)


def skip_gram(weights: Weights, batch: Batch) -> Pass:
    """P(o | c) = exp(u_o·v_c) / Σ_w exp(u_w·v_c)"""
    V, U = weights["first"], weights["second"]
    x = one_hot(batch.inputs[:, 0], len(V))
    v = x @ V
    expected, loss, error = softmax_loss(v @ U.T, batch.targets)
    return Pass(x, v, expected, loss, {"first": x.T @ (error @ U), "second": error.T @ v})


def negative_sampling(weights: Weights, batch: Batch) -> Pass:
    """loss = −log σ(u_o·v_c) − Σ_k log σ(−u_k·v_c), for a few random words k"""
    V, U = weights["first"], weights["second"]
    x = one_hot(batch.inputs[:, 0], len(V))
    v = x @ V
    z = v @ U.T
    real, random = one_hot(batch.targets, len(V)), one_hot(batch.negatives, len(V)).sum(axis=1)
    surprise_if_real, surprise_if_random = np.logaddexp(0, -z), np.logaddexp(0, z)  # −log σ(±z)
    loss = (real * surprise_if_real + random * surprise_if_random).sum() / len(z)
    expected = np.exp(-surprise_if_real)
    error = (real * (1 - expected) + random * (0 - expected)) / len(z)
    return Pass(x, v, expected, loss, {"first": x.T @ (error @ U), "second": error.T @ v})


def cbow(weights: Weights, batch: Batch) -> Pass:
    """h = ReLU(x W₁ + b₁) and ŷ = softmax(h W₂ᵀ + b₂), with x the mean of the one-hot context"""
    W1, b1, W2, b2 = (weights[name] for name in ("first", "b1", "second", "b2"))
    x = one_hot(batch.inputs, len(W1)).mean(axis=1)
    h = np.maximum(0, x @ W1 + b1)
    expected, loss, error = softmax_loss(h @ W2.T + b2, batch.targets)
    back = (error @ W2) * (h > 0)
    updates = {
        "first": x.T @ back,
        "b1": back.sum(axis=0),
        "second": error.T @ h,
        "b2": error.sum(axis=0),
    }
    return Pass(x, h, expected, loss, updates)


def next_word(weights: Weights, batch: Batch) -> Pass:
    """h = tanh([e₁ e₂] H + b₁) and ŷ = softmax(h W₂ᵀ + b₂), with e₁ and e₂ from the one matrix E"""
    E, H, b1, W2, b2 = (weights[name] for name in ("first", "middle", "b1", "second", "b2"))
    x1, x2 = one_hot(batch.inputs[:, 0], len(E)), one_hot(batch.inputs[:, 1], len(E))
    both = np.hstack([x1 @ E, x2 @ E])
    h = np.tanh(both @ H + b1)
    expected, loss, error = softmax_loss(h @ W2.T + b2, batch.targets)
    back = (error @ W2) * (1 - h**2)
    to_first, to_second = np.hsplit(back @ H.T, 2)
    updates = {
        "first": x1.T @ to_first + x2.T @ to_second,  # tied: both positions teach the same matrix
        "middle": both.T @ back,
        "b1": back.sum(axis=0),
        "second": error.T @ h,
        "b2": error.sum(axis=0),
    }
    return Pass(x1 + x2, h, expected, loss, updates)


def initial_weights(words: int, dimensions: int, random: np.random.Generator) -> Weights:
    """Small random numbers. Each network uses the ones that it needs."""
    return {
        "first": random.normal(0, 0.1, (words, dimensions)),
        "second": random.normal(0, 0.1, (words, dimensions)),
        "middle": random.normal(0, (2 * dimensions) ** -0.5, (2 * dimensions, dimensions)),
        "b1": np.full(dimensions, 0.1),  # so that no ReLU starts out dead
        "b2": np.zeros(words),
    }


# Which places in a sentence of `length` words are inputs and target, as the window slides along.
Windows = list[tuple[list[int], int]]


def centre_to_context(length: int, window: int) -> Windows:
    return [([c], o) for c in range(length) for o in range(length) if 0 < abs(o - c) <= window]


def context_to_centre(length: int, window: int) -> Windows:
    """Only where the whole window fits."""
    centres = range(window, length - window)
    return [([o for o in range(c - window, c + window + 1) if o != c], c) for c in centres]


def two_to_next(length: int, _window: int) -> Windows:
    return [([at - 2, at - 1], at) for at in range(2, length)]


@dataclass(frozen=True)
class Network:
    title: str
    summary: str
    run: Callable[[Weights, Batch], Pass]
    windows: Callable[[int, int], Windows]


NETWORKS = {
    "skipgram": Network(
        "Skip-gram",
        "The centre word's vector v is scored against every word's context vector u, and a "
        "softmax turns the scores into probabilities.",
        skip_gram,
        centre_to_context,
    ),
    "negative": Network(
        "Negative sampling",
        "Skip-gram without the softmax: it only learns to tell the true neighbour from a few "
        "random words.",
        negative_sampling,
        centre_to_context,
    ),
    "cbow": Network(
        "CBOW",
        "The context's one-hot rows are averaged, and pass through a ReLU layer and a softmax to "
        "predict the centre word.",
        cbow,
        context_to_centre,
    ),
    "next": Network(
        "Next word",
        "The two words before predict the next. Both look up their vectors in the same matrix.",
        next_word,
        two_to_next,
    ),
}
