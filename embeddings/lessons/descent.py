"""Training a network by mini-batch gradient descent, keeping its weights along the way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import Identified
from embeddings.core.progress import report
from embeddings.lessons.networks import NETWORKS, Batch, Weights, updated
from embeddings.lessons.windows import Examples, examples_of
from embeddings.text.corpus import Corpus
from embeddings.training.fitting import choose

SNAPSHOTS = 100
NEGATIVES = 3
MATRICES = {"input": "Input vectors, W₁", "output": "Output vectors, W₂", "mean": "Their mean"}
_BLOWN_UP = 1_000  # times the first loss
_SETBACK = 0.2  # of all that the loss had fallen: more than the jitter of mini-batches


@dataclass(frozen=True)
class Lesson:
    network: str = "skipgram"
    window: int = 2
    dimensions: int = 8
    learning_rate: float = 0.3
    batch_size: int = 16
    steps: int = 3000
    seed: int = 0

    def examples(self, corpus: Corpus) -> Examples:
        return examples_of(corpus, NETWORKS[self.network].slide, self.window)

    def random(self, purpose: str) -> np.random.Generator:
        """Each purpose has random numbers of its own, so that no setting disturbs another's."""
        return np.random.default_rng([self.seed, *purpose.encode()])

    def random_weights(self, examples: Examples) -> Weights:
        network, random = NETWORKS[self.network], self.random("weights")
        return network.random_weights(len(examples.words), self.dimensions, random)

    def whole_batch(self, examples: Examples) -> Batch:
        """Every example in order, each with the same random words every time."""
        return batch_of(examples, np.arange(len(examples.each)), self.random("negatives"))


def batch_of(examples: Examples, rows: Ints, random: np.random.Generator) -> Batch:
    """Some examples, each with a few different random words that are not its true word.

    As in word2vec, a word's chance goes by its count to the power 0.75. Each word waits a random
    time, the shorter for a likelier word, and the first to arrive are taken.
    """
    targets = examples.targets[rows]
    waits = random.exponential(size=(len(rows), len(examples.words))) / examples.counts**0.75
    waits[np.arange(len(rows)), targets] = np.inf
    count = min(NEGATIVES, len(examples.words) - 1)
    return Batch(examples.inputs[rows], targets, np.argsort(waits, axis=1)[:, :count])


def descend(
    examples: Examples, lesson: Lesson, weights: Weights
) -> Iterator[tuple[Weights, float]]:
    """The weights after 0, 1, 2 … steps, each with its loss on a random batch."""
    network, random = NETWORKS[lesson.network], lesson.random("batches")
    for _ in range(lesson.steps + 1):
        rows = random.integers(len(examples.each), size=lesson.batch_size)
        result = network.run(weights, batch_of(examples, rows, random))
        yield weights, result.loss
        weights = updated(weights, result.gradients, lesson.learning_rate)


@dataclass(frozen=True)
class Run(Identified):
    words: list[str]
    snapshots: dict[int, Weights]  # by step
    losses: list[float]  # on all the examples, at each snapshot
    diverged: bool
    is_dead: bool  # whether the hidden layer ends up at 0 for every example

    @property
    def last_step(self) -> int:
        return max(self.snapshots)

    @property
    def has_learnt(self) -> bool:
        return not (self.diverged or self.is_dead) and self.losses[-1] < self.losses[0]

    @property
    def trouble(self) -> str | None:
        """What went wrong, in words."""
        first, lowest, last = self.losses[0], min(self.losses), self.losses[-1]
        if self.diverged:
            return (
                f"Training diverged, and was stopped at step {self.last_step:,}: the steps "
                f"overshot, so the loss grew from {first:.2f} to {last:,.0f}."
            )
        if last >= first:
            return f"The loss rose from {first:.2f} to {last:,.2f}: worse than no training at all."
        if self.is_dead:
            return "The hidden layer has died: it gives 0 for every example, whatever the words."
        if last - lowest > _SETBACK * (first - lowest):
            step = list(self.snapshots)[self.losses.index(lowest)]
            return f"The loss fell to {lowest:.2f} at step {step:,}, and then rose to {last:.2f}."
        return None

    def embeddings(self, matrix: str, step: int | None = None) -> Floats:
        weights = self.snapshots[self.last_step if step is None else step]
        return choose(matrix, weights["W1"], weights["W2"])


def train(corpus: Corpus, lesson: Lesson, start: Weights | None = None) -> Run:
    """From random weights, unless others are given. It stops early if the loss blows up."""
    network, examples = NETWORKS[lesson.network], lesson.examples(corpus)
    start, everything = start or lesson.random_weights(examples), lesson.whole_batch(examples)
    ceiling = _BLOWN_UP * max(1, network.run(start, everything).loss)
    kept = set(np.linspace(0, lesson.steps, SNAPSHOTS + 1).astype(int).tolist())
    snapshots, losses = {}, []
    for step, (weights, batch_loss) in enumerate(descend(examples, lesson, start)):
        if batch_loss > ceiling and step < lesson.steps:
            # The same run again, ending here, has all its snapshots where the trouble is.
            return train(corpus, replace(lesson, steps=step), start)
        if step in kept:
            report(step / max(1, lesson.steps), f"Step {step:,}")
            snapshots[step] = weights
            losses.append(network.run(weights, everything).loss)
    hidden = network.run(weights, everything).values["h"]
    return Run(examples.words, snapshots, losses, batch_loss > ceiling, not hidden.any())
