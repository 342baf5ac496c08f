"""Running text to sentences. ICU ends a sentence at every line break, so unwrap lines first."""

from collections.abc import Iterator

import regex
from icu4py.breakers import SentenceBreaker

LONGEST = 5_000  # characters, and so fewer than the 10,000 tokens at which gensim cuts silently
# The scripts that put no spaces between words, as the inside of a pattern's [...].
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー"

_LOCALE = "en@ss=standard"  # the rules of every language, and no break after Mr. or Dr.
# A character that would make a longer word. Korean has spaces, but joins particles to its words.
_JOINING = rf"(?:(?![{UNSPACED}\p{{Hangul}}])[\p{{L}}\p{{M}}\p{{N}}])"
_SPELLINGS = {"_": r"[_\s]", "'": "['’]", "s": "[sſ]", "ı": "[ıI]", "i": "[iİ]"}
_BATCH = 3_000_000
# A full stop before a small letter, unless it is part of an ellipsis or follows an initial, an
# ordinal or a common abbreviation. ICU never ends a sentence there.
_SMALL_START = regex.compile(
    r"\. ++(?=\p{Ll})"
    r"(?<!(?:\.|\. |(?<![\w'’])(?:\p{L}|\d\d?|(?i:mrs?|ms|dr|st|vs|etc|prof|jr|sr|cf|approx)))\. +)"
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


def split(text: str, by_lines: bool = False) -> Iterator[list[str]]:
    """The sentences, in batches of a size that is comfortable to hold. No character is lost."""
    for batch in _cut(text, _BATCH):
        if by_lines:
            sentences = regex.findall(r"[^\n]*+\n|[^\n]++", batch)
        else:
            sentences = _with_small_starts(list(SentenceBreaker(batch, _LOCALE)), batch)
        if max(map(len, sentences)) > LONGEST:
            sentences = [piece for sentence in sentences for piece in _cut(sentence, LONGEST)]
        yield sentences


def _with_small_starts(sentences: list[str], text: str) -> list[str]:
    """Cut at full stops where the writer does without capitals, as in many reviews and posts."""
    missed = len(_SMALL_START.findall(text))
    if not missed:
        return sentences
    is_habit = missed > max(2, 0.1 * len(sentences))
    pieces = []
    for sentence in sentences:
        start = 0
        if is_habit or sentence[0].islower():
            for stop in _SMALL_START.finditer(sentence):
                pieces.append(sentence[start : stop.end()])
                start = stop.end()
        pieces.append(sentence[start:])
    return pieces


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
