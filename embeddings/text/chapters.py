"""A single book as several documents, so that its parts can be cited and compared."""

import re
from dataclasses import replace

import numpy as np

from embeddings.text.corpus import Corpus

PASSAGE = 500  # words, roughly

_CHAPTER = (
    "chapter|chap\\.|chapitre|kapitel|cap[ií]tulo|capitolo|cap[ií]tol|hoofdstuk|rozdział|kapitola|"
    "глава|розділ|κεφάλαιο|bölüm|luku|canto|stave|letter"
)
_NUMBER = (
    r"\d{1,3}|[ivxlc]{1,8}|(?:the )?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|"
    r"twelve|\w{3,5}teen|(?:twen|thir|for|fif|six)ty|first|second|third|\w{2,9}th|premier)"
)
# In order of trust: a word for chapter and its number, Markdown's headings, a number by itself.
_HEADINGS = [
    re.compile(
        rf"(?im)^[#* ]{{0,6}}(?:(?:{_CHAPTER}) (?:{_NUMBER})\b"
        rf"|\w{{1,16}}\.? kapitel\b|第.{{1,6}}[章回]).{{0,100}}$"
    ),
    re.compile(r"(?m)^##? \S.{0,100}$"),
    re.compile(r"(?m)^ *+(?:[IVXLC]{1,8}|\d{1,2})\.? *+$"),
]
_CONTENTS = 3  # so many headings with nothing between them are a table of contents


def cut(text: str, headings: frozenset[str]) -> tuple[list[str], dict[str, list[str]]]:
    """A book with a paragraph to a line, as its chapters and their columns; whole if it has none.

    `headings` are those that the file's format marks. What comes before the first is chapter 0.
    """
    starts = _starts(text, _marked(text, headings)) if headings else []
    for pattern in _HEADINGS:
        if len(starts) < 2:
            starts = _starts(text, [found.span() for found in pattern.finditer(text)])
    if len(starts) < 2:
        return [text], {}
    chapters = [text[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]
    titles = [" ".join(each[:120].partition("\n")[0].strip("#* ").split()) for each in chapters[1:]]
    numbers = [str(number) for number in range(len(chapters))]
    return chapters, {"chapter": numbers, "heading": ["", *titles]}


def _marked(text: str, headings: frozenset[str]) -> list[tuple[int, int]]:
    lines = re.finditer(r"(?m)^.{1,300}$", text)
    return [line.span() for line in lines if " ".join(line[0].split()) in headings]


def _starts(text: str, headings: list[tuple[int, int]]) -> list[int]:
    """Where chapters start: at each heading, or pair of them, that is not in a list of them."""
    groups: list[list[int]] = []
    last_end = None
    for start, end in headings:
        if last_end is None or text[last_end:start].strip():
            groups.append([])
        groups[-1].append(start)
        last_end = end
    starts = []
    for group in groups:
        if len(group) < _CONTENTS:
            starts.append(group[0])
        elif _first_words(text, group[-1]) == _first_words(text, group[0]):
            starts.append(group[-1])  # the first chapter comes straight after the list
    return starts


def _first_words(text: str, start: int) -> list[str]:
    return re.findall(r"\w+", text[start : start + 40].partition("\n")[0].lower())[:2]


def in_passages(corpus: Corpus) -> Corpus:
    """One document cut into passages, at paragraphs or, if those are long, at sentences."""
    count = round(len(corpus.tokens) / PASSAGE)
    if count < 2:
        return corpus
    places = corpus.paragraph_offsets
    if len(places) < 2 * count:
        places = np.arange(len(corpus.offsets))
    even = np.linspace(0, len(corpus.tokens), count + 1)
    offsets = np.unique(places[np.searchsorted(corpus.offsets[places], even)])
    documents = corpus.documents.iloc[[0] * (len(offsets) - 1)].reset_index(drop=True)
    return replace(
        corpus,
        documents=documents.assign(passage=np.arange(1, len(offsets))),
        document_offsets=offsets,
        paragraph_offsets=np.union1d(corpus.paragraph_offsets, offsets),
    )
