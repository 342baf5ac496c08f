"""A corpus: every token as a number, in one array, with the sentences that they came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, overload

import numpy as np
import pyarrow as pa

from embeddings.caching import Identified
from embeddings.errors import InputError, quoted
from embeddings.files import Source, Upload, listed, name_of, one_at_a_time
from embeddings.progress import report
from embeddings.search import Ints
from embeddings.text import sentences
from embeddings.text.documents import Document, NotTextError, check_size, read_document
from embeddings.text.options import Reading
from embeddings.text.tables import Table
from embeddings.text.tokens import Tokeniser
from embeddings.text.vocabulary import stop_words

_BATCH = 5_000_000  # characters; small files are gathered up to this and tokenised together
_TIES = 100_000  # tokens, after which the order of appearance no longer matters
# What scraping leaves in a table's cells.
_BREAK, _TAG = (
    re.compile(r"<(br ?/?|/p)>"),
    re.compile(r"</?([abipu]|em|strong|span|div)( [^<>]{0,500})?>"),
)


@dataclass(frozen=True)
class Choice:
    """What was decided about one file, for the visitor to check."""

    name: str
    encoding: str | None
    wrapped: bool | None  # None where the format settles it
    columns: list[str]
    column: str | None


@dataclass(frozen=True)
class Corpus(Identified):
    words: list[str]  # most frequent first
    counts: Ints
    tokens: Ints  # positions in `words`
    offsets: Ints  # sentence i is tokens[offsets[i]:offsets[i + 1]]
    originals: "pa.LargeStringArray | None" = None  # each sentence as it was written
    name: str = ""
    reading: Reading = Reading()  # noqa: RUF009 (it is frozen)
    choices: list[Choice] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def sentences(self) -> "Sentences":
        return Sentences(self)

    def at_least(self, min_count: int) -> "Corpus":
        """The corpus without its rare words."""
        size = int(np.count_nonzero(self.counts >= min_count))
        kept = self.tokens < size
        offsets = np.concatenate([[0], np.cumsum(kept, dtype=np.int32)])[self.offsets]
        words, counts = self.words[:size], self.counts[:size]
        return replace(self, words=words, counts=counts, tokens=self.tokens[kept], offsets=offsets)

    def select(self, chosen: Ints) -> "Corpus":
        """A corpus of the chosen sentences, which may repeat."""
        sizes = np.diff(self.offsets)[chosen]
        offsets = np.concatenate([[0], np.cumsum(sizes)])
        places = np.repeat(self.offsets[chosen] - offsets[:-1], sizes) + np.arange(offsets[-1])
        return _ranked(self.words, self.tokens[places], offsets)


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


def read_corpus(files: Source | Iterable[Source], **options: Any) -> Corpus:
    """Read text files, tables, documents or archives. The options are those of `Reading`."""
    if unknown := options.keys() - Reading.__dataclass_fields__:
        raise InputError(f"There is no option {quoted(sorted(unknown))}.")
    reading, sources = Reading(**options), listed(files)
    if not sources:
        raise InputError("Give at least one file of text.")
    names = [name_of(source) for source in sources]
    name = ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more"
    choices: list[Choice] = []
    notes: list[str] = []
    corpus = _tokenise(_texts(sources, reading, choices, notes), reading)
    if not corpus.words:
        raise InputError(
            f"There are no words in {quoted([name])}. Check that it is the right file."
        )
    if reading.phrases:
        corpus = _join_phrases(corpus)
    if not reading.stop_words:
        corpus = _drop_stop_words(corpus, notes)
    return replace(corpus, name=name, reading=reading, choices=choices, notes=notes)


def read_text(text: str, **options: Any) -> Corpus:
    """Read text that was typed or pasted."""
    return read_corpus(
        Upload("the text", text.encode(errors="replace")), encoding="utf-8", **options
    )


def tokenise_each(texts: list[str], reading: Reading) -> list[list[str]]:
    """One list of tokens for each text, even an empty one, with no splitting into sentences."""
    tokeniser = Tokeniser(reading)
    tokens, sizes = tokeniser(pa.array(texts, pa.large_string()))
    offsets = np.concatenate([[0], np.cumsum(sizes)])
    return list(_ranked(list(tokeniser.numbers), tokens, offsets).sentences)


def _texts(
    sources: list[Source], reading: Reading, choices: list[Choice], notes: list[str]
) -> Iterator[str]:
    """Each file's text, with no line break inside a sentence."""
    skipped: list[NotTextError] = []
    size = 0
    for file in one_at_a_time(sources):
        try:
            document = read_document(file, reading.encoding)
        except NotTextError as error:
            if not file.in_archive:
                raise
            skipped.append(error)
            continue
        text, choice = _running_text(document, reading)
        check_size(size := size + len(text))
        choices.append(choice)
        yield text
    if skipped and not choices:
        raise skipped[0]
    if skipped:
        notes.append(f"Files in the archive that are not text were skipped: {len(skipped):,}.")


def _running_text(document: Document, reading: Reading) -> tuple[str, Choice]:
    content = document.content
    if isinstance(content, Table):
        column = reading.column or content.text_column()
        text = _TAG.sub(" ", _BREAK.sub("\n", "\n".join(content.column(column))))
        return text, Choice(document.name, document.encoding, None, content.columns, column)
    wrapped = None
    if document.has_line_breaks:
        wrapped = (
            sentences.is_wrapped(content) if reading.lines == "auto" else reading.lines == "wrapped"
        )
    text = sentences.unwrap(content) if wrapped else content
    return text, Choice(document.name, document.encoding, wrapped, [], None)


def _tokenise(texts: Iterable[str], reading: Reading) -> Corpus:
    tokeniser, texts = Tokeniser(reading), list(texts)  # so the size is checked before the work
    total, done = sum(map(len, texts)), 0
    tokens: list[Ints] = [np.empty(0, np.int32)]
    sizes: list[Ints] = [np.zeros(1, np.int64)]
    originals = []
    for batch, characters in _batches(texts):
        report(done / total, "Splitting the text into words")
        written = pa.array(batch, pa.large_string())
        numbers, counts = tokeniser(written)
        tokens.append(numbers.astype(np.int32, copy=False))
        sizes.append(counts[counts > 0])
        originals.append(written.filter(counts > 0))
        done += characters
    corpus = _ranked(
        list(tokeniser.numbers), np.concatenate(tokens), np.cumsum(np.concatenate(sizes))
    )
    return replace(corpus, originals=pa.concat_arrays(originals) if originals else None)


def _batches(texts: list[str]) -> Iterator[tuple[list[str], int]]:
    batch: list[str] = []
    characters = 0
    for text in texts:
        for more in sentences.split(text):
            batch += more
            characters += sum(map(len, more))
            if characters >= _BATCH:
                yield batch, characters
                batch, characters = [], 0
    if batch:
        yield batch, characters


def _ranked(words: list[str], tokens: Ints, offsets: Ints) -> Corpus:
    """Number the words that occur by falling frequency, and equals in order of appearance."""
    counts = np.bincount(tokens, minlength=len(words))
    first = np.zeros(len(words), dtype=np.int32)
    start = tokens[:_TIES]
    first[start[::-1]] = np.arange(len(start))[::-1] - len(start)
    order = np.lexsort((first, -counts))
    rank = np.argsort(order).astype(np.int32)
    order = order[: np.count_nonzero(counts)]
    return Corpus([words[at] for at in order.tolist()], counts[order], rank[tokens], offsets)


def _join_phrases(corpus: Corpus) -> Corpus:
    """Join pairs that occur together far more than by chance (normalised PMI above 0.5)."""
    from gensim.models.phrases import Phrases

    report(1, "Finding phrases")
    phrases = Phrases(
        corpus.sentences, threshold=0.5, scoring="npmi", max_vocab_size=4_000_000
    ).freeze()
    numbers: dict[str, int] = {}
    joined = [
        np.array([numbers.setdefault(word, len(numbers)) for word in phrases[sentence]], np.int32)
        for sentence in corpus.sentences
    ]
    ranked = _ranked(list(numbers), np.concatenate(joined), np.cumsum([0, *map(len, joined)]))
    return replace(ranked, originals=corpus.originals)


def _drop_stop_words(corpus: Corpus, notes: list[str]) -> Corpus:
    dropped = stop_words(corpus.words)
    notes.append(
        f"{len(dropped)} stop words were dropped: {', '.join(dropped) or 'none was found'}."
    )
    kept = ~np.isin(corpus.tokens, [corpus.words.index(word) for word in dropped])
    if not kept.any():
        raise InputError("Nothing is left of the text once its stop words are dropped.")
    offsets = np.concatenate([[0], np.cumsum(kept)])[corpus.offsets]
    return replace(_ranked(corpus.words, corpus.tokens[kept], offsets), originals=corpus.originals)
