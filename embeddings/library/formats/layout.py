"""Which columns of a text file of vectors hold the words and the numbers, by its first lines.

files/tables.py finds the separator and knows a header. What is particular to vectors is here:
they are the longest run of columns that hold numbers, and the word stands before or after them.
"""

import re
from dataclasses import dataclass
from itertools import groupby

from embeddings.core.errors import quoted
from embeddings.files import cells, headers, tables
from embeddings.files.cells import SPACE, Row, is_decimal, is_number

_SAMPLE = 60  # lines
_PROMISE = re.compile(r"(\d{1,20})[ \t,;|]+(\d{1,20})[ \t,;|]*", re.ASCII)  # words, dimensions
_QUOTED_WORD = re.compile(r'^".+" |\d ".{1,200}"$')
_NOT_A_DIMENSION = re.compile(r"(?i)|count|freq(uency)?|rank|id|index|cluster|unnamed: 0")


@dataclass(frozen=True)
class Layout:
    separator: str
    is_quoted: bool  # whether quotation marks wrap cells, or are only part of a word
    before: int  # columns before the numbers
    dimensions: int
    after: int  # and columns after them, such as remarks
    word_column: int | None  # None where there are only numbers
    preamble: int  # lines above the first row
    promised: int | None  # the number of rows, if a word2vec header gives it
    notes: tuple[str, ...]


def fields(line: str, separator: str, is_quoted: bool) -> Row:
    """A line's cells, without the empty ones that spreadsheets leave at the end."""
    line = line.rstrip(" \r")
    if is_quoted and separator == SPACE:
        line = re.sub(r'\\"(?! |$)', '""', line)  # how R writes a quotation mark inside a word
    row = next(cells.rows(line, separator), []) if is_quoted else cells.cut(line, separator)
    while row and not row[-1].strip(" \t"):
        row.pop()
    return row


def judge(lines: list[str], *, bare: bool = False) -> Layout | None:
    """The layout of some lines, or None if they are not rows of numbers.

    With `bare`, a first column of whole numbers is taken for numbers, not for words.
    """
    filled = [(at, line.rstrip(" \r")) for at, line in enumerate(lines) if line.strip(" \t\r,;")]
    filled = filled[:_SAMPLE]
    separator = tables.separator_of("\n".join(line for _, line in filled), spaces=True)
    if separator is None:
        return None
    is_quoted = separator != SPACE or _is_from_r([line for _, line in filled])
    rows = [fields(line, separator, is_quoted) for _, line in filled]

    below_promise, promised, promised_dimensions = _promise([line for _, line in filled], rows)
    numeric = _numeric_columns(rows[below_promise:], separator)
    if not numeric or (first := _first_row(rows, below_promise, numeric)) is None:
        return None
    body = [row for row in rows[first:] if _fits(row, numeric)]
    if 2 * len(body) < len(rows[first:]):
        return None
    names = _names(rows[below_promise:first], body, numeric)
    if promised_dimensions and any(len(row) == promised_dimensions + 1 for row in body):
        numeric = range(1, promised_dimensions + 1)
    else:
        numeric = _dimensions(numeric, names, body, bare)

    # Spaces may stand inside a word, so only quotation marks or a lone word make more columns.
    has_columns = is_quoted or numeric.start == 0
    width = max(numeric.stop, len(names), tables.usual_width(map(len, body)))
    if separator != SPACE:
        width = max(width, *(len(row) for row in body if not is_number(row[-1])), 0)
    if not has_columns and (numeric.start > 1 or tables.usual_width(map(len, body)) > numeric.stop):
        return None
    after = width - numeric.stop if has_columns else 0
    if after and not any(is_decimal(row[at]) for row in body for at in numeric):
        return None  # such as "id, stars, review"
    others = [at for at in range(numeric.stop + after) if at not in numeric]
    if len(numeric) == 1 and len(others) > 1:
        return None  # such as two words and a rating
    word_column = _word_column(others, names, body)

    notes = []
    header_rows = 1 if names else 0
    if first - below_promise > header_rows:
        notes.append(f"The vectors start on line {filled[first][0] + 1}; what is above is skipped.")
    if unused := [at for at in others if at != word_column]:
        called = [
            names[at] if at < len(names) and names[at] else f"column {at + 1}" for at in unused
        ]
        notes.append(unused_columns(called))
    return Layout(
        separator=separator,
        is_quoted=is_quoted,
        before=numeric.start,
        dimensions=len(numeric),
        after=after,
        word_column=word_column,
        preamble=filled[first][0],
        promised=promised,
        notes=tuple(notes),
    )


def _is_from_r(lines: list[str]) -> bool:
    """Whether spaces divide quoted words, as R writes them. In GloVe, a quote is a word."""
    return len(lines) > 2 and all(_QUOTED_WORD.search(line) for line in lines[1:])


def _promise(lines: list[str], rows: list[Row]) -> tuple[int, int | None, int | None]:
    """The row below word2vec's "words dimensions" line, and those two numbers."""
    for at, line in enumerate(lines[:5]):
        match = _PROMISE.fullmatch(line)
        if match and (match[2] == "1" or any(len(row) > 2 for row in rows[at + 1 :])):
            return at + 1, int(match[1]), int(match[2])
    return 0, None, None


def _numeric_columns(rows: list[Row], separator: str) -> range:
    """The longest run of columns in which at least half of the rows have a number."""
    rows = [row for row in rows if any(map(is_number, row))]
    width = tables.usual_width(map(len, rows))
    if separator == SPACE:  # a word with a space in it has shifted the rest of its row
        rows = [row for row in rows if len(row) == width]

    def is_numeric(column: int) -> bool:
        return 2 * sum(column < len(row) and is_number(row[column]) for row in rows) >= len(rows)

    runs = [list(run) for holds_numbers, run in groupby(range(width), is_numeric) if holds_numbers]
    return max((range(run[0], run[-1] + 1) for run in reversed(runs)), key=len, default=range(0))


def _fits(row: Row, numeric: range) -> bool:
    """Whether a row has numbers where it should, leaving aside a first cell that may be a word."""
    columns = numeric[1:] or numeric
    return len(row) >= numeric.stop and (
        all(is_number(row[at]) for at in columns) or all(map(is_number, row[-len(columns) :]))
    )


def _first_row(rows: list[Row], start: int, numeric: range) -> int | None:
    """Where the vectors start. A damaged row is still a row, to be refused and not skipped."""
    for at in range(start, len(rows)):
        row, below = rows[at], rows[at + 1 :]
        numbers = [cell for cell in row if is_number(cell)]
        is_damaged = 2 * len(numbers) >= len(row) - 1 and (
            len(numbers) > 1 or any(map(is_decimal, numbers))
        )
        is_header = bool(below) and headers.numbers_columns(row, below)
        if (_fits(row, numeric) or is_damaged) and not is_header:
            return at
    return None


def _names(above: list[Row], body: list[Row], numeric: range) -> Row:
    """The header's name for each column, if the row just above the vectors is one."""
    if not above or len(above[-1]) < max(2, numeric.stop - 1):
        return []
    names = [name.strip() for name in above[-1]]
    is_one_short = all(len(row) == len(names) + 1 for row in body)  # R names no column of words
    return ["", *names] if is_one_short else names


def _dimensions(numeric: range, names: Row, body: list[Row], bare: bool) -> range:
    """The columns of numbers, less any at either end that count, number or name the rows."""
    are_numbered = 2 * sum(name[-1:].isdigit() for name in names) >= max(4, len(numeric))

    def is_dimension(at: int) -> bool:
        if at >= len(names):
            return True
        is_odd_one_out = are_numbered and not names[at][-1:].isdigit()
        return not (is_odd_one_out or _NOT_A_DIMENSION.fullmatch(names[at]))

    named = [at for at in numeric if is_dimension(at)] or numeric
    start, stop = named[0], named[-1] + 1
    has_words_after = 2 * sum(not is_number(row[-1]) for row in body) > len(body)
    if start == 0 and stop > 1 and not has_words_after:
        firsts = [row[0] for row in body]
        are_nodes = not bare and not any(map(is_decimal, firsts))  # of a graph, named by number
        are_words = not all(map(is_number, firsts))
        is_damaged = len(firsts) > 3 and 4 * sum(map(is_decimal, firsts)) >= 3 * len(firsts)
        if are_nodes or (are_words and not is_damaged):
            start = 1
    return range(start, stop)


def _word_column(others: list[int], names: Row, body: list[Row]) -> int | None:
    """The column that is called "word", or else the first that holds more than numbers."""
    if (named := named_words([names[at] if at < len(names) else "" for at in others])) is not None:
        return others[named]
    wordy = (at for at in others if any(not is_number(row[at]) for row in body if at < len(row)))
    return next(wordy, others[0] if others else None)


def named_words(names: Row) -> int | None:
    """Which of some columns is called by a name for words."""
    found = (headers.column_named(names, name) for name in (headers.WORD, "vocab.*|label|name|key"))
    return next((at for at in found if at is not None), None)


def unused_columns(names: Row) -> str:
    return f"Columns that hold neither the word nor its vector are skipped: {quoted(names[:10])}."
