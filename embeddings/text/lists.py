"""Lists of words, pairs and rows, as people type them or paste them from a spreadsheet."""

import csv
import re
from collections.abc import Callable, Iterable

from embeddings import limits
from embeddings.data import Pair
from embeddings.errors import InputError, quoted
from embeddings.spreadsheets import guard, unguard

UNGROUPED = ""

_ARROW = re.compile(r"\s*(?:→|->|=>|\s[-–—=]\s|(?<=\w):(?=\s?\w))\s*")
_NAMED = re.compile(r"([^,;:\t\"]{1,40}):\s*(\S.*|$)")
_WORD_COLUMNS = ("word", "words", "term", "token")
_GROUP_COLUMNS = ("group", "category", "class", "topic", "label", "colour", "color")
_PAIR_HEADERS = {
    "from",
    "to",
    "source",
    "target",
    "word",
    "word1",
    "word2",
    "word 1",
    "word 2",
    "translation",
}


def cells(line: str) -> list[str]:
    """A line cut at tabs, semicolons or commas, whichever comes first in that order."""
    line = line.translate(str.maketrans("，、；\0", ",,; ")).strip()
    outside_quotes = re.sub(r'"[^"]*"', "", line)
    separator = next((mark for mark in "\t;|" if mark in outside_quotes), ",")
    try:
        row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        row = line.split(separator)
    return [unguard(cell.strip()) for cell in row if cell.strip()]


def lines_of(text: str) -> list[tuple[int, str]]:
    """The lines that hold something, with their numbers."""
    numbered = enumerate(re.split("\r\n?|\n", text), 1)
    return [
        (n, line)
        for n, line in numbered
        if line.strip(" \t,;") and not line.startswith(("sep=", "# "))
    ]


def read_groups(text: str, known: Callable[[str], object]) -> dict[str, str]:
    """Each word of a list and its group, from lines such as "Drinks: tea, coffee" or a table.

    Spaces separate words too, unless the whole phrase is `known`, as new york may be.

    >>> read_groups("Drinks: tea, coffee\\ncat dog", known=lambda phrase: False)
    {'tea': 'Drinks', 'coffee': 'Drinks', 'cat': '', 'dog': ''}
    """
    if len(text) > 100 * limits.LIST_WORDS:
        raise _too_long()
    lines = [line for _, line in lines_of(text)]
    groups = _from_table([cells(line) for line in lines])
    if groups is None:
        groups, heading = {}, UNGROUPED
        for line in lines:
            named = _NAMED.fullmatch(line.strip())
            group, items = (named[1].strip(), cells(named[2])) if named else (heading, cells(line))
            heading = group if named and not items else heading
            for word in (
                items[0].split()
                if len(items) == 1 and not known(items[0]) and '"' not in line
                else items
            ):
                groups.setdefault(word, group)
    if len(groups) > limits.LIST_WORDS:
        raise _too_long()
    return groups


def _from_table(rows: list[list[str]]) -> dict[str, str] | None:
    """The words of a table that has a header, or two columns of which the second repeats."""
    for at, row in enumerate(rows[:10]):
        names = [cell.lower() for cell in row]
        word = next((names.index(name) for name in _WORD_COLUMNS if name in names), None)
        group = next((names.index(name) for name in _GROUP_COLUMNS if name in names), None)
        below = rows[at + 1 :]
        if word is not None and below and (group is not None or (at == 0 and len(row) == 1)):
            return {
                row[min(word, len(row) - 1)]: row[group]
                if group is not None and group < len(row)
                else UNGROUPED
                for row in below
                if row
            }
    if (
        len(rows) > 2
        and all(len(row) == 2 for row in rows)
        and len({row[1] for row in rows}) < len(rows)
    ):
        return {word: group for word, group in rows}  # noqa: C416 (the rows are lists)
    return None


def write_groups(groups: dict[str, str]) -> str:
    """A list as `read_groups` reads it back: a line for each group."""
    members: dict[str, list[str]] = {}
    for word, group in groups.items():
        cell = guard(word) if word.startswith("'") else word  # reading takes such a mark off
        is_plain = not re.search(r'[,;:|"\s]', cell)
        members.setdefault(group, []).append(
            cell if is_plain else '"' + cell.replace('"', '""') + '"'
        )
    return "\n".join(
        f"{group}: " * bool(group) + ", ".join(words) for group, words in members.items()
    )


def read_pairs(text: str, most: int = limits.PAIRS) -> list[Pair]:
    """One pair a line, in the order given, each once.

    >>> read_pairs("france, paris\\nitaly → rome\\nspain madrid")
    [('france', 'paris'), ('italy', 'rome'), ('spain', 'madrid')]
    """
    lines = lines_of(text)
    if len(lines) > most + 2:
        raise InputError(f"There can be at most {most:,} pairs.")
    split = [(number, line, cells(line)) for number, line in lines]
    if (
        len(split) > 2
        and len(split[0][2]) == 1
        and len(split[1][2]) == 2
        and len(split[0][2][0].split()) > 2
    ):
        split = split[1:]  # a title above a table
    pairs = []
    for number, line, row in split:
        if len(row) == 1:
            row = _ARROW.split(row[0]) if _ARROW.search(row[0]) else row[0].split()
        if len(row) != 2:
            raise InputError(
                f"Line {number:,} is not a pair: {quoted([line])}. Write two words, as in: "
                "france, paris"
            )
        pairs.append((row[0], row[1]))
    if pairs and {word.lower() for word in pairs[0]} <= _PAIR_HEADERS:
        del pairs[0]
    return list(dict.fromkeys(pairs))


def write_words(words: Iterable[str]) -> str:
    return write_groups(dict.fromkeys(words, UNGROUPED))


def write_pairs(pairs: list[Pair]) -> str:
    return "\n".join(map(write_words, pairs))


def _too_long() -> InputError:
    return InputError(f"A list can have at most {limits.LIST_WORDS:,} words.")
