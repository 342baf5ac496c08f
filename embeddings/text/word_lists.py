"""Lists of words, pairs and rows, as people type them or paste them from a spreadsheet."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.data import Pair
from embeddings.files.spreadsheets import WORD_HEADING, guard, unguard

UNGROUPED = ""

_ARROW = re.compile(r"\s*(?:→|->|=>|\s[-–—=]\s|(?<=\w):(?=\s?\w))\s*")
_NAMED = re.compile(r"([^,;:\t\"]{1,40}):\s*(\S.*|$)")
_GROUP = "group|category|class|topic|label|colou?r"
_FIRST, _SECOND = "from|source|word ?1?|country", "to|target|word ?2|translation|capital"
_TITLE_LINES = 8

Line = tuple[int, str]  # with its number


def _separator(line: str) -> str:
    outside_quotes = re.sub(r'"[^"]*"', "", line)
    return next((mark for mark in "\t;|" if mark in outside_quotes), ",")


def _split(line: str, separator: str = "") -> list[str]:
    line = line.translate(str.maketrans("，、；\0", ",,; ")).strip(" ")
    separator = separator or _separator(line.strip())
    try:
        row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        row = line.split(separator)
    return [unguard(cell.strip()) for cell in row]


def cells(line: str) -> list[str]:
    """A line cut at tabs, or else semicolons, or else commas."""
    return [cell for cell in _split(line) if cell]


def lines_of(text: str) -> list[Line]:
    """The lines that hold something: not comments, Markdown's fences or Excel's hint."""
    numbered = enumerate(re.split("\r\n?|\n", text), 1)
    skipped = "sep=", "# ", "```"
    return [
        (n, line) for n, line in numbered if line.strip(" \t,;") and not line.startswith(skipped)
    ]


def under_header(lines: list[Line], *patterns: str) -> list[tuple[Line, list[str]]] | None:
    """If a header near the top has a column for each pattern: those cells of each line below it."""
    for at, (_, header) in enumerate(lines[:_TITLE_LINES]):
        names, separator = _split(header), _separator(header.strip())
        found = [
            [c for c, name in enumerate(names) if re.fullmatch(each, name, re.I)]
            for each in patterns
        ]
        if all(found) and (below := lines[at + 1 :]):
            rows = (_split(line, separator) + [""] * len(names) for _, line in below)
            return [
                (line, [row[c] for c, *_ in found]) for line, row in zip(below, rows, strict=True)
            ]
    return None


def read_groups(text: str, known: Callable[[str], object]) -> dict[str, str]:
    """Each word of a list and its group, from lines such as "Drinks: tea, coffee" or a table.

    Spaces separate words too, unless the whole phrase is `known`, as new york may be.

    >>> read_groups("Drinks: tea, coffee\\ncat dog", known=lambda phrase: False)
    {'tea': 'Drinks', 'coffee': 'Drinks', 'cat': '', 'dog': ''}
    """
    if len(text) > 100 * limits.LIST_WORDS:
        raise _too_long()
    groups: dict[str, str] = {}
    for word, group in _grouped(lines_of(text), known):
        groups.setdefault(word, group)
    if len(groups) > limits.LIST_WORDS:
        raise _too_long()
    return groups


def _grouped(lines: list[Line], known: Callable[[str], object]) -> Iterator[Sequence[str]]:
    rows = [cells(line) for _, line in lines]
    if table := under_header(lines, WORD_HEADING, _GROUP):
        yield from (row for _, row in table if row[0])
    elif (
        (table := under_header(lines, WORD_HEADING))
        and len(table) == len(rows) - 1
        and all(map(_has_one_word, rows[1:]))
    ):
        yield from ((word, UNGROUPED) for _, (word,) in table if word)
    elif {*map(len, rows)} == {2} and 2 * len({group for _, group in rows}) <= len(rows) > 3:
        yield from rows  # two columns, of which the second repeats
    else:
        heading = UNGROUPED
        for _, line in lines:
            named = _NAMED.fullmatch(line.strip())
            group, items = (named[1].strip(), cells(named[2])) if named else (heading, cells(line))
            heading = group if named and not items else heading
            is_spaced = len(items) == 1 and not known(items[0]) and '"' not in line
            yield from ((word, group) for word in (items[0].split() if is_spaced else items))


def _has_one_word(row: list[str]) -> bool:
    """Whether the rest of a row is numbers, such as an index and a count."""
    return sum(not re.fullmatch(r"[\d.,]+", cell) for cell in row) <= 1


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
    if len(lines) > most + 1:
        raise InputError(f"There can be at most {most:,} pairs.")
    pairs = []
    for (number, line), found in under_header(lines, _FIRST, _SECOND) or _pair_lines(lines):
        if len(found) != 2 or not all(found):
            raise InputError(
                f"Line {number:,} is not a pair: {quoted([line])}. Write two words, as in: "
                "france, paris"
            )
        pairs.append((found[0], found[1]))
    return list(dict.fromkeys(pairs))


def _pair_lines(lines: list[Line]) -> Iterator[tuple[Line, list[str]]]:
    rows = [cells(line) for _, line in lines]
    is_table = len(rows) > 2 and all(len(row) == 2 for row in rows[1:])
    for at, (line, row) in enumerate(zip(lines, rows, strict=True)):
        if len(row) == 1:
            row = _ARROW.split(row[0]) if _ARROW.search(row[0]) else row[0].split()
            if at == 0 and is_table and len(row) != 2:
                continue  # a title
        yield line, row


def write_words(words: Iterable[str]) -> str:
    return write_groups(dict.fromkeys(words, UNGROUPED))


def write_pairs(pairs: list[Pair]) -> str:
    return "\n".join(map(write_words, pairs))


def _too_long() -> InputError:
    return InputError(f"A list can have at most {limits.LIST_WORDS:,} words.")
