"""From a use among the tokens back to the words as they were written, and those around them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import regex

from embeddings.analysis.usage.finding import Uses
from embeddings.analysis.usage.kept import Text
from embeddings.core.progress import report
from embeddings.text.reading import tokenise_each

_BATCH = 2_000  # uses
_LETTERS = r"[\p{L}\p{M}\p{N}]++"
_WORD = regex.compile(rf"{_LETTERS}(?:['-]{_LETTERS})*+")
_PART_OF_WORD = regex.compile(rf"{_LETTERS}'?")


@dataclass(frozen=True)
class Quotation:
    left: str
    word: str
    right: str

    def within(self, width: int) -> "Quotation":
        """With at most so many characters on each side."""
        return Quotation(_end_of(self.left, width), self.word, _start_of(self.right, width))


@dataclass(frozen=True)
class _Run:
    """A stretch of a sentence between spaces, and the tokens that it is read as."""

    start: int
    written: str
    tokens: list[str]


_Piece = tuple[_Run, int]  # a token: its run, and which of the run's it is


def quote(text: Text, uses: Uses, width: int, *, whole_paragraph: bool = True) -> list[Quotation]:
    """Each use with up to `width` characters of its paragraph, or its sentence, on each side."""
    quotations = {}
    order = np.argsort(uses.starts, kind="stable")
    for first in range(0, len(uses), _BATCH):
        report(first / len(uses), "Quoting the text")
        batch = order[first : first + _BATCH]
        for at, (number, whole) in zip(batch.tolist(), _located(text, uses[batch]), strict=True):
            wider = _widened(text, number, whole, width) if whole_paragraph else whole
            quotations[at] = wider.within(width)
    return [quotations[at] for at in range(len(uses))]


def _located(text: Text, uses: Uses) -> Iterator[tuple[int, Quotation]]:
    """The sentence of each use, cut at that use. The uses must be in order."""
    numbers = text.sentence_at(uses.starts).tolist()
    sentences = {number: text.sentence(number) for number in set(numbers)}
    distinct = list({run for sentence in sentences.values() for run in sentence.split(" ")})
    if text.written is None:
        read = {run: [run] for run in distinct}
    else:
        read = dict(zip(distinct, tokenise_each(distinct, text.reading), strict=True))
    current, aligned = None, []
    for number, start, end in zip(numbers, uses.starts, uses.ends, strict=True):
        sentence, offset = sentences[number], text.sentences[number]
        if number != current:
            tokens = text.spell(text.tokens[offset : text.sentences[number + 1]])
            is_plain = sentence == " ".join(tokens)  # as in text8, whose sentences are very long
            current, aligned = number, [] if is_plain else _aligned(tokens, _pieces(sentence, read))
        if aligned and (first := aligned[start - offset]) and (last := aligned[end - 1 - offset]):
            begin, finish = _span(text, first[0])[0], _span(text, last[-1])[1]
            yield number, Quotation(sentence[:begin], sentence[begin:finish], sentence[finish:])
        else:  # it is plain, or a word's garbled accents were mended: quote it as it was read
            before, after = tokens[: start - offset], tokens[end - offset :]
            word = " ".join(tokens[start - offset : end - offset])
            yield number, Quotation(" ".join([*before, ""]), word, " ".join(["", *after]))


def _pieces(sentence: str, read: dict[str, list[str]]) -> list[_Piece]:
    pieces, start = [], 0
    for written in sentence.split(" "):
        run = _Run(start, written, read[written])
        pieces += [(run, which) for which in range(len(run.tokens))]
        start += len(written) + 1
    return pieces


def _aligned(tokens: list[str], pieces: list[_Piece]) -> list[list[_Piece]]:
    """The pieces that make each token: several for a joined phrase, and none if it is not there.

    Some pieces make no token, where stop words were dropped.
    """
    spelt = [run.tokens[which] for run, which in pieces]
    aligned, done = [], 0
    for token in tokens:
        parts, found = token.split("_"), []
        for at in range(done, len(spelt)):
            size = 1 if spelt[at] == token else len(parts)
            if spelt[at : at + size] in ([token], parts):
                found, done = pieces[at : at + size], at + size
                break
        aligned.append(found)
    return aligned


def _span(text: Text, piece: _Piece) -> tuple[int, int]:
    """Where a token stands in its sentence. A lemma or a merged word may be spelt otherwise."""
    run, which = piece
    folded = _folded(run.written)
    words = [word.span() for word in _WORD.finditer(folded)]
    if len(words) < len(run.tokens):  # such as l'homme
        words = [word.span() for word in _PART_OF_WORD.finditer(folded)]
    may_be_longer = text.reading.lemmas or len(run.tokens) == 1
    start = end = 0
    for token in map(_folded, run.tokens[: which + 1]):
        if (found := folded.find(token, end)) < 0:
            start, end = next((word for word in words if word[0] >= end), (end, len(folded)))
            continue
        start, end = found, found + len(token)
        for first, last in words:
            if may_be_longer and first <= found < last:
                start, end = first, max(end, last)
    return run.start + start, run.start + end


def _folded(written: str) -> str:
    """In lower case, and as long as before."""
    return written.replace("İ", "i").replace("’", "'").lower()


def _widened(text: Text, sentence: int, quotation: Quotation, width: int) -> Quotation:
    """With as many more sentences of its paragraph as it takes to pass the width."""
    paragraph = np.searchsorted(text.paragraphs, sentence, side="right") - 1
    left, right = quotation.left, quotation.right
    for other in reversed(range(text.paragraphs[paragraph], sentence)):
        if len(left) > width:
            break
        left = f"{text.sentence(other)} {left}"
    for other in range(sentence + 1, text.paragraphs[paragraph + 1]):
        if len(right) > width:
            break
        right = f"{right} {text.sentence(other)}"
    return Quotation(left, quotation.word, right)


def beyond_paragraph(text: Text, place: int, most: int = 3) -> tuple[list[str], list[str]]:
    """A few sentences of its document on each side of a token's paragraph, as for verse."""
    document = int(text.document_at(np.array(place)))
    start, end = np.searchsorted(text.sentences, text.starts[document : document + 2])
    paragraph = np.searchsorted(text.paragraphs, text.sentence_at(np.array(place)), side="right")
    first, last = text.paragraphs[paragraph - 1 : paragraph + 1]
    before, after = range(max(start, first - most), first), range(last, min(end, last + most))
    return list(map(text.sentence, before)), list(map(text.sentence, after))


def _start_of(written: str, width: int) -> str:
    """At most `width` characters, ending at a space if there is one near.

    >>> _start_of(" of the people", 10), _end_of("government of the ", 10)
    (' of the…', '…of the ')
    """
    if len(written) <= width:
        return written
    space = written.rfind(" ", width // 2, width + 1)
    return written[: width if space < 0 else space] + "…"


def _end_of(written: str, width: int) -> str:
    return _start_of(written[::-1], width)[::-1]
