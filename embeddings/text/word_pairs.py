"""Pairs of words, as people type them or paste them from a spreadsheet."""

from collections import Counter
from collections.abc import Iterator

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted, some_of
from embeddings.data import Pair
from embeddings.files import headers, tables
from embeddings.files.cells import SPACE, is_number
from embeddings.files.spreadsheets import unguard
from embeddings.text import typed

FIRST = "from|source|w(ord)?[ _]?[1a]|country"  # what the columns of a table of pairs are called
SECOND = "to|target|w(ord)?[ _]?[2b]|translation|capital"


def read_pairs(text: str, most: int = limits.PAIRS) -> list[Pair]:
    """One pair a line, or a table whose header names two columns; in order, and each once.

    A line that is not a pair is passed over, and `pair_notes` names it, unless no line is one.

    >>> read_pairs("france, paris; peru, lima\\nitaly → rome\\nspain madrid")
    [('france', 'paris'), ('peru', 'lima'), ('italy', 'rome'), ('spain', 'madrid')]
    """
    lines = typed.lines_of(text)
    too_many = InputError(f"There can be at most {most:,} pairs.")
    if len(lines) > most + 10:  # with room for a title
        raise too_many
    rows = list(_pair_rows(text, lines))
    pairs = dict.fromkeys((row[0], row[1]) for _, row in rows if _is_pair(row))
    if rows and not pairs:
        raise InputError(_not_pairs(rows))
    if len(pairs) > most:
        raise too_many
    return list(pairs)


def pair_notes(text: str) -> list[str]:
    """What `read_pairs` passes over, in sentences: titles, lines that are not pairs, repeats."""
    lines = typed.lines_of(text)
    rows = list(_pair_rows(text, lines))
    notes = []
    if skipped := [line for number, line in lines if rows and number < rows[0][0]]:
        notes.append(f"Skipped, as a title or a header: {some_of(skipped)}.")
    if wrong := [(number, row) for number, row in rows if not _is_pair(row)]:
        notes.append(f"Left out. {_not_pairs(wrong)}.")
    counts = Counter(" → ".join(row) for _, row in rows if _is_pair(row))
    if repeated := [pair for pair, times in counts.items() if times > 1]:
        notes.append(f"Given more than once, and counted once: {some_of(repeated)}.")
    return notes


def has_ratings(text: str) -> bool:
    """Whether any line is two words and a number.

    >>> has_ratings("cup, mug, 9"), has_ratings("nine, 9")
    (True, False)
    """
    rows = (typed.row_of(_unmarked(line)) for _, line in typed.lines_of(text))
    return any(len(row) == 3 and is_number(row[2]) for row in rows)


def _is_pair(row: list[str]) -> bool:
    return len(row) == 2 and all(row)


def _not_pairs(rows: list[tuple[int, list[str]]]) -> str:
    (number, row), *others = rows
    said = f"Line {number:,} is not a pair: {quoted([', '.join(row)])}."
    if others:
        said += f" The same goes for {some_of([', '.join(row) for _, row in others])}."
    return f"{said} Write two words, as in: france, paris"


def _unmarked(line: str) -> str:
    """A line without its number or bullet, unless that is one of its two words, as in: + plus"""
    rest = typed.without_bullet(line)
    return rest if rest != line and len(typed.row_of(rest)) > 1 else line


def _pair_rows(text: str, lines: list[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    lines = [(number, _unmarked(line)) for number, line in lines]
    if len(lines) > 1:
        plain = "\n".join(map(_unmarked, typed.without_comments(text).split("\n")))
        table = tables.of_words(plain, headers.naming(FIRST, SECOND))
        first, second = table.named(FIRST), table.named(SECOND)
        if first is not None and second is not None:
            for number, row in zip(table.row_numbers, table.rows, strict=True):
                yield number, [unguard(row[first]), unguard(row[second])]
            return
        if table.guess.separator != SPACE and table.guess.has_title and len(table.rows) > 1:
            above = table.guess.first_row
            lines = [(n, line) for n, line in lines if n >= above or len(typed.row_of(line)) == 2]
    for number, line in lines:
        several = [typed.row_of(_unmarked(part)) for part in typed.split(line, typed.SEMICOLONS)]
        are_pairs = len(several) > 1 and all(len(row) == 2 for row in several)
        if are_pairs and ("," in line or typed.has_arrow(line)):
            yield from ((number, row) for row in several)
        else:
            yield number, typed.row_of(line)


def write_pairs(pairs: list[Pair]) -> str:
    return "\n".join(", ".join(map(typed.quote, pair)) for pair in pairs)
