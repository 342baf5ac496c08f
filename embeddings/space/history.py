"""How a trained model was made, and what training left behind: its text, losses and replay."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from embeddings.core.arrays import Floats, Ints
from embeddings.space.subwords import Subwords
from embeddings.text.options import Reading


@dataclass(frozen=True)
class Settings:
    """The names are gensim's where it has one. A method ignores those that it has no use for."""

    method: str
    dimensions: int
    window: int
    min_count: int
    epochs: int = 1
    learning_rate: float = 0.05
    negative: int = 5
    sample: float = 0.0
    keep: str = "input"
    seed: int = 0


@dataclass(frozen=True)
class Extent:
    """Which text it was, and how long."""

    name: str
    tokens: int
    sentences: int


@dataclass(frozen=True)
class Training:
    """The recipe. It is small, so it stands on the model's card."""

    corpus: Extent
    reading: Reading
    settings: Settings

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Training":
        return cls(
            Extent(**saved["corpus"]), Reading(**saved["reading"]), Settings(**saved["settings"])
        )


@dataclass(frozen=True)
class Written:
    """Each sentence as it was written, end to end in UTF-8."""

    data: NDArray[np.uint8]
    offsets: Ints

    def sentence(self, at: int) -> str:
        text = self.data[self.offsets[at] : self.offsets[at + 1]].tobytes().decode()
        return " ".join(text.split())


@dataclass(frozen=True)
class Replay:
    """The watched words and their final neighbours, as they moved."""

    losses: Floats  # before the first epoch, and after each
    paths: Floats  # frames × words × 2
    epochs: Ints  # of each frame
    rows: Ints  # of each word
    groups: Ints  # which watched word each goes with


@dataclass(frozen=True)
class History:
    training: Training
    counts: Ints  # of each word of the space
    tokens: Ints  # the text, as rows of the space
    offsets: Ints  # sentence i is tokens[offsets[i]:offsets[i + 1]]
    written: Written | None = None
    replay: Replay | None = None  # for methods that learn in epochs
    subwords: Subwords | None = None  # for fastText

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """Everything but the recipe, by the names under which it is stored."""
        arrays: dict[str, NDArray[Any]] = {
            "counts": self.counts,
            "tokens": self.tokens,
            "offsets": self.offsets,
        }
        if self.written is not None:
            arrays["text"] = self.written.data
            arrays["text_offsets"] = self.written.offsets
        if self.replay is not None:
            arrays["losses"] = self.replay.losses
            arrays["replay"] = self.replay.paths
            arrays["replay_epochs"] = self.replay.epochs
            arrays["replay_rows"] = self.replay.rows
            arrays["replay_groups"] = self.replay.groups
        if self.subwords is not None:
            arrays["ngrams"] = self.subwords.buckets
            arrays["ngram_lengths"] = np.array([self.subwords.shortest, self.subwords.longest])
        return arrays

    @classmethod
    def from_arrays(cls, training: Training, arrays: Mapping[str, NDArray[Any]]) -> "History":
        written = replay = subwords = None
        if "text" in arrays:
            written = Written(arrays["text"], arrays["text_offsets"])
        if "replay" in arrays:
            replay = Replay(
                arrays["losses"],
                arrays["replay"],
                arrays["replay_epochs"],
                arrays["replay_rows"],
                arrays["replay_groups"],
            )
        if "ngrams" in arrays:
            subwords = Subwords(arrays["ngrams"], *arrays["ngram_lengths"].tolist())
        text = arrays["counts"], arrays["tokens"], arrays["offsets"]
        return cls(training, *text, written, replay, subwords)
