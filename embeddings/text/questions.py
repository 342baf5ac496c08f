"""Files of test items: analogies of four words, or pairs of words with a rating."""

import re
from bisect import bisect
from dataclasses import dataclass

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted, some_of
from embeddings.files import headers, remarks, tables
from embeddings.files.archives import Source, name_of
from embeddings.files.cells import SPACE
from embeddings.files.documents import read_lines
from embeddings.files.tables import Shape, Table
from embeddings.text import typed

# What columns are called.
_WORDS = [
    rf"(w|word|term|item)[ _-]?({number}|{letter})" for number, letter in enumerate("abcd", 1)
]
_ANSWER = r"[a-d]['*]?|expected|answer|target|solution|prediction"
_RATING = (
    "score|rating|sim.*|human.*|mean.*|average.*|avg|relatedness|gold|mittel.*|moyenne|media"
    "|promedio"
)
_SPREAD = (
    r"(.*[ _(.])?(sd|std|stdev|stddev|se|var|variance|n|count|raters)([ _().].*)?"
    r"|.*(deviation|abweichung)"
)
# A cell that is made of these alone names a column. Plurals are absent, since analogies have them.
_NAMING = (
    r"((first|second|third|fourth|last|related|given|correct|expected|target|source|input|output"
    r"|base|query|question|answer|analogy|example|pair|word|term|wort|frage|antwort|mot|réponse"
    r"|palabra|pregunta|respuesta|is to|\d)[ _-]?){1,4}"
)
_SECTION = "section|category|relation|type|group"

_SECTION_LINE = re.compile(r'"?:(.*)')
_PART_OF_SPEECH = re.compile(r"(?i)[nvajr]|nn|vb|jj|adj|adv|noun|verb|adjective|adverb|")


@dataclass(frozen=True)
class Item:
    words: tuple[str, ...]
    section: str = ""
    rating: float = 0.0


@dataclass(frozen=True)
class Questions:
    kind: str  # "analogies" or "similarity"
    items: list[Item]
    notes: list[str]  # what was guessed or left out, in sentences


def read_questions(source: Source, shape: Shape = tables.UNKNOWN) -> Questions:
    """Four words a line, under ": section" lines; or two words and a rating."""
    name = quoted([name_of(source)])
    written = read_lines(source)
    lines = typed.without_comments(written).split("\n")
    if sum(map(bool, lines)) > limits.TEST_ITEMS:
        raise InputError(f"A test can have at most {limits.TEST_ITEMS:,} lines.")
    sections = {0: "all"}  # by the number of the line that starts each
    for number, line in enumerate(lines, 1):
        if heading := _SECTION_LINE.match(line):
            sections[number], lines[number - 1] = heading[1].strip(' \t,;|"') or "all", ""
    if not any(line.strip(" \t,;") for line in lines):
        raise InputError(f"{name} has no lines of four words, or of two words and a rating.")
    text = "\n".join(lines)
    separator = shape.separator or tables.separator_of(text, spaces=True) or SPACE
    table = tables.of_words(text, _is_header, Shape(separator, shape.has_header))

    wordy, rating_at = _columns(table)
    if rating_at is not None:
        kind, wanted = "similarity", "two words and a rating"
        used = [*_word_columns(table, wordy, 2), rating_at]
        items = _rated(table, used)
    elif len(wordy) >= 4:
        kind, wanted = "analogies", "four words"
        used = _word_columns(table, wordy, 4)
        items = _analogies(table, used, sections)
    else:
        raise InputError(
            f"{name} should have four words on each line, or two words and a rating. "
            f"Line {table.guess.first_row:,} is {quoted([lines[table.guess.first_row - 1]])}."
        )

    faulty = [n for n, item in zip(table.row_numbers, items, strict=True) if item is None]
    if not items or 5 * len(faulty) > len(items):
        number = faulty[0] if faulty else table.guess.first_row
        shown = quoted([lines[number - 1]])
        raise InputError(f"{name}, line {number:,} should have {wanted}: {shown}.")
    notes = [f"Read as {wanted} to a row. {table.guess}", *remarks.found(written)]
    if len(table.columns) > len(used):
        notes.append(f"The columns used are {quoted(table.columns[at] for at in used)}.")
    if faulty:
        notes.append(f"Rows without {wanted} are left out: {some_of(list(map(str, faulty)))}.")
    return Questions(kind, [item for item in items if item], notes)


def _is_header(row: list[str]) -> bool:
    names = "|".join([*_WORDS, _ANSWER, _RATING, _SECTION, _NAMING])
    return sum(headers.naming(names)([cell]) for cell in row) >= 3


def _columns(table: Table) -> tuple[list[int], int | None]:
    """The columns that may hold the words, and that of the rating if these are rated pairs."""
    top = Table(table.columns, table.rows[:200], table.guess)
    wordy, numeric = [], []
    for at in range(len(table.columns)):
        column = [row[at] for row in top.rows]
        if top.numbers(at):
            numeric.append(at)
        elif 2 * column.count("") <= len(column) and not all(
            map(_PART_OF_SPEECH.fullmatch, column)
        ):
            wordy.append(at)
    if len(wordy) < 2 or not numeric:
        return wordy, None
    numeric = [at for at in numeric if not _is_named(table, at, _SPREAD)] or numeric
    named = [at for at in numeric if _is_named(table, at, _RATING)]
    if named and table.named(_WORDS[3]) is None:
        return wordy, named[0]
    after = [at for at in numeric if at > wordy[1]]
    rating_at = (after or numeric)[0]
    if after:
        wordy = [at for at in wordy if at < rating_at]
    return wordy, rating_at if len(wordy) < 4 else None


def _is_named(table: Table, at: int, pattern: str) -> bool:
    return headers.naming(pattern)([table.columns[at][:80]])


def _word_columns(table: Table, wordy: list[int], count: int) -> list[int]:
    """The columns named as words or else the most varied, since labels and remarks repeat."""
    named = [at for pattern in _WORDS[:count] if (at := table.named(pattern)) is not None]
    if len(named) == count:
        return named
    if len(wordy) > count:
        wordy = [at for at in wordy if at != table.named(_SECTION)]
    if len(wordy) > count:
        wordy.sort(key=lambda at: _variety([row[at] for row in table.rows]), reverse=True)
    return sorted(wordy[:count])


def _variety(column: list[str]) -> int:
    return len({cell for cell in column if " " not in cell})


def _rated(table: Table, used: list[int]) -> list[Item | None]:
    first, second, rating_at = used
    ratings = table.numbers(rating_at) or [None] * len(table.rows)
    items: list[Item | None] = []
    for row, rating in zip(table.rows, ratings, strict=True):
        words = row[first], row[second]
        items.append(Item(words, rating=rating) if all(words) and rating is not None else None)
    return items


def _analogies(table: Table, used: list[int], sections: dict[int, str]) -> list[Item | None]:
    section_at, starts = table.named(_SECTION), list(sections)
    # Where spaces divide the cells, a fifth is half of a phrase, and has shifted the others.
    spilt = []
    if table.guess.separator == SPACE and not table.guess.has_header:
        spilt = [at for at in range(len(table.columns)) if not all(row[at] for row in table.rows)]
        spilt = [at for at in spilt if at > used[-1]]
    items: list[Item | None] = []
    for number, row in zip(table.row_numbers, table.rows, strict=True):
        words = tuple(row[at] for at in used)
        section = sections[starts[bisect(starts, number) - 1]]
        if section_at is not None and row[section_at]:
            section = row[section_at]
        is_whole = all(words) and not any(row[at] for at in spilt)
        items.append(Item(words, section) if is_whole else None)
    return items
