"""One step of training as a worked sheet: every number, in order, beside the formula that gives it.

The numbers come from the networks themselves. This only names them and lays them out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError
from embeddings.lessons.descent import Lesson
from embeddings.lessons.networks import NETWORKS, Batch, Pass, Weights, updated
from embeddings.lessons.one_hot import NO_WORD
from embeddings.lessons.windows import Examples

_LARGEST = 1e9  # a weight beyond this has diverged, and would soon overflow


@dataclass(frozen=True)
class Stage:
    name: str  # in a network's values or weights
    symbol: str
    title: str
    formula: str = ""  # none, for what is given
    by_word: bool = False  # whether it has a number, or a row, for each word


WEIGHTS = {
    "W1": Stage("W1", "W₁", "Input vectors", by_word=True),
    "M": Stage("M", "M", "Middle matrix"),
    "b1": Stage("b1", "b₁", "Hidden biases"),
    "W2": Stage("W2", "W₂", "Output vectors", by_word=True),
    "b2": Stage("b2", "b₂", "Output biases", by_word=True),
}
_W1, _M, _B1, _W2, _B2 = WEIGHTS.values()
_SCORES = Stage("z", "z", "Scores", "h W₂ᵀ", by_word=True)
_BIASED_SCORES = Stage("z", "z", "Scores", "h W₂ᵀ + b₂", by_word=True)
_TRUTH = Stage("y", "y", "True word", by_word=True)
_SOFTMAX = (
    Stage("p", "ŷ", "Probabilities", "exp(z) / Σ exp(z)", by_word=True),
    _TRUTH,
    Stage("loss", "L", "Loss", "−Σ y ln ŷ"),
)
_LOOK_UP = (
    Stage("x", "x", "Input, one-hot", by_word=True),
    _W1,
    Stage("h", "h", "Hidden layer", "x W₁"),
    _W2,
    _SCORES,
)
_FORWARD = {
    "skipgram": (*_LOOK_UP, *_SOFTMAX),
    "negative": (
        *_LOOK_UP,
        Stage("p", "ŷ", "Probability of being a neighbour", "1 / (1 + exp(−z))", by_word=True),
        _TRUTH,
        Stage("k", "k", "Random words", by_word=True),
        Stage("loss", "L", "Loss", "−Σ y ln ŷ − Σ k ln(1 − ŷ)"),
    ),
    "cbow": (
        Stage("x", "x", "Input, the mean one-hot row", by_word=True),
        _W1,
        _B1,
        Stage("a", "a", "Hidden sums", "x W₁ + b₁"),
        Stage("h", "h", "Hidden layer (ReLU)", "max(0, a)"),
        _W2,
        _B2,
        _BIASED_SCORES,
        *_SOFTMAX,
    ),
    "next": (
        Stage("x1", "x₁", "First input", by_word=True),
        Stage("x2", "x₂", "Second input", by_word=True),
        _W1,
        Stage("c", "c", "Both vectors, side by side", "[x₁ W₁, x₂ W₁]"),
        _M,
        _B1,
        Stage("a", "a", "Hidden sums", "c M + b₁"),
        Stage("h", "h", "Hidden layer", "tanh(a)"),
        _W2,
        _B2,
        _BIASED_SCORES,
        *_SOFTMAX,
    ),
}

_ERROR = Stage("e", "e", "Error, ∂L/∂z", "ŷ − y", by_word=True)
_HIDDEN_ERROR = Stage("g", "g", "Passed back, ∂L/∂h", "e W₂")
_BACKWARD = {
    "skipgram": (_ERROR, _HIDDEN_ERROR),
    "negative": (Stage("e", "e", "Error, ∂L/∂z", "(y + k) ⊙ (ŷ − y)", by_word=True), _HIDDEN_ERROR),
    "cbow": (
        _ERROR,
        _HIDDEN_ERROR,
        Stage("d", "d", "Through the ReLU, ∂L/∂a", "g where a > 0, else 0"),
    ),
    "next": (
        _ERROR,
        _HIDDEN_ERROR,
        Stage("d", "d", "Through the tanh, ∂L/∂a", "g ⊙ (1 − h²)"),
        Stage("r1", "r₁", "Back to the first word", "first half of d Mᵀ"),
        Stage("r2", "r₂", "Back to the second word", "second half of d Mᵀ"),
    ),
}
_GRADIENTS = {
    "skipgram": {"W2": "eᵀ h", "W1": "xᵀ g"},
    "negative": {"W2": "eᵀ h", "W1": "xᵀ g"},
    "cbow": {"W2": "eᵀ h", "b2": "e", "W1": "xᵀ d", "b1": "d"},
    "next": {"W2": "eᵀ h", "b2": "e", "M": "cᵀ d", "b1": "d", "W1": "x₁ᵀ r₁ + x₂ᵀ r₂"},
}


@dataclass(frozen=True)
class Step:
    """One example's turn."""

    lesson: Lesson
    words: list[str]
    batch: Batch
    weights: Weights
    result: Pass
    new_weights: Weights
    new_loss: float  # on the same example

    @property
    def inputs(self) -> list[int]:
        return [at for at in dict.fromkeys(self.batch.inputs[0].tolist()) if at != NO_WORD]

    @property
    def target(self) -> int:
        return int(self.batch.targets[0])

    @property
    def negatives(self) -> list[int]:
        """Empty, for a network that does not use them."""
        if "k" not in self.result.values:
            return []
        return [int(at) for at in np.flatnonzero(self.result.values["k"][0])]

    @property
    def probabilities(self) -> Floats:
        return np.asarray(self.result.values["p"][0])


def step_after(
    examples: Examples,
    lesson: Lesson,
    weights: Weights,
    order: Sequence[int],
    negatives: Sequence[int] = (),
) -> Step:
    """The last of some examples, once a step has been taken on each of those before it.

    `negatives` stand in for the random words, in every example whose true word they are not.
    """
    run, everything = NETWORKS[lesson.network].run, lesson.whole_batch(examples)
    for number in order:
        target = everything.targets[number]
        others = [at for at in negatives if at != target] if negatives else None
        random_words = everything.negatives[number] if others is None else np.array(others, int)
        batch = Batch(everything.inputs[[number]], np.array([target]), random_words[None])
        before, result = weights, run(weights, batch)
        weights = updated(before, result.gradients, lesson.learning_rate)
        if max(np.abs(matrix).max() for matrix in weights.values()) > _LARGEST:
            raise InputError(
                "These steps diverge: the weights have grown past a billion. Lower the learning "
                "rate, or press Reset."
            )
    return Step(lesson, examples.words, batch, before, result, weights, run(weights, batch).loss)


@dataclass(frozen=True)
class Worked:
    stage: Stage
    numbers: Floats  # a table: with a row for each word, if the stage is by word


def sheet(step: Step) -> dict[str, list[Worked]]:
    """The stages of the forward pass, of the backward pass and of the update."""
    network = step.lesson.network
    known = step.weights | step.result.values | {"loss": np.array(step.result.loss)}
    forward = [_worked(stage, known[stage.name]) for stage in _FORWARD[network]]
    backward = [_worked(stage, known[stage.name]) for stage in _BACKWARD[network]]
    for name, formula in _GRADIENTS[network].items():
        old = WEIGHTS[name]
        stage = Stage(name, f"∂L/∂{old.symbol}", "Gradient", formula, old.by_word)
        backward.append(_worked(stage, step.result.gradients[name]))

    update = [_worked(Stage("rate", "η", "Learning rate"), np.array(step.lesson.learning_rate))]
    for name, numbers in step.new_weights.items():
        old = WEIGHTS[name]
        formula = f"{old.symbol} − η ∂L/∂{old.symbol}"
        stage = Stage(name, f"{old.symbol}′", f"New {old.title.lower()}", formula, old.by_word)
        update.append(_worked(stage, numbers))
    return {"Forward": forward, "Backward": backward, "Update": update}


def _worked(stage: Stage, numbers: Floats) -> Worked:
    table = np.atleast_2d(numbers)
    is_word_list = stage.by_word and len(table) == 1
    return Worked(stage, table.T if is_word_list else table)
