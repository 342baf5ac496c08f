"""Test items: the published sets that ship with gensim, and files of a visitor's own."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from embeddings import data
from embeddings.caching import cached
from embeddings.errors import InputError, quoted
from embeddings.files import Source, name_of
from embeddings.text.documents import read_lines
from embeddings.text.lists import cells, lines_of

MOST_ITEMS = 200_000
_RATING = re.compile(r"[-+]?\d+([.,]\d+)?")
_ANALOGY_HEADERS = (["a", "b", "c", "d"], ["word1", "word2", "word3", "word4"])
_PREAMBLE = 5


@dataclass(frozen=True)
class Item:
    words: tuple[str, ...]
    section: str = ""
    rating: float = 0.0

    @property
    def family(self) -> str:
        """The Google set's own division of its sections."""
        return "syntactic" if self.section.startswith("gram") else "semantic"


@dataclass(frozen=True)
class Suite:
    name: str
    title: str
    kind: str  # "analogies", "similarity" or "categories"
    items: list[Item] = field(repr=False)

    @cached_property
    def cache_key(self) -> int:
        return hash((self.name, *self.items))

    @cached_property
    def families(self) -> list[str]:
        return list(dict.fromkeys(item.family for item in self.items))

    @cached_property
    def sections(self) -> list[str]:
        return list(dict.fromkeys(item.section for item in self.items))


@cached(1)
def standard_suites() -> list[Suite]:
    published = [
        ("analogies", "Google analogies", "questions-words.txt"),
        ("wordsim353", "WordSim-353", "wordsim353.tsv"),
        ("simlex999", "SimLex-999", "simlex999.txt"),
    ]
    suites = [
        Suite(name, title, *_parse(read_lines(data.gensim_file(file)), file))
        for name, title, file in published
    ]
    topics = [Item((word,), topic) for topic, words in data.TOPICS.items() for word in words]
    return [*suites, Suite("purity", "Cluster purity", "categories", topics)]


def read_suite(source: Source) -> Suite:
    """Analogies (four words a line, under ": section" lines) or similarities (two and a rating)."""
    name = name_of(source)
    return Suite(name, name, *_parse(read_lines(source), name))


def _parse(text: str, name: str) -> tuple[str, list[Item]]:
    lines = lines_of(text)
    if len(lines) > MOST_ITEMS:
        raise InputError(f"A test can have at most {MOST_ITEMS:,} lines.")
    rows = [(number, line, _row(line)) for number, line in lines]
    rated = sum(len(row) >= 3 and _rating(row) is not None for _, _, row in rows)
    kind = "similarity" if 2 * rated >= len(rows) - 2 and rated else "analogies"
    items, section = [], "all"
    for at, (number, line, row) in enumerate(rows):
        rating = _rating(row)
        if kind == "similarity" and rating is not None:
            items.append(Item((row[0], row[1]), rating=rating))
        elif kind == "analogies" and row[0].startswith(":"):
            section = " ".join(row).lstrip(": ")
        elif kind == "analogies" and len(row) == 4:
            items += [Item(tuple(row), section)] * (
                [word.lower() for word in row] not in _ANALOGY_HEADERS
            )
        elif items or at >= _PREAMBLE:  # a title or a header may stand above the items
            wanted = "four words" if kind == "analogies" else "two words and a rating"
            raise InputError(
                f"{quoted([name])}, line {number:,} should have {wanted}: {quoted([line])}."
            )
    if not items:
        raise InputError(
            f"{quoted([name])} has no lines of four words, or of two words and a rating."
        )
    return kind, items


def _row(line: str) -> list[str]:
    spaced = line.split()
    if len(spaced) >= 3 and "\t" not in line and not re.search(r"[;|]|\D,|,\D", line):
        return spaced
    row = cells(line)
    return row if len(row) > 1 else spaced


def _rating(row: list[str]) -> float | None:
    """The first number after the two words. SimLex's own file has a part of speech before it."""
    return next((float(c.replace(",", ".")) for c in row[2:4] if _RATING.fullmatch(c)), None)
