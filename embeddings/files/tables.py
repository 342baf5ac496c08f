"""The one reader of tables: it guesses the separator, the title and the header, and says so.

Corpora, word lists, tests, dictionaries and files of vectors all ask here. cells.py does the
cutting, and headers.py holds the signs of a header.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from statistics import multimode

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.core.names import spelt
from embeddings.files import cells, headers
from embeddings.files.cells import SPACE, Row
from embeddings.files.headers import HeaderTest

Rows = list[Row]

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", SPACE: "spaces"}
_SAMPLE, _SAMPLE_CHARACTERS = 200, 200_000  # of the first rows, on which guesses rest
_TITLE_ROWS = 10
_EXCELS_HINT = re.compile(r'(?i)\A"?sep=."?(?=\n)')
_SERIAL_NUMBER = re.compile(r"\d+$")
_TAGS = re.compile(r"(?:(?:[BIESLU]-\S++|[A-Z$]{1,5}+|[^\w\s]++)(?: |\Z))++")  # B-LOC O, or DT NN .
_FENCE = re.compile(r"\A```\w*+(?=\n)|\n```\n?\Z")  # around a table that was copied from a chat


@dataclass(frozen=True)
class Shape:
    """What a visitor has said of a table. Whatever is None is guessed."""

    separator: str | None = None
    has_header: bool | None = None


UNKNOWN = Shape()


@dataclass(frozen=True)
class Guess:
    """How a table was read. As a string, it is a sentence or two for the page."""

    separator: str | None = None  # None for a workbook, or a single column
    has_header: bool = True
    first_row: int = 1  # the header's number, or else that of the first row of data
    has_title: bool = False
    sheet: str = ""  # a sentence on which was read, if there were several

    def __str__(self) -> str:
        if self.has_header:
            start = f"Row {self.first_row:,} names the columns"
        else:
            start = f"With no header, the data start on row {self.first_row:,}"
        start += ", and what is above it is skipped." if self.has_title else "."
        if self.separator is None:
            return f"{self.sheet} {start}".lstrip()
        return f"Cells are divided by {SEPARATORS[self.separator]}. {start}"


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: Rows  # each as wide as `columns`
    guess: Guess = Guess()
    row_numbers: list[int] = field(default_factory=list, repr=False)  # in the file, from 1

    def column(self, name: str) -> list[str]:
        name = spelt(name, self.columns)
        if name not in self.columns:
            raise InputError(f"There is no column {quoted([name])}, only {quoted(self.columns)}.")
        at = self.columns.index(name)
        return [row[at] for row in self.rows]

    def named(self, pattern: str) -> int | None:
        """The place of the first column whose name matches a pattern."""
        return headers.column_named(self.columns, pattern)

    def numbers(self, at: int) -> list[float | None] | None:
        """A column as numbers, with None where a cell has none; or None if most hold words."""
        return cells.numbers([row[at] for row in self.rows], self.guess.separator)

    def text_column(self) -> str:
        """The column with most writing in it. Identifiers, addresses and tags count for little."""

        def writing(at: int) -> float:
            cells = [row[at] for row in self.rows[:2000] if not headers.is_figures(row[at])]
            texts = {_SERIAL_NUMBER.sub("", cell) if len(cell) < 40 else cell for cell in cells}
            amount = sum(len(text) * _weight(text) for text in texts)
            is_constant = len(texts - {""}) == 1 and len(set(cells) - {""}) > 1  # Sentence: 12
            return amount / 100 if is_constant else amount

        return self.columns[max(range(len(self.columns)), key=writing)]


def _weight(cell: str) -> float:
    if _TAGS.fullmatch(cell):
        return 0.01
    return 0.1 if cell.isascii() and " " not in cell else 1


def from_text(text: str, shape: Shape = UNKNOWN) -> Table:
    """A CSV or TSV that holds writing, such as reviews or speeches."""
    text = cleaned(text)
    separator = shape.separator or separator_of(text)
    rows = _rejoined(cells.rows(text, separator or "\0"), separator or "")
    return from_rows(rows, Shape(separator, shape.has_header))


def of_words(text: str, is_header: HeaderTest, shape: Shape = UNKNOWN) -> Table:
    """A table with a word or a number in each cell, which spaces may divide.

    Any row of words looks like a header, so `is_header` says what the columns may be called.
    """
    text = cleaned(text)
    separator = shape.separator or separator_of(text, spaces=True)
    rows = list(cells.rows(text, separator or "\0"))
    return from_rows(rows, Shape(separator, shape.has_header), is_header)


def cleaned(text: str) -> str:
    """Text with plain newlines, and without Excel's line about the separator."""
    text = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    if text.startswith("```"):
        text = _FENCE.sub("", text)
    return _EXCELS_HINT.sub("", text)


def from_rows(rows: Rows, shape: Shape = UNKNOWN, is_header: HeaderTest | None = None) -> Table:
    """A table without its title, its empty rows and its empty columns."""
    trimmed = (list(map(str.strip, row)) for row in rows)
    filled = {number: row for number, row in enumerate(trimmed, 1) if any(row)}
    if not filled:
        raise InputError("The table has no rows.")
    numbers, rows = list(filled), list(filled.values())
    width = max(map(len, rows))
    check_cells(width * len(rows))
    for row in rows:
        row += [""] * (width - len(row))

    start, has_header = _start(rows[:_SAMPLE], is_header)
    if shape.has_header is not None:
        has_header = shape.has_header
    guess = Guess(shape.separator, has_header, numbers[start], has_title=start > 0)
    numbers, rows = numbers[start:], rows[start:]
    used = [at for at in range(width) if any(row[at] for row in rows)]
    if len(used) < width:
        rows = [[row[at] for at in used] for row in rows]
    if has_header:
        return Table(_distinct(rows[0]), rows[1:], guess, numbers[1:])
    return Table(_distinct([""] * len(used)), rows, guess, numbers)


def _start(rows: Rows, is_header: HeaderTest | None) -> tuple[int, bool]:
    """Which row a table starts on, below any title, and whether that row is its header."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = usual_width(filled)
    enough = min(usual, max(2, usual - 1))
    start = next((at for at, count in enumerate(filled[:_TITLE_ROWS]) if count >= enough), 0)
    if is_header and len(rows) > start + 1 and is_header(rows[start]):
        return start, True
    # The first full row may still be a subtitle, or the upper row of a header in two.
    if below := rows[start + 2 :]:
        upper, lower = rows[start : start + 2]
        spans_columns = len({*upper} - {""}) < filled[start + 1] and headers.are_labels(
            upper, below
        )
        if (is_header and is_header(lower)) or (spans_columns and headers.stands_out(lower, below)):
            return start + 1, True
    first, below = rows[start], rows[start + 1 :]
    if not below:
        return start, False
    has_labels = is_header is None and headers.are_labels(first, below)
    by_numbers = headers.stands_out(first, below) or headers.numbers_columns(first, below)
    return start, has_labels or by_numbers


def _distinct(names: Row) -> Row:
    repeated = {name for name, count in Counter(names).items() if count > 1 or not name}
    return [f"{n or 'column'} {at}" if n in repeated else n for at, n in enumerate(names, 1)]


def separator_of(text: str, *, spaces: bool = False) -> str | None:
    """The mark that cuts most rows into the same number of cells, if there is one.

    >>> separator_of("tea;0,5;0,25"), separator_of("Tea, then.\\nNo.\\nWell, yes, please.")
    (';', None)
    """
    head = text[:_SAMPLE_CHARACTERS]
    marks = [mark for mark in SEPARATORS if mark in head and (spaces or mark != SPACE)]
    merits = {mark: _merit(_sample(text, mark), mark) for mark in marks}
    return max((mark for mark in marks if merits[mark]), key=merits.__getitem__, default=None)


def _sample(text: str, separator: str) -> Rows:
    """The first rows that hold something. They are whole, however long a cell is."""
    sample, size = [], 0
    for row in cells.rows(text, separator):
        if any(cell.strip() for cell in row):
            sample.append(row)
            size += sum(map(len, row))
        if len(sample) == _SAMPLE or (size > _SAMPLE_CHARACTERS and len(sample) > _TITLE_ROWS):
            break
    return sample


def _merit(rows: Rows, separator: str) -> float:
    """How much these rows look like a table, or 0 if they do not."""
    widths = [len(row) for row in rows]
    width = usual_width([each for each in widths if each > 1])
    if not width:
        return 0
    title = min(widths.index(width), _TITLE_ROWS, len(rows) - widths.count(width))
    if widths.count(width) == 1 and title > 1:
        return 0  # one line with the mark, below several without
    rows, widths = rows[title:], widths[title:]
    even = (sum(each >= width for each in widths) + widths.count(width)) / (2 * len(rows))
    # In prose a space follows the mark; in a table it seldom does.
    gaps = [cell.startswith(" ") for row in rows for cell in row[1:]]
    tight = gaps.count(False) / len(gaps)
    if not (even > 0.95 or (even > 0.6 and tight > 0.5)):
        return 0
    # Cut at the wrong mark, "tea;0,5;0,25" is even too, but less of it turns into numbers.
    numeric = max(map(_share_of_numbers, rows[-_TITLE_ROWS:]))
    if separator == SPACE:
        tight = -0.1  # spaces stand inside the cells of any table, so they lose a close contest
    return even + 2 * numeric + tight / 4


def _share_of_numbers(row: Row) -> float:
    """How much of a row is the numbers that end it."""
    filled = [cell for cell in row if cell]
    numbers = takewhile(cells.is_number, reversed(filled))
    return sum(len(cell) + 1 for cell in numbers) / sum(len(cell) + 1 for cell in filled)


def usual_width(widths: Iterable[int]) -> int:
    """The commonest, and of equals the widest."""
    return max(multimode(widths), default=0)


def _rejoined(cut: Iterable[Row], separator: str) -> Rows:
    """Rows of even width: surplus cells were one text, whose commas nobody had quoted."""
    rows = list(cut)
    width = usual_width(len(row) for row in rows[:_SAMPLE] if len(row) > 1) or 1
    regular = [row for row in rows[:_SAMPLE] if len(row) == width]
    at = max(range(width), key=lambda column: sum(len(row[column]) for row in regular))
    for row in rows:
        if (surplus := len(row) - width) > 0:
            row[at : at + surplus + 1] = [separator.join(row[at : at + surplus + 1])]
    return rows


def check_cells(count: int) -> None:
    if count > limits.TABLE_CELLS:
        raise InputError(f"A table can have at most {limits.TABLE_CELLS:,} cells.")
