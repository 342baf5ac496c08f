"""How a text file of vectors is laid out, judged from its first lines.

Words can hold anything, separators included, so numbers are always counted from the right.
"""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from embeddings.files.spreadsheets import WORD_HEADING

SEPARATORS = ["\t", ";", ",", "|", " "]  # a space stands for any run of spaces and tabs
_NUMBER = re.compile(r"(?i)[-+]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|nan|inf|infinity)", re.ASCII)
_DECIMAL = re.compile(r"[-+]?\d*[.,]\d+([eE][-+]?\d+)?", re.ASCII)
WORD_COLUMN = re.compile(f"(?i){WORD_HEADING}|label|name")
_NOT_A_DIMENSION = re.compile(r"(?i)count|freq|frequency|rank|id|index")
_BLANKS = " \t\r"
_MINUS = "−".encode().decode("latin-1")
_SAMPLE = 60


@dataclass(frozen=True)
class Layout:
    separator: str
    dimensions: int
    labels: int  # columns before the numbers
    word_column: int  # which of those holds the word
    preamble: list[str]  # the lines above the first row
    promised: int | None  # the number of rows, if a word2vec header gives it


def fields(line: str, separator: str) -> list[str]:
    """A line's cells, without the empty ones that spreadsheets leave at the end."""
    line = line.rstrip(_BLANKS)
    if separator == " ":
        return re.split(r"[ \t]+", line) if line else []
    cells = line.split(separator)
    if '"' in line:
        try:
            cells = next(
                csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True)
            )
        except csv.Error:
            cells = line.split(separator)  # a bare quotation mark is a word
    while cells and not cells[-1].strip(_BLANKS):
        cells.pop()
    return cells


def plain(cell: str) -> str:
    """A number as Python reads it, whichever decimal mark or minus sign it was saved with."""
    return cell.strip(_BLANKS).replace(",", ".").replace(_MINUS, "-")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(plain(cell)))


def is_decimal(cell: str) -> bool:
    return bool(_DECIMAL.fullmatch(plain(cell)))


def numbers_at_end(cells: list[str]) -> int:
    return sum(1 for _ in takewhile(is_number, reversed(cells)))


def judge(lines: list[str], *, bare: bool = False) -> Layout | None:
    """The layout that explains the most numbers, or None if the lines are not rows of them.

    With `bare`, a first column of whole numbers is taken for numbers, not for words.
    """
    filled = [(at, line) for at, line in enumerate(lines) if line.strip(_BLANKS + ",;")][:_SAMPLE]
    if not filled:
        return None
    layouts = filter(None, (_try(separator, filled, lines, bare) for separator in SEPARATORS))
    return max(layouts, key=lambda found: found[0], default=(0, None))[1]


def _try(
    separator: str, filled: list[tuple[int, str]], lines: list[str], bare: bool
) -> tuple[tuple[float, int], Layout] | None:
    rows = [(at, fields(line, separator)) for at, line in filled]
    header = None
    for place, (_, cells) in enumerate(rows[:5]):
        if _is_header(cells, [cells for _, cells in rows[place + 1 :]]):
            header, rows = (int(cells[0]), int(cells[1])), rows[place + 1 :]
            break
    counts = [numbers_at_end(cells) for _, cells in rows]
    if not any(counts):
        return None
    usual = Counter(count for count in counts if count).most_common(1)[0][0]
    body = [cells for (_, cells), count in zip(rows, counts, strict=True) if count >= usual]
    has_names = len(body) > 1 and _names_columns(body[0], usual, body[1:])
    names = body.pop(0) if has_names else None
    labels = Counter(len(cells) - usual for cells in body).most_common(1)[0][0]
    if labels == 0 and not bare and not any(is_decimal(cells[0]) for cells in body) and usual > 1:
        labels, usual = 1, usual - 1  # every word is a whole number, as in graph embeddings
    if header and any(len(cells) == header[1] + 1 for cells in body):
        labels, usual = 1, header[1]
    if separator == " " and labels > 1:
        return None
    # A damaged first row is still a row, to be refused, and not a title to be skipped.
    first = next(
        at
        for at, cells in rows
        if any(cells is row for row in body) or (cells is not names and _is_mostly_numbers(cells))
    )
    above = next((cells for at, cells in reversed(rows) if at < first), [])
    while (
        separator != " " and usual > 1 and _NOT_A_DIMENSION.fullmatch("".join(above[labels:][:1]))
    ):
        labels, usual = labels + 1, usual - 1
    if 2 * len(body) < sum(at >= first for at, _ in rows):
        return None
    wordy = (c for c in range(labels) if not all(is_number(cells[c]) for cells in body))
    layout = Layout(separator, usual, labels, next(wordy, 0), lines[:first], header and header[0])
    # Split at the wrong mark, 0,5 0,25 falls into fragments; the right one explains the most text.
    explained = sum(len(cell) + 1 for cells in body for cell in cells[-usual:])
    return (explained, labels), layout


def _is_header(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row is word2vec's "words dimensions"."""
    if len(cells) != 2 or not all(re.fullmatch("[0-9]{1,20}", cell) for cell in cells):
        return False
    return int(cells[1]) == 1 or any(len(row) > 2 for row in below)


def _is_mostly_numbers(cells: list[str]) -> bool:
    numbers = sum(map(is_number, cells))
    return 2 * numbers >= len(cells) - 1 and (numbers > 1 or any(map(is_decimal, cells)))


def _names_columns(cells: list[str], count: int, below: list[list[str]]) -> bool:
    """Whether a row's last numbers only name its columns: "word,0,1,2" or "word,1990,2000"."""
    numbers = [float(plain(cell)) for cell in cells[-count:]]
    is_counting = numbers in (list(range(count)), list(range(1, count + 1)))
    is_whole = not any(map(is_decimal, cells))
    decimals_below = any(is_decimal(cell) for row in below for cell in row[1:])
    is_called_word = (
        bool(WORD_COLUMN.fullmatch(cells[0])) and min(numbers) > 0 and numbers == sorted({*numbers})
    )
    return (is_counting and count > 3) or (
        is_whole and decimals_below and (is_counting or is_called_word)
    )
