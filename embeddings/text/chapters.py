"""A single book as several documents, so that its parts can be cited and compared."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from embeddings.text.corpus import Corpus

PASSAGE = 500  # words, roughly

_CHAPTER = (
    "chapter|chap\\.|chapitre|kapitel|cap[ií]tulo|capitolo|cap[ií]tol|hoofdstuk|rozdział|kapitola|"
    "глава|розділ|κεφάλαιο|bölüm|luku|canto|stave"
)
_NUMBER = (
    r"\d{1,3}|[ivxlc]{1,8}|(?:the )?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|"
    r"twelve|\w{3,5}teen|(?:twen|thir|for|fif|six)ty|first|second|third|\w{2,9}th|premier)"
)
# These are matched by RE2, against every line at once.
_NAMED = rf"(?i)^[#* ]*(({_CHAPTER}) ({_NUMBER})\b|\S+ kapitel\b|第.{{1,6}}[章回])"
_MARKDOWN = r"^##? \S"
_BARE_NUMBER = r"^ *([IVXLC]+|\d\d?)\.? *$"
_LONGEST = 120  # characters in a heading
_CONTENTS = 3  # so many headings with nothing between them are a table of contents


def cut(text: str, headings: frozenset[str]) -> tuple[list[str], dict[str, list[str]]]:
    """A book with a paragraph to a line, as its chapters and their columns; whole if it has none.

    `headings` are those that the file's format marks. What comes before the first is chapter 0.
    If that is most of the text, the headings are those of one piece in it, and not the book's.
    """
    lines = text.split("\n")
    for found in _possible_headings(lines, headings):
        starts = _starts(lines, found)
        if len(starts) > 1 and 2 * sum(map(len, lines[: starts[0]])) <= len(text):
            bounds = pairwise([0, *starts, len(lines)])
            chapters = ["\n".join(lines[start:end]) for start, end in bounds]
            titles = [" ".join(lines[at].strip("#* ").split()) for at in starts]
            numbers = [str(number) for number in (0, *_numbers_of(titles))]
            return chapters, {"chapter": numbers, "heading": ["", *titles]}
    return [text], {}


def _numbers_of(titles: list[str]) -> list[int]:
    """The book's own figures if they rise throughout, and otherwise the chapters' places.

    >>> _numbers_of(["2. Kapitel", "4. Kapitel"]), _numbers_of(["Chapter 9", "Chapter 1"])
    ([2, 4], [1, 2])
    """
    found = (re.search(r"\b\d{1,3}\b", title) for title in titles)
    printed = [int(match[0]) if match else 0 for match in found]
    if all(before < after for before, after in pairwise([0, *printed])):
        return printed
    return list(range(1, len(titles) + 1))


def _possible_headings(lines: list[str], marked: frozenset[str]) -> Iterator[list[int]]:
    """Which lines may be the chapters' headings, by one sign after another, the surest first."""
    column = pa.array(lines, pa.large_string())

    def matching(pattern: str) -> list[int]:
        found = pc.indices_nonzero(pc.match_substring_regex(column, pattern)).to_pylist()
        return [at for at in found if len(lines[at]) <= _LONGEST]

    yield matching(_NAMED)
    if marked:
        yield [at for at, line in enumerate(lines) if " ".join(line.split()) in marked]
    if any(line.startswith("# ") for line in lines[:10]):  # elsewhere it may be a comment in code
        yield matching(_MARKDOWN)
    bare = matching(_BARE_NUMBER)
    if [lines[at].strip(". ") for at in bare[:3]] in (["1", "2", "3"], ["I", "II", "III"]):
        yield bare


def _starts(lines: list[str], headings: list[int]) -> list[int]:
    """Where chapters start: at each heading, or pair of them, that is not in a list of them."""
    groups: list[list[int]] = []
    for at in headings:
        if not groups or any(map(str.strip, lines[groups[-1][-1] + 1 : at])):
            groups.append([])
        groups[-1].append(at)
    starts = []
    for group in groups:
        if len(group) < _CONTENTS:
            starts.append(group[0])
        elif _first_words(lines[group[-1]]) == _first_words(lines[group[0]]):
            starts.append(group[-1])  # the first chapter comes straight after the list
    return starts


def _first_words(line: str) -> list[str]:
    return re.findall(r"\w+", line.lower())[:2]


def in_passages(corpus: Corpus) -> Corpus:
    """One document cut into passages, at paragraphs or, if those are long, at sentences."""
    count = round(len(corpus.tokens) / PASSAGE)
    if count < 2:
        return corpus
    has_paragraphs = len(corpus.paragraph_offsets) >= 2 * count
    places = corpus.paragraph_offsets if has_paragraphs else np.arange(len(corpus.offsets))
    even = np.linspace(0, len(corpus.tokens), count + 1)
    offsets = np.unique(places[np.searchsorted(corpus.offsets[places], even)])
    documents = corpus.documents.iloc[[0] * (len(offsets) - 1)].reset_index(drop=True)
    return replace(
        corpus,
        documents=documents.assign(passage=np.arange(1, len(offsets))),
        document_offsets=offsets,
        paragraph_offsets=places
        if has_paragraphs
        else np.union1d(corpus.paragraph_offsets, offsets),
    )
