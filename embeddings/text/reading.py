"""Files to a corpus, as `Reading` asks.

The steps: gather each file's writing, guess the language, join broken lines, cut sentences and
tokens, keep the documents that are wanted, and apply the visitor's rules.
"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, cast

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from embeddings.core.errors import InputError, check_options, quoted
from embeddings.core.progress import report
from embeddings.files.archives import Source, Stored, Upload, listed, name_of
from embeddings.text import chapters, facts, languages, rules, sentences, token_lists, wrapping
from embeddings.text.corpus import Corpus, ranked
from embeddings.text.gathering import Text, gather
from embeddings.text.options import Reading
from embeddings.text.tokens import Tokeniser, is_segmented

TokenLists = Iterable[Sequence[str]]


def read_corpus(files: Source | Iterable[Source] | TokenLists, **options: Any) -> Corpus:
    """Read text files, tables, documents, archives or lists of tokens.

    The options are those of `Reading`.

    >>> read_corpus([["the", "ferry", "left"], ["the", "gulls", "followed"]]).words[:2]
    ['the', 'ferry']
    """
    check_options(options, Reading.__dataclass_fields__)
    given = listed(cast("Iterable[Source]", files))
    if not given:
        raise InputError("Give at least one file of text.")
    if all(isinstance(each, str | os.PathLike | Upload | Stored) for each in given):
        return refined(read_all(given, Reading(**options)))
    return refined(token_lists.read(cast("list[Sequence[str]]", given), options))


def read_text(text: str, **options: Any) -> Corpus:
    """Read text that was typed or pasted."""
    return read_corpus(
        Upload("the text", text.encode(errors="replace")), encoding="utf-8", **options
    )


def read_all(sources: list[Source], reading: Reading) -> Corpus:
    """Every document and every token. Its `reading` has what was guessed filled in."""
    names = [name_of(source) for source in sources]
    name = ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more"
    gathered = gather(sources, reading)
    written = [document for text in gathered.texts for document in text.documents]
    language = reading.language or languages.guess(languages.sample_of(written))
    reading = replace(reading, language=language)
    unwrap = wrapping.Unwrapper(written, language)
    texts = [_laid_out(text, reading, unwrap) for text in gathered.texts]
    is_one_book = len(written) == 1
    if is_one_book:
        texts = [_in_chapters(text) for text in texts]

    documents = facts.documents_of(texts, gathered.notes)
    corpus = _tokenised(texts, documents, reading) if written else None
    if corpus is None or not corpus.words:
        raise InputError(
            f"There are no words in {quoted([name])}. Check that it is the right file."
        )
    if is_one_book and len(corpus.documents) == 1:
        corpus = chapters.in_passages(corpus)
    if not is_one_book and (empty := len(written) - len(corpus.documents)):
        gathered.notes.append(f"Files or rows with no words in them: {empty:,}.")
    left_out = gathered.left_out()
    if left_out:
        counts = "; ".join(f"{each.what}: {each.count:,}" for each in left_out)
        gathered.notes.append(f"Left out were {counts}.")
    return replace(
        corpus,
        name=name,
        reading=_as_used(reading, texts),
        language=language,
        choices=[text.choice for text in texts],
        notes=gathered.notes,
        left_out=left_out,
    )


def refined(corpus: Corpus) -> Corpus:
    """The documents that are wanted, with the rules of the corpus's `reading` applied."""
    reading = corpus.reading
    if reading.only:
        kept = facts.meeting(corpus.documents, reading.only)
        note = f"{kept.sum():,} of {len(kept):,} documents are kept."
        corpus = replace(corpus.of_documents(kept), notes=[*corpus.notes, note])
    tokenise = partial(_phrases, reading=reading)
    corpus = rules.applied(corpus, tokenise)
    if reading.phrases and corpus.words:
        corpus = rules.with_found_phrases(corpus)
    if not reading.stop_words:
        corpus = rules.without_stop_words(corpus, tokenise)
    if not corpus.words:
        raise InputError("Nothing is left of the text once its stop words and yours are dropped.")
    return corpus


def tokenise_each(texts: list[str], reading: Reading) -> list[list[str]]:
    """One list of tokens for each text, even an empty one, with no splitting into sentences.

    The visitor's rules and lemmas apply. Stop words stay, and no phrases are looked for.
    """
    corpus = _as_sentences(texts, reading)
    if not (reading.merge or reading.join or reading.ignore or reading.lemmas):
        return list(corpus.sentences)
    places = pd.DataFrame({"place": range(len(texts))})
    corpus = replace(corpus, documents=places, document_offsets=np.arange(len(texts) + 1))
    corpus = replace(corpus, originals=pa.array(texts, pa.large_string()))
    corpus = rules.applied(corpus, partial(_phrases, reading=reading))
    left = dict(zip(corpus.documents["place"], corpus.sentences, strict=True))
    return [left.get(place, []) for place in range(len(texts))]


def _phrases(texts: list[str], reading: Reading) -> list[rules.Phrase]:
    return [tuple(tokens) for tokens in _as_sentences(texts, reading).sentences]


def _as_sentences(texts: list[str], reading: Reading) -> Corpus:
    tokeniser = Tokeniser(reading)
    tokens, sizes = tokeniser(pa.array(texts, pa.large_string()), reading.split)
    corpus = ranked(list(tokeniser.numbers), tokens, np.concatenate([[0], np.cumsum(sizes)]))
    return replace(corpus, reading=reading, language=reading.language)


def _laid_out(text: Text, reading: Reading, unwrap: wrapping.Unwrapper) -> Text:
    """The text with no line break inside a sentence, and with a way to split its words."""
    documents, wrapped = text.documents, None
    if text.layout == "unknown":
        wrapped = reading.lines == "wrapped"
        if reading.lines == "auto":
            wrapped = wrapping.is_wrapped("\n\n".join(each for each in documents if "\n" in each))
        if wrapped:
            documents = [wrapping.single_spaced(each) for each in documents]
    elif text.layout == "wrapped":
        wrapped = reading.lines != "separate"
    if wrapped:
        documents = [unwrap(each) for each in documents]
    split = reading.split
    if split == "auto" and text.layout == "tokens":
        split = "spaces"
    elif split == "auto":
        split = "segmented" if is_segmented("\n".join(documents[:2000])) else "words"
    choice = replace(text.choice, wrapped=wrapped, split=split)
    return replace(text, documents=documents, choice=choice)


def _in_chapters(text: Text) -> Text:
    if not text.documents:
        return text
    parts, columns = chapters.cut(text.documents[0], text.headings)
    own = {name: cells * len(parts) for name, cells in text.columns.items()}
    return replace(text, documents=parts, columns=own | columns)


def _as_used(reading: Reading, texts: list[Text]) -> Reading:
    """With the column and the way of splitting filled in, where all the files agree."""
    columns = {text.choice.column for text in texts} - {None}
    splits = {text.choice.split for text in texts}
    if len(columns) == 1:
        reading = replace(reading, column=columns.pop())
    if splits in ({"spaces"}, {"segmented"}):
        reading = replace(reading, split=splits.pop())
    return reading


def _tokenised(texts: list[Text], documents: pd.DataFrame, reading: Reading) -> Corpus:
    """Documents are joined by line breaks and cut together: a call of ICU for each is slow."""
    lengths = [len(document) + 1 for text in texts for document in text.documents]
    document_starts = np.cumsum([0, *lengths])  # in characters
    tokeniser = Tokeniser(reading)
    tokens, sizes, written, done = [], [], [], 0
    for (split, layout), alike in groupby(texts, lambda text: (text.choice.split, text.layout)):
        whole = "\n".join([*(document for text in alike for document in text.documents), ""])
        for batch in sentences.split(whole, by_lines=layout == "tokens"):
            report(done / document_starts[-1], "Splitting the text into words")
            numbers, counts = tokeniser(batch, split)
            written.append(batch)
            tokens.append(numbers)
            sizes.append(counts)
            done += pc.sum(pc.utf8_length(batch)).as_py()

    originals = pa.concat_arrays(written)
    sentence_starts = np.concatenate([[0], np.cumsum(pc.utf8_length(originals).to_numpy())])
    ends_paragraph = pc.ends_with(originals, "\n").to_numpy(zero_copy_only=False)
    offsets = np.concatenate([[0], np.cumsum(np.concatenate(sizes))])
    divided = Corpus(
        [],
        np.empty(0, np.int64),
        np.empty(0, np.int32),
        offsets,
        originals,
        documents=documents,
        document_offsets=np.searchsorted(sentence_starts, document_starts),
        paragraph_offsets=np.concatenate([[0], np.flatnonzero(ends_paragraph) + 1]),
    )
    return divided.retokenised(list(tokeniser.numbers), np.concatenate(tokens), offsets)
