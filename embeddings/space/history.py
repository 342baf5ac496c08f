"""How a trained model was made, and what training left behind: its text, losses and replay.

Every command imports this module, so it imports pandas and Arrow only when they are needed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from embeddings.core.arrays import Floats, Ints
from embeddings.space.subwords import Subwords
from embeddings.text.options import Reading

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from embeddings.text.corpus import Corpus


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
    start_from: str | None = None  # the name of a model in the library
    weighting: str = "ppmi"
    workers: int = 1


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
    """Strings, end to end in UTF-8, as Arrow holds them."""

    data: NDArray[np.uint8]
    offsets: Ints

    @classmethod
    def of(cls, strings: "pa.LargeStringArray | Sequence[str]") -> "Written":
        import pyarrow as pa

        array = pa.array(strings, pa.large_string())
        _, starts, text = array.buffers()
        offsets = np.frombuffer(starts, np.int64)[array.offset : array.offset + len(array) + 1]
        return cls(np.frombuffer(text, np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0])

    @property
    def strings(self) -> "pa.LargeStringArray":
        """All of them, with no copy."""
        import pyarrow as pa

        offsets, data = pa.py_buffer(self.offsets), pa.py_buffer(self.data)
        return pa.LargeStringArray.from_buffers(len(self.offsets) - 1, offsets, data)

    def sentence(self, at: int) -> str:
        text = self.data[self.offsets[at] : self.offsets[at + 1]].tobytes().decode()
        return " ".join(text.split())


@dataclass(frozen=True)
class Documents:
    """Where each document begins, and what is known of it."""

    offsets: Ints  # document i is sentences offsets[i]:offsets[i + 1]
    stream: NDArray[np.uint8]  # a table with a row for each, as an Arrow stream

    @classmethod
    def of(cls, offsets: Ints, table: "pd.DataFrame") -> "Documents":
        import pyarrow as pa

        columns = pa.Table.from_pandas(table, preserve_index=False).replace_schema_metadata()
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, columns.schema) as writer:
            writer.write_table(columns)
        return cls(offsets, np.frombuffer(sink.getvalue(), np.uint8))

    @property
    def table(self) -> "pa.Table":
        import pyarrow as pa

        return pa.ipc.open_stream(pa.py_buffer(self.stream)).read_all()


@dataclass(frozen=True)
class Inherited:
    """What a model owes to the one that it started from."""

    title: str  # of that model
    moved: Floats  # how far each word went from where it started; NaN where it was new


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
    """The text's tokens are numbered as the rows of the space, and rarer words carry on from there.

    A model in storage format 1 has no `rare`, `paragraphs` or `documents`, and its `tokens` leave
    the rare words out.
    """

    training: Training
    counts: Ints  # of each word of the space
    tokens: Ints
    offsets: Ints  # sentence i is tokens[offsets[i]:offsets[i + 1]]
    written: Written | None = None  # each sentence as it was written
    replay: Replay | None = None  # for methods that learn in epochs
    subwords: Subwords | None = None  # for fastText
    inherited: Inherited | None = None
    rare: Written | None = None  # the words of the text that have no vector
    paragraphs: Ints | None = None  # paragraph i is sentences paragraphs[i]:paragraphs[i + 1]
    documents: Documents | None = None

    @classmethod
    def of(
        cls,
        training: Training,
        whole: "Corpus",
        replay: Replay | None = None,
        subwords: Subwords | None = None,
        inherited: Inherited | None = None,
    ) -> "History":
        """The history of a space whose words are those of `whole.at_least(min_count)`."""
        size = int(np.count_nonzero(whole.counts >= training.settings.min_count))
        return cls(
            training,
            whole.counts[:size],
            whole.tokens,
            whole.offsets,
            None if whole.originals is None else Written.of(whole.originals),
            replay,
            subwords,
            inherited,
            Written.of(whole.words[size:]),
        )

    def trained_on(self) -> tuple[Ints, Ints]:
        """The tokens and offsets of the text as training saw it, without its rare words."""
        kept = self.tokens < len(self.counts)
        offsets = np.concatenate([[0], np.cumsum(kept, dtype=np.int32)])[self.offsets]
        return self.tokens[kept], offsets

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
        if self.inherited is not None:
            arrays["first_model"] = np.frombuffer(self.inherited.title.encode(), np.uint8)
            arrays["moved"] = self.inherited.moved
        if self.rare is not None:
            arrays["rare"] = self.rare.data
            arrays["rare_offsets"] = self.rare.offsets
        if self.paragraphs is not None:
            arrays["paragraph_offsets"] = self.paragraphs
        if self.documents is not None:
            arrays["document_offsets"] = self.documents.offsets
            arrays["documents"] = self.documents.stream
        return arrays

    @classmethod
    def from_arrays(cls, training: Training, arrays: Mapping[str, NDArray[Any]]) -> "History":
        written = replay = subwords = inherited = rare = documents = None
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
        if "moved" in arrays:
            inherited = Inherited(arrays["first_model"].tobytes().decode(), arrays["moved"])
        if "rare" in arrays:
            rare = Written(arrays["rare"], arrays["rare_offsets"])
        if "documents" in arrays:
            documents = Documents(arrays["document_offsets"], arrays["documents"])
        return cls(
            training,
            arrays["counts"],
            arrays["tokens"],
            arrays["offsets"],
            written,
            replay,
            subwords,
            inherited,
            rare,
            arrays.get("paragraph_offsets"),
            documents,
        )
