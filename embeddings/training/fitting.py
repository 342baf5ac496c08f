"""What every training method takes and gives: it is a function from a `Run` to a `Fitted`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from embeddings.core.arrays import Floats
from embeddings.space.history import Settings
from embeddings.space.subwords import Subwords
from embeddings.training.inheriting import Start

if TYPE_CHECKING:
    from embeddings.text.corpus import Corpus

# Called before the first epoch and after each, with the loss and the vectors so far.
Observer = Callable[[float, Floats], None]


@dataclass(frozen=True)
class Run:
    corpus: "Corpus"  # without its rare words
    settings: Settings
    observe: Observer
    start: Start | None = None  # only for a method that `can_inherit`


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
