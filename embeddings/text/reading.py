"""Files to a corpus: each one read, cut into sentences and tokenised, as `Reading` asks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from embeddings.core.arrays import Ints
from embeddings.core.errors import InputError, check_options, quoted
from embeddings.core.progress import report
from embeddings.files.archives import Source, Upload, listed, name_of, one_at_a_time
from embeddings.files.documents import Document, read_document
from embeddings.files.extraction import NotTextError, check_size
from embeddings.files.tables import Table
from embeddings.text import sentences
from embeddings.text.corpus import Choice, Corpus, ranked
from embeddings.text.options import Reading
from embeddings.text.tokens import Tokeniser
from embeddings.text.vocabulary import stop_words

_BATCH = 5_000_000  # characters; small files are gathered up to this and tokenised together
# What scraping leaves in a table's cells.
_BREAK = re.compile(r"<(br ?/?|/p)>")
_TAG = re.compile(r"</?([abipu]|em|strong|span|div)( [^<>]{0,500})?>")


def read_corpus(files: Source | Iterable[Source], **options: Any) -> Corpus:
    """Read text files, tables, documents or archives. The options are those of `Reading`."""
    check_options(options, Reading.__dataclass_fields__)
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
    return list(ranked(list(tokeniser.numbers), tokens, offsets).sentences)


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
    corpus = ranked(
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
    phrased = ranked(list(numbers), np.concatenate(joined), np.cumsum([0, *map(len, joined)]))
    return replace(phrased, originals=corpus.originals)


def _drop_stop_words(corpus: Corpus, notes: list[str]) -> Corpus:
    dropped = stop_words(corpus.words)
    notes.append(
        f"{len(dropped)} stop words were dropped: {', '.join(dropped) or 'none was found'}."
    )
    kept = ~np.isin(corpus.tokens, [corpus.words.index(word) for word in dropped])
    if not kept.any():
        raise InputError("Nothing is left of the text once its stop words are dropped.")
    offsets = np.concatenate([[0], np.cumsum(kept)])[corpus.offsets]
    return replace(ranked(corpus.words, corpus.tokens[kept], offsets), originals=corpus.originals)
