"""Running text to sentences. ICU ends a sentence at every line break, so wrapped lines go first."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import regex
from icu4py.breakers import SentenceBreaker

LONGEST = 5_000  # characters, and so fewer than the 10,000 tokens at which gensim cuts silently

_LOCALE = "en@ss=standard"  # the rules of every language, and no break after Mr. or Dr.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}、，ー]"
_FINISHED = regex.compile(r"\p{Sentence_Terminal}[\p{Pf}\p{Pe}\"'_*]*$")
# A character that would make a longer word. Korean has spaces, but joins particles to its words.
_JOINING = rf"(?:(?!{_UNSPACED}|\p{{Hangul}})[\p{{L}}\p{{M}}\p{{N}}])"
_SPELLINGS = {"_": r"[_\s]", "'": "['’]"}
_BATCH = 3_000_000


def is_wrapped(text: str) -> bool:
    """Whether lines were broken to fit a width, rather than where their writer stopped.

    In wrapped text, a line that stops in mid-sentence does so because the next word would not
    have fitted. Posts and verse stop wherever they like.
    """
    middle = max(0, len(text) // 2 - 100_000)
    lines = [line.rstrip() for line in _single_spaced(text[middle : middle + 200_000]).split("\n")]
    joins = [at for at, (line, after) in enumerate(pairwise(lines)) if line and after]
    breaks = [at for at in joins if not _FINISHED.search(lines[at][-8:])]
    if 3 * len(breaks) <= len(joins):  # such as a few headings among whole paragraphs
        return False
    if _runs_on(lines, breaks):
        return True
    # A paragraph's first line may be short for an indent, or for markup that has since gone.
    later = [at for at in breaks if at and lines[at - 1]]
    broken = [lines[at : at + 2] for at in (later if 3 * len(later) > len(breaks) else breaks)]
    width = np.quantile([len(line) for line, _ in broken], 0.95)
    full = sum(len(line) + 1 + len(after.split()[0][:20]) > 0.9 * width for line, after in broken)
    finished = sum(bool(_FINISHED.search(line[-8:])) for line in lines)
    # Without any full stops, as in a list of posts, only a close fit over many lines will do.
    enough = 0.7 if finished else 0.95 if len(broken) >= 10 else 2
    return bool(15 <= width <= 200 and full >= enough * len(broken))


def _runs_on(lines: list[str], breaks: list[int]) -> bool:
    """Whether paragraphs open with capitals and broken lines carry on without, however ragged."""
    openings = [line.lstrip()[0] for before, line in pairwise(lines) if line and not before]
    sequels = [lines[at + 1].lstrip()[0] for at in breaks]
    opens_small, goes_on_small = (sum(map(str.islower, each)) for each in (openings, sequels))
    return opens_small + 5 < 0.3 * len(openings) and goes_on_small > 0.7 * len(sequels)


def unwrap(text: str) -> str:
    """Each paragraph on one line."""
    lines = "\n".join(line.strip() for line in _single_spaced(text).split("\n"))
    paragraphs = re.sub(r"\n(?<=\w-\n)(?=\w)", "", lines)
    if not text.isascii():
        paragraphs = regex.sub(rf"\n(?<={_UNSPACED}\n)(?={_UNSPACED})", "", paragraphs)
    return "\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs.split("\n\n"))


def _single_spaced(text: str) -> str:
    """Text that has a blank line after every line, without them."""
    sample = text[:200_000]
    return (
        text if 2 * sample.count("\n\n") < 0.95 * sample.count("\n") else text.replace("\n\n", "\n")
    )


def whole_word(word: str) -> "regex.Pattern[str]":
    """A pattern for a token as a text may spell it, but not inside a longer word.

    >>> whole_word("кот").findall("Кот, который"), whole_word("new_york").findall("New York's")
    (['Кот'], ['New York'])
    """
    spelling = "".join(_SPELLINGS.get(each) or regex.escape(each) for each in word)
    before = f"(?<!{_JOINING})" if regex.match(_JOINING, word[:1]) else ""
    after = f"(?!{_JOINING})" if regex.match(_JOINING, word[-1:]) else ""
    return regex.compile(before + spelling + after, regex.IGNORECASE)


def split(text: str) -> Iterator[list[str]]:
    """The sentences, in batches of a size that is comfortable to hold."""
    for batch in _cut(text, _BATCH):
        sentences = list(SentenceBreaker(batch, _LOCALE))
        if max(map(len, sentences)) > LONGEST:
            sentences = [piece for sentence in sentences for piece in _cut(sentence, LONGEST)]
        yield sentences


def _cut(text: str, size: int) -> Iterator[str]:
    """Pieces of at most `size` characters, each ending at the best break in its second half."""
    start = 0
    while len(text) - start > size:
        breaks = (
            text.rfind(mark, start + size // 2, start + size) for mark in ("\n", "。", ". ", " ")
        )
        end = next((at + 1 for at in breaks if at >= 0), start + size)
        yield text[start:end]
        start = end
    if start < len(text):
        yield text[start:]
