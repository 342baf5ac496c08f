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
from icu4py.breakers import WordBreaker

from embeddings.search import Ints
from embeddings.text.options import Reading

_DROPPED, _END_OF_RUN = -1, -2
_ADDRESS = regex.compile(
    r"((?i:https?://|\bwww\.)[!-~]*[\w/=#]|(?<![\w.+])[\w.+]+(?:-[\w.+]+){0,5}@\w+(?:[.-]\w+)*\.\w+)",
    regex.ASCII,
)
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
        which = runs.indices.to_numpy()

        pieces = pa.array(self._pieces(runs.dictionary.to_pylist())).dictionary_encode()
        numbers = np.array(
            [self._number(piece) for piece in pieces.dictionary.to_pylist()], np.int32
        )
        stream = numbers[pieces.indices.to_numpy()]
        ends = np.cumsum(stream >= 0)[stream == _END_OF_RUN]  # of each distinct run's tokens

        sizes = np.diff(ends, prepend=0)[which]
        reached = np.concatenate([[0], np.cumsum(sizes)])
        places = np.repeat(ends[which] - reached[1:], sizes) + np.arange(reached[-1])
        return stream[stream >= 0][places], np.diff(reached[split.offsets.to_numpy()])

    def _pieces(self, runs: list[str]) -> list[str]:
        """The runs cut into words, marks and spaces, with a newline after each run."""
        text = self._tidy(runs)
        pieces = []
        for at, part in enumerate(
            _ADDRESS.split(text) if re.search("@|://|www", text, re.I) else [text]
        ):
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
        text = "\n".join(runs) + "\n"
        if self.reading.normalise:
            odd = "\n".join(run for run in runs if not run.isascii())
            garbled = ftfy.badness.is_bad(odd)
            if garbled or "&" in text:
                mended = (
                    _mend(r) if "&" in r or (garbled and not r.isascii()) else r for r in runs
                )
                text = "\n".join(mended) + "\n"
            if re.search("[\ufb00-\ufb06\uff10-\uffef]", odd):
                text = ftfy.fixes.fix_character_width(ftfy.fixes.fix_latin_ligatures(text))
            text = unicodedata.normalize("NFC", text)
        text = _INVISIBLE.sub("", text)
        text = _APOSTROPHE.sub("'", text) if self.reading.one_apostrophe else text
        return text.replace("İ", "i").lower() if self.reading.lower_case else text

    def _number(self, piece: str) -> int:
        if piece == "\n":
            return _END_OF_RUN
        word = piece if piece.isalpha() else self._kept(piece)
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


def _mend(run: str) -> str:
    return " ".join(ftfy.fix_encoding(ftfy.fixes.unescape_html(run)).split())
