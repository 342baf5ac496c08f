"""The signs by which files/tables.py tells a header from a row of data."""

import re
from collections.abc import Callable
from itertools import pairwise

from embeddings.files.cells import Row, is_decimal, is_missing, is_number, plain

HeaderTest = Callable[[Row], bool]

WORD = "words?|terms?|tokens?"  # what people call a column of words, as a pattern
_FIGURES = re.compile(r"[-+]?[\d.,:/ -]+")  # a number, a date or a time
_NUMBERED = re.compile(r"(?i)([^\W\d_]{1,20}+)(?:[ _.-]?(\d{1,5})|[ _]([a-d]))")


def naming(*patterns: str) -> HeaderTest:
    """The test of whether a row has a cell that matches each pattern, in any case.

    >>> naming("words?", "group|class")(["Class", "notes", "Word"])
    True
    """
    return lambda row: all(column_named(row, pattern) is not None for pattern in patterns)


def column_named(names: Row, pattern: str) -> int | None:
    matching = (at for at, name in enumerate(names) if re.fullmatch(pattern, name, re.IGNORECASE))
    return next(matching, None)


def is_figures(cell: str) -> bool:
    return bool(_FIGURES.fullmatch(cell)) or is_number(cell)


def are_labels(first: Row, below: list[Row]) -> bool:
    """Whether a row holds only short names, or a survey's questions, that never come again."""

    def is_label(at: int, cell: str) -> bool:
        if is_figures(cell) or any(row[at] == cell for row in below):
            return False
        if cell.endswith(("?", ":")) and len(first) > 1:
            return True
        return len(cell) <= 40 and len(cell.split()) <= 3 and not cell.endswith((".", "!", "。"))

    return all(not cell or is_label(at, cell) for at, cell in enumerate(first))


def stands_out(first: Row, below: list[Row]) -> bool:
    """Whether a row has a word at the top of a column of numbers, and no number of its own."""
    tops = []
    for at, top in enumerate(first):
        column = [row[at] for row in below if at < len(row) and not is_missing(row[at])]
        if column and all(map(is_figures, column)):
            tops.append(top)
    return not all(map(is_missing, tops)) and not any(map(is_figures, tops))


def numbers_columns(first: Row, below: list[Row]) -> bool:
    """Whether a row counts off its columns: "V1, V2", "Word A, Word B" or "word, 0, 1, 2"."""
    if below and _is_series(first):
        return not _NUMBERED.fullmatch("".join(below[0][:1]))  # or such names are the data
    numbers = [float(plain(cell)) for cell in first if is_number(cell)]
    count = len(numbers)
    is_counting = count > 0 and numbers in (list(range(count)), list(range(1, count + 1)))
    if is_counting and count > 3:
        return True
    # A short count may be data, so it takes whole numbers above decimals to make a header.
    if any(map(is_decimal, first)) or not any(is_decimal(c) for row in below for c in row[1:]):
        return False
    are_years = count > 0 and min(numbers) > 0 and numbers == sorted(set(numbers))
    return is_counting or (are_years and naming(f"{WORD}|label|name")(first[:1]))


def _is_series(row: Row) -> bool:
    """Whether a row starts with one name that is numbered or lettered in order."""
    found = [match for cell in row if (match := _NUMBERED.fullmatch(cell))]
    places = [int(match[2]) if match[2] else ord(match[3].lower()) for match in found]
    return (
        len(found) >= max(2, len(row) - 1)
        and len({match[1].lower() for match in found}) == 1
        and all(second == first + 1 for first, second in pairwise(places))
    )
