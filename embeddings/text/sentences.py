"""Running text to sentences. ICU ends a sentence at every line break, so unwrap lines first."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from icu4py.breakers import SentenceBreaker

LONGEST = 5_000  # characters, and so fewer than the 10,000 tokens at which gensim cuts silently
# The scripts that put no spaces between words, as the inside of a pattern's [...].
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー"

_LOCALE = "en@ss=standard"  # the rules of every language, and no break after Mr. or Dr.
# A character that would make a longer word. Korean has spaces, but joins particles to its words.
_JOINING = rf"(?:(?![{UNSPACED}\p{{Hangul}}])[\p{{L}}\p{{M}}\p{{N}}])"
_SPELLINGS = {"_": r"[_\s]", "'": "['’]", "s": "[sſ]", "ı": "[ıI]", "i": "[iİ]"}
_BATCH = 8_000_000  # characters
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


def split(text: str, by_lines: bool = False) -> Iterator["pa.LargeStringArray"]:
    """The sentences, in batches of a size that is comfortable to hold. No character is lost."""
    for batch in _cut(text, _BATCH):
        if by_lines:
            sentences = regex.findall(r"[^\n]*+\n|[^\n]++", batch)
        else:
            sentences = list(SentenceBreaker(batch, _LOCALE))
        written = pa.array(sentences, pa.large_string())
        is_long = pc.greater(pc.utf8_length(written), LONGEST)
        cuts = {} if by_lines else _at_small_starts(written)
        for at in pc.indices_nonzero(is_long).to_pylist():
            parts = cuts.get(at, [sentences[at]])
            cuts[at] = [piece for part in parts for piece in _cut(part, LONGEST)]
        yield _spliced(written, cuts) if cuts else written


def _at_small_starts(sentences: "pa.LargeStringArray") -> dict[int, list[str]]:
    """The pieces of sentences whose writer does without capitals, as in many reviews and posts."""
    likely = pc.indices_nonzero(pc.match_substring_regex(sentences, r"\. +\p{Ll}"))
    cuts = {}
    for at, sentence in zip(likely.to_pylist(), sentences.take(likely).to_pylist(), strict=True):
        if ends := [stop.end() for stop in _SMALL_START.finditer(sentence)]:
            cuts[at] = [sentence[start:end] for start, end in pairwise([0, *ends, len(sentence)])]
    is_habit = sum(len(pieces) - 1 for pieces in cuts.values()) > max(2, 0.1 * len(sentences))
    return {at: pieces for at, pieces in cuts.items() if is_habit or pieces[0][0].islower()}


def _spliced(sentences: "pa.LargeStringArray", cuts: dict[int, list[str]]) -> "pa.LargeStringArray":
    """The sentences, with the pieces of some in their place."""
    uncut = np.delete(np.arange(len(sentences)), list(cuts))
    pieces = pa.array([piece for each in cuts.values() for piece in each], sentences.type)
    places = np.concatenate([uncut, np.repeat(list(cuts), [len(each) for each in cuts.values()])])
    return pa.concat_arrays([sentences.take(uncut), pieces]).take(np.argsort(places, kind="stable"))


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
