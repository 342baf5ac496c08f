"""A corpus: every token as a number, in one array, with the sentences that they came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import overload

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from embeddings.core.arrays import Ints
from embeddings.core.caching import Identified
from embeddings.text.options import Reading

_TIES = 100_000  # tokens, after which the order of appearance no longer matters
_LINES = {True: "sentences run across lines", False: "each line stands alone", None: ""}
_SPLITS = {"words": "", "segmented": "already divided into words", "spaces": "split at spaces"}


@dataclass(frozen=True)
class Choice:
    """What was decided about one file, for the visitor to check."""

    name: str
    kind: str
    encoding: str | None = None
    wrapped: bool | None = None  # None where the format settles it
    columns: list[str] = field(default_factory=list)
    column: str | None = None
    split: str = "words"
    table: str = ""  # how its separator and header were read, as a sentence

    @property
    def in_words(self) -> str:
        column = self.column and f"column {self.column}"
        lines = "" if self.column and not self.wrapped else _LINES[self.wrapped]
        details = [self.kind, self.encoding, lines, _SPLITS[self.split], column]
        return f"{', '.join(filter(None, details))}. {self.table}".strip()


@dataclass(frozen=True)
class LeftOut:
    """One sort of thing that was in the files but is not their writing."""

    what: str
    count: int
    examples: list[str]  # as private as the sentences, so they never go on a model's card


@dataclass(frozen=True)
class Corpus(Identified):
    words: list[str]  # most frequent first
    counts: Ints
    tokens: Ints  # positions in `words`
    offsets: Ints  # sentence i is tokens[offsets[i]:offsets[i + 1]]
    originals: "pa.LargeStringArray | None" = None  # each sentence as it was written
    name: str = ""
    reading: Reading = Reading()  # noqa: RUF009 (it is frozen)
    language: str | None = None  # as it was given or guessed
    choices: list[Choice] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    # A row for each document, with `file` and whatever else is known of it.
    documents: pd.DataFrame = field(default_factory=lambda: pd.DataFrame({"file": [""]}))
    # Document i is sentences document_offsets[i]:document_offsets[i + 1]. Paragraphs likewise.
    document_offsets: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    paragraph_offsets: Ints = field(default_factory=lambda: np.empty(0, np.int64))

    def __post_init__(self) -> None:
        """Where no divisions are given, the text is one document of one paragraph."""
        for name in ("document_offsets", "paragraph_offsets"):
            if not len(getattr(self, name)):
                object.__setattr__(self, name, np.array([0, len(self.offsets) - 1]))

    @property
    def sentences(self) -> "Sentences":
        return Sentences(self)

    def at_least(self, min_count: int) -> "Corpus":
        """The corpus without its rare words."""
        size = int(np.count_nonzero(self.counts >= min_count))
        kept = self.tokens < size
        offsets = offsets_after(kept, self.offsets)
        words, counts = self.words[:size], self.counts[:size]
        return replace(self, words=words, counts=counts, tokens=self.tokens[kept], offsets=offsets)

    def retokenised(self, words: list[str], tokens: Ints, offsets: Ints) -> "Corpus":
        """The same sentences with other tokens. Any that are left empty are dropped."""
        new = ranked(words, tokens, offsets)
        changed = replace(
            self, words=new.words, counts=new.counts, tokens=new.tokens, offsets=offsets
        )
        return changed._without_empty()

    def of_documents(self, kept: NDArray[np.bool_]) -> "Corpus":
        """The corpus of only those documents."""
        is_kept = np.repeat(kept, np.diff(self.offsets[self.document_offsets]))
        offsets = offsets_after(is_kept, self.offsets)
        return self.retokenised(self.words, self.tokens[is_kept], offsets)

    def _without_empty(self) -> "Corpus":
        has_words = np.diff(self.offsets) > 0
        document_offsets = offsets_after(has_words, self.document_offsets)
        return replace(
            self,
            offsets=_distinct(self.offsets),
            originals=None if self.originals is None else self.originals.filter(has_words),
            documents=self.documents[np.diff(document_offsets) > 0].reset_index(drop=True),
            document_offsets=_distinct(document_offsets),
            paragraph_offsets=_distinct(offsets_after(has_words, self.paragraph_offsets)),
        )

    def select(self, chosen: Ints) -> "Corpus":
        """A corpus of the chosen sentences, which may repeat."""
        sizes = np.diff(self.offsets)[chosen]
        offsets = np.concatenate([[0], np.cumsum(sizes)])
        places = np.repeat(self.offsets[chosen] - offsets[:-1], sizes) + np.arange(offsets[-1])
        return ranked(self.words, self.tokens[places], offsets)


class Sentences(Sequence[list[str]]):
    """A corpus's sentences as lists of tokens, made as they are asked for."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._words = corpus, np.array(corpus.words, dtype=object)

    def __len__(self) -> int:
        return len(self._corpus.offsets) - 1

    @overload
    def __getitem__(self, at: int) -> list[str]: ...
    @overload
    def __getitem__(self, at: slice) -> list[list[str]]: ...
    def __getitem__(self, at: int | slice) -> list[str] | list[list[str]]:
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        start, end = self._corpus.offsets[range(len(self))[at] :][:2]
        return list(self._words[self._corpus.tokens[start:end]])

    def __iter__(self) -> Iterator[list[str]]:
        for first in range(0, len(self), 2000):
            offsets = self._corpus.offsets[first : first + 2001]
            words = self._words[self._corpus.tokens[offsets[0] : offsets[-1]]].tolist()
            yield from (words[a:b] for a, b in pairwise((offsets - offsets[0]).tolist()))


def offsets_after(kept: NDArray[np.bool_], offsets: Ints) -> Ints:
    """Where the divisions of a sequence fall once only the kept items are left."""
    kept_before: Ints = np.concatenate([[0], np.cumsum(kept, dtype=np.int32)])
    return kept_before[offsets]


def _distinct(offsets: Ints) -> Ints:
    """Offsets without the divisions that hold nothing."""
    return offsets[np.diff(offsets, prepend=-1) > 0]


def ranked(words: list[str], tokens: Ints, offsets: Ints) -> Corpus:
    """Number the words that occur by falling frequency, and equals in order of appearance."""
    counts = np.bincount(tokens, minlength=len(words))
    first = np.zeros(len(words), dtype=np.int32)
    start = tokens[:_TIES]
    first[start[::-1]] = np.arange(len(start))[::-1] - len(start)
    order = np.lexsort((first, -counts))
    rank = np.argsort(order).astype(np.int32)
    order = order[: np.count_nonzero(counts)]
    return Corpus([words[at] for at in order.tolist()], counts[order], rank[tokens], offsets)
