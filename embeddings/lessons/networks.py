"""Four ways to learn word vectors by predicting, each with its forward and backward pass.

Every network has a matrix W1, with a row for each word as an input, and a matrix W2, with a row
for each word as an output. A batch has one example in each row, and its loss L is their mean.

Every backward pass starts from the error e = ∂L/∂z: what was predicted, p, minus what was true, y.
The letters are those of the worked sheet, which writes p as ŷ.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from embeddings.core.arrays import Floats, Ints
from embeddings.lessons import windows
from embeddings.lessons.one_hot import one_hot

Weights = dict[str, Floats]


@dataclass(frozen=True)
class Batch:
    inputs: Ints  # examples × input words
    targets: Ints
    negatives: Ints  # examples × random words, for negative sampling


@dataclass(frozen=True)
class Pass:
    loss: float
    values: dict[str, Floats]  # everything worked out on the way, by its letter
    gradients: Weights  # ∂L/∂ each of the weights


def softmax_loss(z: Floats, y: Floats) -> tuple[Floats, float, Floats]:
    """p = exp(z) / Σ exp(z) and L = −ln p[true word]. Then e = p − y."""
    z = z - z.max(axis=1, keepdims=True)  # the same p, but exp cannot overflow
    log_p = z - np.log(np.exp(z).sum(axis=1, keepdims=True))
    p = np.exp(log_p)
    return p, -(y * log_p).sum() / len(z), (p - y) / len(z)


def skip_gram(weights: Weights, batch: Batch) -> Pass:
    """The centre word's vector is scored against every word's (Mikolov et al. 2013)."""
    W1, W2 = weights["W1"], weights["W2"]
    x, y = one_hot(batch.inputs[:, 0], len(W1)), one_hot(batch.targets, len(W1))
    h = x @ W1
    z = h @ W2.T
    p, loss, e = softmax_loss(z, y)
    g = e @ W2
    values = {"x": x, "y": y, "h": h, "z": z, "p": p, "e": e, "g": g}
    return Pass(loss, values, {"W2": e.T @ h, "W1": x.T @ g})


def negative_sampling(weights: Weights, batch: Batch) -> Pass:
    """p = σ(z), and L = −ln p[true word] − Σ ln(1 − p[random word])."""
    W1, W2 = weights["W1"], weights["W2"]
    x, y = one_hot(batch.inputs[:, 0], len(W1)), one_hot(batch.targets, len(W1))
    k = one_hot(batch.negatives, len(W1)).sum(axis=1)
    h = x @ W1
    z = h @ W2.T
    log_p, log_not_p = -np.logaddexp(0, -z), -np.logaddexp(0, z)  # ln σ(z) and ln(1 − σ(z))
    p = np.exp(log_p)
    loss = -(y * log_p + k * log_not_p).sum() / len(z)
    e = (y + k) * (p - y) / len(z)
    g = e @ W2
    values = {"x": x, "y": y, "k": k, "h": h, "z": z, "p": p, "e": e, "g": g}
    return Pass(loss, values, {"W2": e.T @ h, "W1": x.T @ g})


def cbow(weights: Weights, batch: Batch) -> Pass:
    """The mean of the context's one-hot rows goes through a ReLU layer and a softmax."""
    W1, b1, W2, b2 = weights["W1"], weights["b1"], weights["W2"], weights["b2"]
    counts, y = one_hot(batch.inputs, len(W1)).sum(axis=1), one_hot(batch.targets, len(W1))
    x = counts / counts.sum(axis=1, keepdims=True)
    a = x @ W1 + b1
    h = np.maximum(0, a)
    z = h @ W2.T + b2
    p, loss, e = softmax_loss(z, y)
    g = e @ W2
    d = np.where(a > 0, g, 0)
    values = {"x": x, "y": y, "a": a, "h": h, "z": z, "p": p, "e": e, "g": g, "d": d}
    gradients = {"W2": e.T @ h, "b2": e.sum(axis=0), "W1": x.T @ d, "b1": d.sum(axis=0)}
    return Pass(loss, values, gradients)


def next_word(weights: Weights, batch: Batch) -> Pass:
    """Two words' vectors, side by side, go through a tanh layer (Bengio et al. 2003)."""
    W1, M, b1, W2, b2 = weights["W1"], weights["M"], weights["b1"], weights["W2"], weights["b2"]
    x1, x2 = one_hot(batch.inputs[:, 0], len(W1)), one_hot(batch.inputs[:, 1], len(W1))
    y = one_hot(batch.targets, len(W1))
    c = np.hstack([x1 @ W1, x2 @ W1])
    a = c @ M + b1
    h = np.tanh(a)
    z = h @ W2.T + b2
    p, loss, e = softmax_loss(z, y)
    g = e @ W2
    d = g * (1 - h**2)
    r1, r2 = np.hsplit(d @ M.T, 2)
    values = {
        "x1": x1,
        "x2": x2,
        "y": y,
        "c": c,
        "a": a,
        "h": h,
        "z": z,
        "p": p,
        "e": e,
        "g": g,
        "d": d,
        "r1": r1,
        "r2": r2,
    }
    gradients = {
        "W2": e.T @ h,
        "b2": e.sum(axis=0),
        "M": c.T @ d,
        "b1": d.sum(axis=0),
        "W1": x1.T @ r1 + x2.T @ r2,  # both positions teach the same matrix
    }
    return Pass(loss, values, gradients)


def updated(weights: Weights, gradients: Weights, learning_rate: float) -> Weights:
    """One step downhill: W − η ∂L/∂W."""
    return {name: weights[name] - learning_rate * gradients[name] for name in weights}


@dataclass(frozen=True)
class Network:
    title: str
    summary: str
    run: Callable[[Weights, Batch], Pass]
    slide: Callable[[int, int], windows.Windows]
    weights: tuple[str, ...] = ("W1", "W2")

    def random_weights(self, words: int, dimensions: int, random: np.random.Generator) -> Weights:
        """Small numbers with two decimal places, which can be multiplied by hand."""
        every = {
            "W1": random.normal(0, 0.1, (words, dimensions)),
            "W2": random.normal(0, 0.1, (words, dimensions)),
            "M": random.normal(0, (2 * dimensions) ** -0.5, (2 * dimensions, dimensions)),
            "b1": np.full(dimensions, 0.1),  # so that few ReLUs start out at 0
            "b2": np.zeros(words),
        }
        return {name: every[name].round(2) for name in self.weights}


NETWORKS = {
    "skipgram": Network(
        "Skip-gram",
        "The centre word's vector is scored against every word's output vector, and a softmax "
        "turns the scores into probabilities. There are no biases.",
        skip_gram,
        windows.centre_to_context,
    ),
    "negative": Network(
        "Negative sampling",
        "Skip-gram without the softmax: it only learns to tell the true neighbour from a few "
        "other words, drawn at random.",
        negative_sampling,
        windows.centre_to_context,
    ),
    "cbow": Network(
        "CBOW",
        "The context's one-hot rows are averaged, and predict the centre word. The window slides "
        "as far as it fits whole; in a shorter sentence, each word takes the context that it has.",
        cbow,
        windows.context_to_centre,
        ("W1", "b1", "W2", "b2"),
    ),
    "next": Network(
        "Next word",
        "The two words before predict the next. Both look up their vectors in the same matrix.",
        next_word,
        windows.two_to_next,
        ("W1", "M", "b1", "W2", "b2"),
    ),
}
