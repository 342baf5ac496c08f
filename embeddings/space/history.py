"""How a trained model was made, and what training left behind: its text, losses and replay."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from embeddings.core.arrays import Floats, Ints
from embeddings.space.subwords import Subwords
from embeddings.space.written import Documents, Written, check_numbers, check_offsets
from embeddings.text.options import Reading

if TYPE_CHECKING:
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

    def why_words_lack(self) -> str:
        """The ways in which a word of the text may have missed being in the model."""
        reading, least, reasons = self.reading, self.settings.min_count, []
        if least > 1:
            reasons.append(f"It has only words that its text uses {least} times or more.")
        if reading.ignore or reading.merge or reading.lemmas or not reading.stop_words:
            reasons.append("Its text was read with rules that drop or change some words.")
        return " ".join(reasons)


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
            whole.paragraph_offsets,
            Documents.of(whole.document_offsets, whole.documents),
        )

    def check(self, words: int) -> None:
        """Raise ValueError unless the arrays fit together, and fit a space of so many words.

        It reads them all, so it is for a model that comes from outside.
        """
        sentences, rare = len(self.offsets) - 1, 0
        check_offsets(self.offsets, len(self.tokens))
        if self.rare is not None:
            rare = len(self.rare.offsets) - 1
            self.rare.check(rare)
        check_numbers(self.tokens, words + rare)
        check_numbers(self.counts, len(self.tokens) + 1)
        if not np.array_equal(np.bincount(self.tokens, minlength=words)[:words], self.counts):
            raise ValueError("the counts are not those of the text")
        if self.written is not None:
            self.written.check(sentences)
        if self.paragraphs is not None:
            check_offsets(self.paragraphs, sentences)
        if self.documents is not None:
            self.documents.check(sentences)
        if self.inherited is not None and self.inherited.moved.shape != (words,):
            raise ValueError("not every word has its distance from the first model")
        if self.replay is not None:
            check_numbers(self.replay.rows, words)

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
