"""Sentences to tokens, by ICU's rules for every language.

A *run* is what stands between two spaces, such as `“Well,`. No token spans a space, and most runs
recur. So each distinct run is tokenised once, and the result is looked up for every use of it.
"""

import re
from collections import defaultdict
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from icu4py.breakers import WordBreaker

from embeddings.core.arrays import Ints
from embeddings.text import spelling
from embeddings.text.corpus import offsets_after
from embeddings.text.options import Reading
from embeddings.text.sentences import UNSPACED

_DROPPED, _END_OF_RUN = -1, -2
_AROUND_A_WORD = ',.;:!?"()'
_ADDRESS = regex.compile(
    r"((?i:https?://|\bwww\.)[!-~]*[\w/=#]|(?<![\w.+])[\w.+]+(?:-[\w.+]+){0,5}@\w+(?:[.-]\w+)*\.\w+)",
    regex.ASCII,
)
_HINT = re.compile(r"@|://|[wW]{3}\.")

# ICU's pieces are joined by \0. These patterns undo the cuts that we do not want…
_HYPHEN = regex.compile(r"\0[-‐‑]\0(?<=[\p{L}\p{M}\d]...)(?=[\p{L}\d])")  # e-mail
_TAG = regex.compile(r"([#@])\0(?<![A-Za-z\d]\0..)(?=[\d_]*+\p{L})")  # #nlp
_PLUS_PLUS = re.compile(r"\0\+\0\+(?<=[A-Za-z]....)(?!\0[A-Za-z+])")  # C++
_SHARP = re.compile(r"\0#(?<=\b[A-GJa-gj]..)(?!\0\w)")  # C#
_AMPERSAND = regex.compile(r"\0&\0(?<=\b\p{Latin}{1,2}...)(?=\p{Latin}{1,2}\b)")  # R&D
_IN_SEGMENT = regex.compile(
    rf"\0(?<=[{UNSPACED}].)(?<![\p{{P}}--་].)(?=[{UNSPACED}])(?![\p{{P}}--་])", regex.V1
)
# …and these make the cuts that we do.
_ELISION = regex.compile(
    r"(?i)['’](?=[aeiouyhàâäæéèêëíìîïóòôöœúùûü])"
    r"(?<=(?<![^\0])(?:[cdjlmnstv]|(?:jus|lors|puis|quoi)?qu|(?:a|da|de|ne|su|co|que)ll|un|quest|ch).)"
)
_ITALIAN_ELISION = regex.compile(r"(?i)['’](?=[aeiouhàèéìòù])(?<=\p{L}{2}.)")  # any word may elide
_ELIDING = ("fr", "it", "ca", None)  # a text of unknown language may be one of these
_STOPS = regex.compile(
    r"(?<![^\0])[\p{Terminal_Punctuation}…](?:\0[\p{Terminal_Punctuation}…])*(?![^\0])"
)

_LETTER = regex.compile(r"\p{L}")
_DIGIT = regex.compile(r"\p{N}")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3](?<![©®™])")
_MARK = regex.compile(r"[\p{P}\p{S}]")
_SEGMENT = regex.compile(rf"[{UNSPACED}]++")


def is_segmented(text: str) -> bool:
    """Whether someone has already put spaces between the words of a script that has none.

    >>> is_segmented("我们 在 图书馆 学习"), is_segmented("我们在图书馆学习。 他也在那里看书。")
    (True, False)
    """
    middle = max(0, len(text) // 2 - 2_500)
    sample = text[middle : middle + 5_000]
    if sample.isascii() or not (segments := list(_SEGMENT.finditer(sample))):
        return False
    spaced = sum(sample[each.end() : each.end() + 1] == " " for each in segments)
    pieces = WordBreaker(" ".join(each[0] for each in segments), "en")
    words = sum(bool(_LETTER.match(piece)) for piece in pieces)
    return 2 * spaced >= len(segments) > 1 and words <= 2.2 * len(segments)


class Tokeniser:
    """Turns batches of sentences into numbers, giving each new token the next one."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.numbers: dict[str, int] = defaultdict(count().__next__)

    def __call__(self, sentences: "pa.LargeStringArray", split: str) -> tuple[Ints, Ints]:
        """Every token's number, end to end, and how many each sentence has."""
        runs = _runs_of(sentences)
        if self.reading.normalise:
            runs = _with_mended(runs, sentences)
        return self._spread(runs, runs.flatten(), split)

    def of_lists(self, sentences: "pa.ListArray") -> tuple[Ints, Ints]:
        """The same for sentences that are already lists of tokens."""
        on_one_line = pc.replace_substring(sentences.flatten(), "\n", " ")
        return self._spread(sentences, on_one_line.dictionary_encode(), "spaces")

    def _spread(
        self, runs: "pa.ListArray", used: "pa.DictionaryArray", split: str
    ) -> tuple[Ints, Ints]:
        """`runs` has a list for each sentence; `used` says which distinct run each one is."""
        tokens_by_run = self._tokens_of(used.dictionary, split).take(used.indices)
        first_token_of_run = tokens_by_run.offsets.to_numpy()
        first_run_of_sentence = runs.offsets.to_numpy()
        sizes = np.diff(first_token_of_run[first_run_of_sentence])
        return tokens_by_run.flatten().to_numpy(), sizes

    def _tokens_of(self, runs: "pa.LargeStringArray", split: str) -> "pa.ListArray":
        """A list of numbers for each run.

        One of plain letters is a token as it stands, and so is the same word inside punctuation
        that is to be dropped. Only the others need cutting.
        """
        words = runs.filter(pc.ascii_is_alpha(runs))
        if self.reading.punctuation == "drop" and split != "spaces":
            which_word = pc.index_in(pc.ascii_trim(runs, _AROUND_A_WORD), words)
        else:
            which_word = pc.index_in(runs, words)
        places = which_word.fill_null(-1).to_numpy(zero_copy_only=False, writable=True)
        is_other = places < 0
        plain = self._plain_tokens(words)
        others = self._other_tokens(runs.filter(is_other).to_pylist(), split)
        places[is_other] = len(plain) + np.arange(len(others))
        return pa.concat_arrays([plain, others]).take(places)

    def _plain_tokens(self, runs: "pa.LargeStringArray") -> "pa.ListArray":
        if self.reading.lower_case:
            if self.reading.language in spelling.DOTLESS_I:
                runs = pc.replace_substring(runs, "I", "ı")
            runs = pc.ascii_lower(runs)
        numbers = [self.numbers[word] for word in runs.to_pylist()]
        return pa.ListArray.from_arrays(np.arange(len(runs) + 1), pa.array(numbers, pa.int32()))

    def _other_tokens(self, runs: list[str], split: str) -> "pa.ListArray":
        pieces = pa.array(self._pieces(runs, split), pa.large_string()).dictionary_encode()
        distinct = [
            self.numbers[piece] if piece.isalpha() else self._number(piece, split)
            for piece in pieces.dictionary.to_pylist()
        ]
        numbers = np.array(distinct, np.int32)[pieces.indices.to_numpy()]
        ends = np.flatnonzero(numbers == _END_OF_RUN)
        is_token = numbers >= 0
        offsets = offsets_after(is_token, np.concatenate([[0], ends]))
        return pa.ListArray.from_arrays(offsets, numbers[is_token])

    def _pieces(self, runs: list[str], split: str) -> list[str]:
        """The runs cut into words, marks and spaces, with a newline after each run."""
        text = spelling.tidied(runs, self.reading)
        if split == "spaces":
            return re.split("(\n)", text)
        pieces = []
        for at, part in enumerate(_around_addresses(text)):
            if at % 2 == 0:
                pieces += self._cut(part, split)
            elif self.reading.addresses:
                pieces.append(part)
        return pieces

    def _cut(self, text: str, split: str) -> list[str]:
        cut = _HYPHEN.sub("-", "\0".join(WordBreaker(text, "en")))
        cut = _AMPERSAND.sub("&", _SHARP.sub("#", _PLUS_PLUS.sub("++", cut)))
        if self.reading.hashtags:
            cut = _TAG.sub(r"\1", cut)
        if split == "segmented":
            cut = _IN_SEGMENT.sub("", cut)
        if self.reading.language in _ELIDING:
            cut = _ELISION.sub("\\g<0>\0", cut)
        if self.reading.language == "it":
            cut = _ITALIAN_ELISION.sub("\\g<0>\0", cut)
        if self.reading.punctuation == "stop":
            cut = _STOPS.sub(".", cut)
        return cut.split("\0")

    def _number(self, piece: str, split: str) -> int:
        if piece == "\n":
            return _END_OF_RUN
        if not piece.isascii() and _EMOJI.match(piece):
            return self.numbers[piece] if self.reading.emoji else _DROPPED
        if split != "spaces":
            piece = piece.strip("_\u200d\u200c\u202f་") or piece  # such as _emphasis_, in Gutenberg
        elif self.reading.punctuation == "stop" and _STOPS.fullmatch(piece):
            piece = "."
        elif not self.reading.addresses and _HINT.search(piece) and _ADDRESS.match(piece):
            return _DROPPED
        return self.numbers[piece] if self._is_kept(piece) else _DROPPED

    def _is_kept(self, piece: str) -> bool:
        if piece[:1].isalpha() or _LETTER.search(piece):
            return True
        if piece[:1].isdigit() or _DIGIT.search(piece):
            return self.reading.numbers
        if self.reading.punctuation == "keep":
            return bool(_MARK.match(piece))
        return self.reading.punctuation == "stop" and piece == "."


def _runs_of(sentences: "pa.LargeStringArray") -> "pa.ListArray":
    """A list of runs for each sentence, in which each distinct run is stored once."""
    runs = pc.ascii_split_whitespace(sentences)
    return pa.ListArray.from_arrays(runs.offsets, runs.flatten().dictionary_encode())


def _with_mended(runs: "pa.ListArray", sentences: "pa.LargeStringArray") -> "pa.ListArray":
    """Only the sentences that have a garbled run are mended, and split again."""
    used = runs.flatten()
    if not (garbled := spelling.garbled(used.dictionary)):
        return runs
    is_garbled = pc.is_in(used.dictionary, pa.array(garbled, sentences.type)).take(used.indices)
    chosen = pc.list_parent_indices(runs).filter(is_garbled).unique().to_numpy()
    places = np.arange(len(runs))
    places[chosen] = len(runs) + np.arange(len(chosen))
    again = _runs_of(spelling.mended(sentences.take(chosen)))
    return pa.concat_arrays([runs, again]).take(places)


def _around_addresses(text: str) -> list[str]:
    """Text, an address, text, and so on. The slow pattern is tried only where there is a hint."""
    parts, done, tried = [], 0, 0
    for hint in _HINT.finditer(text):
        if hint.start() < tried:
            continue
        start, tried = text.rfind("\n", 0, hint.start()) + 1, text.index("\n", hint.end())
        for address in _ADDRESS.finditer(text, start, tried):
            parts += [text[done : address.start()], address[0]]
            done = address.end()
    return [*parts, text[done:]]
