"""Lines that were broken to fit a page: telling them from posts or verse, and joining them."""

import re
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from embeddings.text.languages import dictionary_code
from embeddings.text.sentences import UNSPACED

_FINISHED = regex.compile(r"\p{Sentence_Terminal}[\p{Pf}\p{Pe}\"'_*]*$")
_HYPHENS = "-‐¬⸗"  # OCR programs and Fraktur have their own
_LINE_END_HYPHEN = re.compile(rf"[{_HYPHENS}]\n(?<=[^\W_].\n)(?=\w)")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}]*\Z")
_COMPOUND_BEFORE = regex.compile(r"(?r)(?:[\p{L}\p{M}]+-)*\Z")
_COMPOUND_AFTER = regex.compile(r"(?:-[\p{L}\p{M}]+)*")
_FIRST_WORD = regex.compile(r"[\p{L}\p{M}]{0,40}")
_CONJUNCTIONS = ("and", "or", "und", "oder", "och", "og", "eller")  # as in pre- and post-war
_EVIDENCE = 3_000_000  # characters of a text, in which to look for a word's usual spelling


def is_wrapped(text: str) -> bool:
    """Whether lines were broken to fit a width, rather than where their writer stopped.

    In wrapped text, a line that stops in mid-sentence does so because the next word would not
    have fitted. Posts and verse stop wherever they like.
    """
    middle = max(0, len(text) // 2 - 100_000)
    lines = [line.rstrip() for line in single_spaced(text[middle : middle + 200_000]).split("\n")]
    joins = [at for at, (line, after) in enumerate(pairwise(lines)) if line and after]
    breaks = [at for at in joins if not _FINISHED.search(lines[at][-8:])]
    if 3 * len(breaks) <= len(joins):  # such as a few headings among whole paragraphs
        return False
    if _runs_on(lines, breaks) or _breaks_words(lines, breaks):
        return True
    # A paragraph's first line may be short for an indent, or for markup that has since gone.
    later = [at for at in breaks if at and lines[at - 1]]
    broken = [lines[at : at + 2] for at in (later if 3 * len(later) > len(breaks) else breaks)]
    width = np.quantile([len(line) for line, _ in broken], 0.95)
    if 5 * sum(len(line) > 1.5 * width for line in lines) > len(joins):  # so those were headings
        return False
    full = sum(len(line) + 1 + len(after.split()[0][:20]) > 0.9 * width for line, after in broken)
    finished = sum(bool(_FINISHED.search(line[-8:])) for line in lines)
    # Without any full stops, as in a list of posts, only a close fit over many lines will do.
    if not finished and len(broken) < 10:
        return False
    enough = 0.7 if finished else 0.95
    return bool(15 <= width <= 200 and full >= enough * len(broken))


def _runs_on(lines: list[str], breaks: list[int]) -> bool:
    """Whether paragraphs open with capitals and broken lines carry on without, however ragged."""
    openings = [line.lstrip()[0] for before, line in pairwise(lines) if line and not before]
    sequels = [lines[at + 1].lstrip()[0] for at in breaks]
    opens_small, goes_on_small = (sum(map(str.islower, each)) for each in (openings, sequels))
    return opens_small + 5 < 0.3 * len(openings) and goes_on_small > 0.7 * len(sequels)


def _breaks_words(lines: list[str], breaks: list[int]) -> bool:
    """Whether lines often end in the middle of a word, as in print."""
    ends = (lines[at].replace("\u00ad", "-")[-2:] + "\n" + lines[at + 1].lstrip() for at in breaks)
    broken = sum(bool(_LINE_END_HYPHEN.match(end, 1)) and end[3:4].islower() for end in ends)
    return 10 * broken >= len(breaks)


def single_spaced(text: str) -> str:
    """Text that has a blank line after every line, without them."""
    sample = text[:200_000]
    return (
        text if 2 * sample.count("\n\n") < 0.95 * sample.count("\n") else text.replace("\n\n", "\n")
    )


class Unwrapper:
    """Puts each paragraph on one line. The texts that it is given show how words are spelt."""

    def __init__(self, texts: list[str], language: str | None) -> None:
        self._texts, self._language = texts, language

    def __call__(self, text: str) -> str:
        lines = [line.strip() for line in text.split("\n")]
        if 100 * lines.count("") < len(lines) > 8:
            lines = _with_paragraphs(lines)
        joined = _LINE_END_HYPHEN.sub(self._at_hyphen, "\n".join(lines))
        if not text.isascii():
            joined = re.sub("\u00ad\n(?=.)", "", joined)
            joined = regex.sub(rf"\n(?<=[{UNSPACED}、，]\n)(?=[{UNSPACED}、，])", "", joined)
        return "\n".join(paragraph.replace("\n", " ") for paragraph in joined.split("\n\n"))

    def _at_hyphen(self, found: re.Match[str]) -> str:
        """What a hyphen at the end of a line becomes: har-bour is one word, well-known is not."""
        above = found.string[max(0, found.start() - 40) : found.start()]
        below = found.string[found.end() : found.end() + 40]
        before, after = _LAST_WORD.findall(above)[0], _FIRST_WORD.findall(below)[0]
        if not before or not after or (after[0].isupper() and not before.isupper()):
            return "-"  # as in mid-1990s and anti-American
        first, second = before.lower(), after.lower()
        start = _COMPOUND_BEFORE.findall(above.removesuffix(before))[0]
        end = _COMPOUND_AFTER.findall(below.removeprefix(after))[0]
        # The whole of mother-in-law says more than in-law does.
        for left, right in ((start + before, after + end), (before, after)):
            if (joint := self._usual_joint(left, right)) is not None:
                return joint
        if second in _CONJUNCTIONS:
            return "- "
        # The second half was counted at this very place, so one use is no proof of a word.
        halves = (
            self._counts.get(half, 0) > 1 or self._is_in_dictionary(half)
            for half in (first, second)
        )
        return "-" if all(halves) else ""

    def _usual_joint(self, left: str, right: str) -> str | None:
        """A hyphen or nothing, as the text has it elsewhere, or else as the dictionary does.

        The dictionary lists rare spellings too, such as wellknown, so its hyphen comes first.
        """
        solid = self._counts.get(f"{left}{right}".lower(), 0)
        hyphenated = self._counts.get(f"{left}-{right}".lower(), 0)
        if solid or hyphenated:
            return "" if solid >= hyphenated else "-"
        known = (joint for joint in ("-", "") if self._is_in_dictionary(left + joint + right))
        return next(known, None)

    @cached_property
    def _counts(self) -> dict[str, int]:
        """How often each word occurs, in lower case."""
        sample, room = [], _EVIDENCE
        for text in self._texts:
            if room > 0:
                sample.append(text[:room])
                room -= len(text)
        runs = pc.ascii_split_whitespace(pa.array(sample, pa.large_string())).flatten()
        counted = runs.value_counts()
        counts: dict[str, int] = {}
        for run, count in zip(*(part.to_pylist() for part in counted.flatten()), strict=True):
            word = run.strip(".,;:!?\"'“”‘’()[]_*«»").lower()
            counts[word] = counts.get(word, 0) + count
        return counts

    def _is_in_dictionary(self, word: str) -> bool:
        import simplemma

        code = dictionary_code(self._language)
        return code is not None and simplemma.is_known(word, code)


def _with_paragraphs(lines: list[str]) -> list[str]:
    """Where no blank lines divide paragraphs, as in a PDF, a short line ends one."""
    short = 0.7 * np.quantile([len(line) for line in lines], 0.8)
    divided = []
    for line, following in pairwise([*lines, ""]):
        divided.append(line)
        if len(line) < short and not following[:1].islower() and not line.endswith((",", "-")):
            divided.append("")
    return divided
