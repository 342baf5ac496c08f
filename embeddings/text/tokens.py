"""Sentences to tokens, by ICU's rules for every language.

No token spans a space, and most runs between spaces recur. So each distinct run is tokenised
once, and NumPy spreads the result back over the text.
"""

import re
import unicodedata
from collections import defaultdict
from itertools import count

import ftfy
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from ftfy.badness import is_bad
from icu4py.breakers import WordBreaker

from embeddings.core.arrays import Ints
from embeddings.text.options import Reading

_DROPPED, _END_OF_RUN = -1, -2
_ADDRESS = regex.compile(
    r"((?i:https?://|\bwww\.)[!-~]*[\w/=#]|(?<![\w.+])[\w.+]+(?:-[\w.+]+){0,5}@\w+(?:[.-]\w+)*\.\w+)",
    regex.ASCII,
)
_HINT = re.compile(r"@|://|[wW]{3}\.")
_INVISIBLE = re.compile("[\0\u00ad\u200e\u200f\u2060\ufeff\ufe0e\ufe0f]|\x1b\\[[0-9;]*m")
_APOSTROPHE = re.compile("[’‘ʼ´]")
# ICU's pieces are joined by \0, and these undo the cuts that we do not want.
_HYPHEN = regex.compile(r"\0[-‐‑]\0(?<=[\p{L}\p{M}\d]...)(?=[\p{L}\d])")
_TAG = regex.compile(r"([#@])\0(?<![A-Za-z\d]\0..)(?=[\d_]*\p{L})")
_STOPS = regex.compile(
    r"(?<![^\0])[\p{Terminal_Punctuation}…](?:\0[\p{Terminal_Punctuation}…])*(?![^\0])"
)
_LETTER = regex.compile(r"\p{L}")
_DIGIT = regex.compile(r"\p{N}")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3](?<![©®™])")
_MARK = regex.compile(r"[\p{P}\p{S}]")


class Tokeniser:
    """Turns batches of sentences into numbers, giving each new token the next one."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.numbers: dict[str, int] = defaultdict(count().__next__)

    def __call__(self, sentences: "pa.LargeStringArray") -> tuple[Ints, Ints]:
        """Every token's number, end to end, and how many each sentence has."""
        split = pc.ascii_split_whitespace(sentences)
        runs = split.flatten().dictionary_encode()
        if self.reading.normalise and (garbled := _garbled(runs.dictionary)):
            holds_one = pc.is_in(split.flatten(), pa.array(garbled, sentences.type))
            chosen = pc.list_parent_indices(split).filter(holds_one).unique()
            split = pc.ascii_split_whitespace(_mended(sentences, chosen.to_pylist()))
            runs = split.flatten().dictionary_encode()

        # A run of plain letters is one token as it stands. Only the others need ICU.
        is_plain = pc.ascii_is_alpha(runs.dictionary)
        plain = runs.dictionary.filter(is_plain)
        plain = pc.ascii_lower(plain) if self.reading.lower_case else plain
        others = self._pieces(runs.dictionary.filter(pc.invert(is_plain)).to_pylist())
        pieces = pa.concat_arrays([plain, pa.array(others, plain.type)]).dictionary_encode()
        distinct, numbers = pieces.dictionary.to_pylist(), self.numbers
        numbered = [numbers[each] if each.isalpha() else self._number(each) for each in distinct]
        stream = np.array(numbered, np.int32)[pieces.indices.to_numpy()]

        # Where each distinct run's tokens end: the plain runs', then the others'.
        ends = np.cumsum(stream >= 0)
        ends = np.concatenate([ends[: len(plain)], ends[stream == _END_OF_RUN]])
        order = np.argsort(~is_plain.to_numpy(zero_copy_only=False), kind="stable")
        which = np.argsort(order)[runs.indices.to_numpy()]

        sizes = np.diff(ends, prepend=0)[which]
        reached = np.concatenate([[0], np.cumsum(sizes)])
        places = np.repeat(ends[which] - reached[1:], sizes) + np.arange(reached[-1])
        return stream[stream >= 0][places], np.diff(reached[split.offsets.to_numpy()])

    def _pieces(self, runs: list[str]) -> list[str]:
        """The runs cut into words, marks and spaces, with a newline after each run."""
        text = self._tidy(runs)
        pieces = []
        for at, part in enumerate(_around_addresses(text)):
            if at % 2:
                pieces += [part] * self.reading.addresses
                continue
            cut = _HYPHEN.sub("-", "\0".join(WordBreaker(part, "en")))
            cut = _TAG.sub(r"\1", cut) if self.reading.hashtags else cut
            cut = _STOPS.sub(".", cut) if self.reading.punctuation == "stop" else cut
            pieces += cut.split("\0")
        return pieces

    def _tidy(self, runs: list[str]) -> str:
        """The runs, one to a line, with one spelling for what looks the same."""
        text = "\n".join([*runs, ""])
        if self.reading.normalise:
            if "&" in text:
                text = "".join(f"{_unescaped(run) if '&' in run else run}\n" for run in runs)
            if re.search("[\ufb00-\ufb06\uff10-\uffef]", text):
                text = ftfy.fixes.fix_character_width(ftfy.fixes.fix_latin_ligatures(text))
            text = unicodedata.normalize("NFC", text)
        text = _INVISIBLE.sub("", text)
        text = _APOSTROPHE.sub("'", text) if self.reading.one_apostrophe else text
        return text.replace("İ", "i").lower() if self.reading.lower_case else text

    def _number(self, piece: str) -> int:
        if piece == "\n":
            return _END_OF_RUN
        word = self._kept(piece)
        return self.numbers[word] if word else _DROPPED

    def _kept(self, piece: str) -> str:
        """The piece as a token, or "" if it is of a kind to drop."""
        if _EMOJI.match(piece):
            return piece * self.reading.emoji
        piece = piece.strip("_\u200d\u200c\u202f") or piece  # _emphasis_, in Markdown and Gutenberg
        if _LETTER.search(piece):
            return piece
        if _DIGIT.search(piece):
            return piece * self.reading.numbers
        if self.reading.punctuation == "keep" and _MARK.match(piece):
            return piece
        return "." * (self.reading.punctuation == "stop" and piece == ".")


def _around_addresses(text: str) -> list[str]:
    """Text, an address, text, and so on. The slow pattern is tried only where there is a hint."""
    parts, done = [""], 0
    for hint in _HINT.finditer(text):
        if hint.start() >= done:
            start, end = text.rfind("\n", 0, hint.start()) + 1, text.index("\n", hint.end())
            before, *rest = _ADDRESS.split(text[start:end])
            if rest:
                parts[-1] += text[done:start] + before
                parts += rest
                done = end
    parts[-1] += text[done:]
    return parts


def _garbled(runs: "pa.LargeStringArray") -> list[str]:
    """Those in which UTF-8 was read as another encoding, here or long before, as in cafÃ©."""
    odd = runs.filter(pc.invert(pc.string_is_ascii(runs))).to_pylist()
    return [run for run in odd if is_bad(f" {run} ")] if is_bad(" ".join(odd)) else []


def _mended(sentences: "pa.LargeStringArray", chosen: list[int]) -> "pa.LargeStringArray":
    """Whole sentences are mended, since a word alone is often too little for ftfy to go on."""
    written = sentences.to_pylist()
    for at in chosen:
        written[at] = ftfy.fix_encoding(written[at])
    return pa.array(written, sentences.type)


def _unescaped(run: str) -> str:
    return " ".join(ftfy.fixes.unescape_html(run).split())
