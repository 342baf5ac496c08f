"""Test items: the published sets that ship with gensim, and files of a visitor's own."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from embeddings import data
from embeddings.core.caching import cached
from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import Source, name_of
from embeddings.files.documents import read_lines
from embeddings.text.word_lists import cells, lines_of, under_header

MOST_ITEMS = 200_000
_RATING = re.compile(r"[-+]?\d+([.,]\d+)?([eE][-+]?\d{1,2})?")
_RATED = "w(ord)?[ _]?1|a", "w(ord)?[ _]?2|b", "score|rating|sim.*|human.*|mean"
_ANALOGY = [f"{letter}|word ?{n}" for n, letter in enumerate("abcd", 1)]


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
    rows = under_header(lines, *_RATED) or under_header(lines, *_ANALOGY)
    rows = rows or [(line, _row(line[1])) for line in lines]
    is_rated = any(len(row) == 3 and _RATING.fullmatch(row[2]) for _, row in rows[:5])
    items, section = [], "all"
    for at, ((number, line), row) in enumerate(rows):
        if is_rated and len(row) == 3 and all(row) and _RATING.fullmatch(row[2]):
            items.append(Item((row[0], row[1]), rating=float(row[2].replace(",", "."))))
        elif not is_rated and line.startswith(":"):
            section = " ".join(cells(line)).lstrip(": ")
        elif not is_rated and len(row) == 4:
            items.append(Item(tuple(row), section))
        elif at > 0 or not _has_title([line for (_, line), _ in rows[:2]]):
            wanted = "two words and a rating" if is_rated else "four words"
            raise InputError(
                f"{quoted([name])}, line {number:,} should have {wanted}: {quoted([line])}."
            )
    if not items:
        raise InputError(
            f"{quoted([name])} has no lines of four words, or of two words and a rating."
        )
    return "similarity" if is_rated else "analogies", items


def _has_title(lines: list[str]) -> bool:
    """Whether the first two lines are a single cell, and then a row of a table."""
    return len(lines) == 2 and len(cells(lines[0])) <= 1 and len(cells(lines[1])) != 1


def _row(line: str) -> list[str]:
    spaced = line.split()
    if len(spaced) >= 3 and "\t" not in line and not re.search(r"[;|]|\D,|,\D", line):
        return spaced
    row = cells(line)
    return row if len(row) > 1 else spaced
