"""What every training method takes and gives. A method is one module with a `fit` function."""

from collections.abc import Callable
from dataclasses import dataclass

from embeddings.core.arrays import Floats
from embeddings.space.subwords import Subwords

# Called before the first epoch and after each, with the loss and the vectors so far.
Observer = Callable[[float, Floats], None]


@dataclass(frozen=True)
class Fitted:
    vectors: Floats
    subwords: Subwords | None = None


def choose(keep: str, inputs: Floats, outputs: Floats) -> Floats:
    """A word has one vector as the centre and another as context: take either, or their mean."""
    return inputs if keep == "input" else outputs if keep == "output" else (inputs + outputs) / 2


def centre(vectors: Floats) -> Floats:
    """Remove what all vectors share, which would make every word look like every other.

    Mu and Viswanath (2018), "All-but-the-top".
    """
    centred: Floats = vectors - vectors.mean(axis=0)
    return centred
