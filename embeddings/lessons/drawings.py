"""Where things go in the pictures of a network. Every plane is plain PCA, which is not told what
ought to line up, so a network that has learnt nothing looks like it.
"""

from dataclasses import dataclass

import numpy as np

from embeddings.analysis.relations import parallelism
from embeddings.core.arrays import Floats
from embeddings.core.caching import Identified
from embeddings.data import Pair
from embeddings.lessons.descent import Run
from embeddings.lessons.sheet import Step
from embeddings.space.planes import principal_axes, turned_pca

_WORDS_IN_DIAGRAM = 9


@dataclass(frozen=True)
class Layer:
    title: str
    names: list[str]
    values: Floats


@dataclass(frozen=True)
class Diagram:
    layers: list[Layer]
    links: list[tuple[str, Floats]]  # from each layer to the next: the weights, and their name


def words_of_note(step: Step, count: int) -> list[int]:
    """The true word, then the random words or else the likeliest others."""
    if "k" in step.result.values:
        return [step.target, *step.negatives]
    likeliest = np.argsort(-step.probabilities, kind="stable").tolist()
    return list(dict.fromkeys([step.target, *likeliest]))[:count]


def diagram(step: Step) -> Diagram:
    """The layers as they stand for one example. Of many words, it keeps those that matter."""
    values = {name: value[0] for name, value in step.result.values.items()}
    weights, words = step.weights, step.words
    rows = list(range(len(words)))
    if len(words) > _WORDS_IN_DIAGRAM:
        rows = sorted({*step.inputs, *words_of_note(step, _WORDS_IN_DIAGRAM - len(step.inputs))})
    names = [words[at] for at in rows]
    hidden = Layer("Hidden h", [""] * len(values["h"]), values["h"])
    output = Layer("Output ŷ", names, values["p"][rows])
    to_output = "W₂", weights["W2"][rows].T
    if "c" not in values:
        inputs = Layer("Input x", names, values["x"][rows])
        return Diagram([inputs, hidden, output], [("W₁", weights["W1"][rows]), to_output])

    first, second = step.batch.inputs[0]
    inputs = Layer("x₁, x₂", [words[first], words[second]], np.ones(2))
    both = Layer("c", [""] * len(values["c"]), values["c"])
    halves = np.kron(np.eye(2), np.ones(len(values["h"])))  # each word fills its own half of c
    links = [("W₁", halves * values["c"]), ("M", weights["M"]), to_output]
    return Diagram([inputs, both, hidden, output], links)


@dataclass(frozen=True)
class Pushes:
    """Each word's two vectors on one plane, and where a step, much enlarged, would take them."""

    inputs: Floats
    moved_inputs: Floats
    outputs: Floats
    moved_outputs: Floats
    pushed: list[int]  # the wrong words whose output vectors visibly move, the furthest first


def pushes(step: Step) -> Pushes:
    W1, W2, gradients = step.weights["W1"], step.weights["W2"], step.result.gradients
    plane = principal_axes(np.vstack([W1, W2])).T
    inputs, outputs = W1 @ plane, W2 @ plane
    input_moves, output_moves = -gradients["W1"] @ plane, -gradients["W2"] @ plane
    lengths = np.linalg.norm(output_moves, axis=1)
    longest = max(lengths.max(), np.linalg.norm(input_moves, axis=1).max())
    stretch = 0.3 * np.ptp(outputs, axis=0).max() / (longest or 1)
    pushed = [at for at in np.argsort(-lengths).tolist() if lengths[at] > 0.06 * longest]
    return Pushes(
        inputs,
        inputs + stretch * input_moves,
        outputs,
        outputs + stretch * output_moves,
        [at for at in pushed if at != step.target],
    )


@dataclass(frozen=True)
class Paths(Identified):
    words: list[str]  # given pairs, each first word is followed by its partner
    points: Floats  # snapshots × words × 2, all on the plane that suits the last
    parallel_as_drawn: float | None = None  # the mean cosine between the pairs' last arrows
    parallel: float | None = None  # the same in all the dimensions


def paths(run: Run, matrix: str, pairs: list[Pair]) -> Paths:
    """Of the pairs' words or, given none, of every word."""
    words = [word for pair in pairs for word in pair] or run.words
    rows = [run.words.index(word) for word in words]
    vectors = np.array([run.embeddings(matrix, step)[rows] for step in run.snapshots])
    if not pairs:
        return Paths(words, vectors @ principal_axes(vectors[-1]).T)
    tails, heads = vectors[-1, ::2], vectors[-1, 1::2]
    plane, arrows = turned_pca(tails, heads).T, heads - tails
    return Paths(words, vectors @ plane, parallelism(arrows @ plane), parallelism(arrows))
