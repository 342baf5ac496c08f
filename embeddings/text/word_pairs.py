"""Pairs of words, as people type them or paste them from a spreadsheet."""

from collections import Counter
from collections.abc import Iterator

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted, some_of
from embeddings.data import Pair
from embeddings.files import headers, tables
from embeddings.files.cells import SPACE
from embeddings.files.spreadsheets import unguard
from embeddings.text import typed

FIRST = "from|source|w(ord)?[ _]?[1a]|country"  # what the columns of a table of pairs are called
SECOND = "to|target|w(ord)?[ _]?[2b]|translation|capital"


def read_pairs(text: str, most: int = limits.PAIRS) -> list[Pair]:
    """One pair a line, or a table whose header names two columns; in order, and each once.

    >>> read_pairs("france, paris; peru, lima\\nitaly → rome\\nspain madrid")
    [('france', 'paris'), ('peru', 'lima'), ('italy', 'rome'), ('spain', 'madrid')]
    """
    lines = typed.lines_of(text)
    too_many = InputError(f"There can be at most {most:,} pairs.")
    if len(lines) > most + 10:  # with room for a title
        raise too_many
    pairs: dict[Pair, None] = {}
    for number, row in _pair_rows(text, lines):
        if len(row) != 2 or not all(row):
            raise InputError(
                f"Line {number:,} is not a pair: {quoted([', '.join(row)])}. Write two words, as "
                "in: france, paris"
            )
        pairs[row[0], row[1]] = None
    if len(pairs) > most:
        raise too_many
    return list(pairs)


def pair_notes(text: str) -> list[str]:
    """What `read_pairs` passes over, in sentences: lines above the first pair, and repeats."""
    lines = typed.lines_of(text)
    rows = list(_pair_rows(text, lines))
    notes = []
    if skipped := [line for number, line in lines if rows and number < rows[0][0]]:
        notes.append(f"Skipped, as a title or a header: {some_of(skipped)}.")
    counts = Counter(" → ".join(row) for _, row in rows)
    if repeated := [pair for pair, times in counts.items() if times > 1]:
        notes.append(f"Given more than once, and counted once: {some_of(repeated)}.")
    return notes


def _pair_rows(text: str, lines: list[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    if len(lines) > 1:
        table = tables.of_words(typed.without_comments(text), headers.naming(FIRST, SECOND))
        first, second = table.named(FIRST), table.named(SECOND)
        if first is not None and second is not None:
            for number, row in zip(table.row_numbers, table.rows, strict=True):
                yield number, [unguard(row[first]), unguard(row[second])]
            return
        if table.guess.separator != SPACE and table.guess.has_title and len(table.rows) > 1:
            above = table.guess.first_row
            lines = [(n, line) for n, line in lines if n >= above or len(typed.row_of(line)) == 2]
    for number, line in lines:
        several = [typed.row_of(part) for part in typed.split(line, typed.SEMICOLONS)]
        are_pairs = len(several) > 1 and all(len(row) == 2 for row in several)
        if are_pairs and ("," in line or typed.has_arrow(line)):
            yield from ((number, row) for row in several)
        else:
            yield number, typed.row_of(line)


def write_pairs(pairs: list[Pair]) -> str:
    return "\n".join(", ".join(map(typed.quote, pair)) for pair in pairs)
