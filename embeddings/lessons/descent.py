"""Training a network by mini-batch gradient descent, keeping its weights along the way."""

from dataclasses import dataclass

import numpy as np

from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import Identified
from embeddings.core.errors import InputError
from embeddings.lessons.networks import NETWORKS, Batch, Pass, Weights, initial_weights
from embeddings.text.corpus import Corpus
from embeddings.training.fitting import choose

SNAPSHOTS = 100
NEGATIVES = 3
MATRICES = {"input": "First matrix", "output": "Second matrix", "mean": "Their mean"}


@dataclass(frozen=True)
class Lesson:
    network: str = "skipgram"
    window: int = 2
    dimensions: int = 8
    learning_rate: float = 0.3
    batch_size: int = 16
    steps: int = 3000
    seed: int = 0


@dataclass(frozen=True)
class Example:
    sentence: int
    inputs: list[int]  # places in that sentence
    target: int


@dataclass(frozen=True)
class Run(Identified):
    lesson: Lesson
    examples: list[Example]
    everything: Batch  # all the examples, in order
    snapshots: dict[int, Weights]  # by step
    losses: list[float]  # on all the examples, at each snapshot
    diverged_at: int | None

    def one(self, example: int, step: int) -> tuple[Batch, Pass]:
        """What the network makes of one example after so many steps."""
        batch = _take(self.everything, np.array([example]))
        return batch, NETWORKS[self.lesson.network].run(self.snapshots[step], batch)

    def embeddings(self, matrix: str, step: int | None = None) -> Floats:
        weights = self.snapshots[max(self.snapshots) if step is None else step]
        return choose(matrix, weights["first"], weights["second"])


def train(corpus: Corpus, lesson: Lesson) -> Run:
    network, random = NETWORKS[lesson.network], np.random.default_rng(lesson.seed)
    examples = [
        Example(sentence, inputs, target)
        for sentence, length in enumerate(np.diff(corpus.offsets))
        for inputs, target in network.windows(length, lesson.window)
    ]
    if not examples or len(corpus.words) < 2:
        raise InputError(
            "No sentence is long enough for this network's window. Add words, or narrow the window."
        )
    inputs = np.array([corpus.tokens[corpus.offsets[e.sentence] + e.inputs] for e in examples])
    targets = np.array([corpus.tokens[corpus.offsets[e.sentence] + e.target] for e in examples])
    noise = corpus.counts**0.75 / (corpus.counts**0.75).sum()  # word2vec's choice of random words
    everything = Batch(
        inputs, targets, random.choice(len(noise), (len(examples), NEGATIVES), p=noise)
    )
    chosen = random.integers(len(examples), size=(lesson.steps + 1, lesson.batch_size))
    negatives = random.choice(len(noise), (*chosen.shape, NEGATIVES), p=noise)

    weights = initial_weights(len(corpus.words), lesson.dimensions, random)
    kept = set(np.linspace(0, lesson.steps, SNAPSHOTS + 1).astype(int).tolist())
    snapshots, losses = {}, list[float]()
    for step, rows in enumerate(chosen):
        if step in kept:
            snapshots[step] = weights
            losses.append(network.run(weights, everything).loss)
        result = network.run(weights, Batch(inputs[rows], targets[rows], negatives[step]))
        if result.loss > 20 * losses[0] or losses[-1] > 2 * losses[0]:
            return Run(lesson, examples, everything, snapshots, losses, diverged_at=step)
        weights = weights | {
            name: weights[name] + lesson.learning_rate * move
            for name, move in result.updates.items()
        }
    return Run(lesson, examples, everything, snapshots, losses, diverged_at=None)


def _take(batch: Batch, rows: Ints) -> Batch:
    return Batch(batch.inputs[rows], batch.targets[rows], batch.negatives[rows])
