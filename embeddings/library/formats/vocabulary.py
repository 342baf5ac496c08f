"""The list of words that goes with a bare matrix: lines, a table, JSON, NumPy or a pickle.

A row that has no word, such as the padding row of Keras, is given as "".
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.files import cells, headers, tables
from embeddings.files.archives import File, unpacked
from embeddings.files.documents import read_bytes
from embeddings.files.encodings import sure_encoding_of
from embeddings.library.formats import columns, npy, pickles
from embeddings.library.formats.layout import named_words

_LIST_NAMES = "meta", "vocab", "word", "label", "token", "index"
_SUFFIXES = ".tsv", ".txt", ".csv", ".json", ".pkl", ".npy", ".parquet", ".vocab"
_MOST_TRIED = 5


def is_list(name: str) -> bool:
    """Whether a file's name says that it lists words."""
    stem = name.lower().rpartition("/")[2]
    return any(mark in stem for mark in _LIST_NAMES) and "vec" not in stem


def words_for(matrix: File, others: list[File], count: int | None, notes: list[str]) -> list[str]:
    """A word for each row of a matrix, from the files given with it or else those beside it.

    `count` is the number of rows, where that is known before they are read.
    """
    with _lists(matrix, others) as lists:
        readings = _readings(lists[0], count)
        if not others:
            notes.append(f"The words are from {quoted([lists[0].name])}, which was beside it.")
        for words in readings:
            if count in (None, len(words)):
                return words
        raise mismatch(count or 0, len(readings[0]), lists[0].name)


def mismatch(vectors: int, words: int, name: str = "") -> InputError:
    source = f" in {quoted([name])}" if name else ""
    message = f"There are {vectors:,} vectors but {words:,} words{source} to go with them."
    if vectors == words + 1:
        message += (
            " If the first vector is padding, as in Keras, start the list with an empty line."
        )
    return InputError(message)


@contextmanager
def _lists(matrix: File, others: list[File]) -> Iterator[list[File]]:
    """The files that may list the words. The first is plainly the likeliest."""
    beside = []
    if matrix.path is not None and not others:
        folder = sorted(matrix.path.parent.iterdir())
        beside = [
            p for p in folder if p.suffix in _SUFFIXES and is_list(p.name) and p != matrix.path
        ]
        beside = sorted(beside, key=lambda path: -_kinship(path.name, matrix.name)[1])[:_MOST_TRIED]
    with unpacked(beside) as files:
        lists = sorted(others or files, key=lambda f: _kinship(f.name, matrix.name), reverse=True)
        ranks = [_kinship(file.name, matrix.name) for file in lists[:2]]
        if not lists or len(set(ranks)) < len(ranks):
            raise InputError(
                f"{quoted([matrix.name])} holds numbers but no words. Give it together with its "
                "one list of words, such as vocab.txt or the Projector's metadata.tsv."
            )
        yield lists


def _kinship(name: str, matrix: str) -> tuple[bool, int]:
    """1900-vocab.pkl belongs to 1900-w.npy more than 1910-vocab.pkl or README does."""
    shared_start = takewhile(lambda pair: pair[0] == pair[1], zip(name, matrix, strict=False))
    return is_list(name), len(list(shared_start))


def _readings(file: File, count: int | None) -> list[list[str]]:
    """The ways to take a list, the likeliest first. The number of vectors settles it."""
    if npy.recognise(file.head):
        return [npy.words(file)]
    if columns.is_parquet(file.head):
        return [columns.parquet_words(file)]
    if pickles.is_list(file.head):
        return [pickles.words(read_bytes(file), file.name)]
    data = read_bytes(file)
    text = data.decode(sure_encoding_of(data, file.name) or "utf-8", errors="replace")
    text = tables.cleaned(text.removeprefix("\ufeff"))
    if file.name.lower().endswith(".json"):
        readings = [_from_json(text, file.name, count)]
    else:
        readings = _from_lines(text.removesuffix("\n").split("\n"), file.name)
    # An empty line holds the place of a row with no word, or else it is only an empty line.
    return readings + [[word for word in words if word] for words in readings]


def _from_lines(lines: list[str], name: str) -> list[list[str]]:
    top = "\n".join(lines[:200])
    separator = tables.separator_of(top, spaces=True)
    if name.lower().endswith(".tsv") or separator == "\t":
        separator, rows = "\t", [line.split("\t") for line in lines]
    elif separator is not None or name.lower().endswith(".csv"):
        rows = [next(cells.rows(line, separator or ","), [""]) for line in lines]
    else:
        rows = [[line] for line in lines]
    first, *below = [row for row in rows[:200] if any(row)] or rows[:1]
    named = named_words([cell.strip() for cell in first])
    numeric = [
        at
        for at in range(len(first))
        if all(at < len(row) and cells.is_number(row[at]) for row in below or [first])
    ]
    if separator == cells.SPACE and named is None and not numeric:
        return [lines]  # phrases, not columns
    wordy = (at for at in range(len(first)) if at not in numeric)
    column = next(wordy, 0) if named is None else named

    def listed(rows: list[list[str]]) -> list[str]:
        words = [row[column] if column < len(row) else "" for row in rows]
        for at in numeric:
            places = [row[at] if at < len(row) else "" for row in rows]
            if at != column and _are_places(places):
                return _placed(dict(zip(map(int, places), words, strict=True)))
        return words

    with_first, under_first = listed(rows), listed(rows[rows.index(first) + 1 :])
    if len(first) == 1:
        is_heading = named is not None or first in (["0"], ["x"])  # pandas and R name it so
        return [with_first, under_first] if is_heading else [with_first]
    # The Projector's list has a header whenever it has several columns.
    if named is not None or not numeric or headers.stands_out(first, below):
        return [under_first, with_first]
    return [with_first, under_first]


def _are_places(column: list[str]) -> bool:
    """Whether numbers give each word's row. Counts, in contrast, fall or repeat."""
    if not column or not all(
        cell.isascii() and cell.isdigit() and len(cell) < 10 for cell in column
    ):
        return False
    numbers = list(map(int, column))
    in_order = sorted(numbers)
    is_each_once = in_order == list(range(in_order[0], in_order[0] + len(numbers)))
    return in_order[0] <= 1 and is_each_once and numbers != in_order[::-1]


def _from_json(text: str, name: str, count: int | None) -> list[str]:
    """A list of words, or a mapping between words and rows, either way round."""
    try:
        whole: Any = json.loads(text)
        if isinstance(whole, dict) and all(isinstance(row, int) for row in whole.values()):
            whole = _by_numbers(whole, name, count)
        elif isinstance(whole, dict):
            whole = _placed({int(row): word for row, word in whole.items()})
        return [str.encode(word, errors="replace").decode() for word in whole]
    except InputError:
        raise
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(
            f"{quoted([name])} should be a JSON list of words, or give each word its row number."
        ) from error


def _by_numbers(numbered: dict[str, int], name: str, count: int | None) -> list[str]:
    """Words in the order of their rows, whether their numbers are those rows or are counts.

    Counts say nothing of the rows unless they fall, as they do in a list sorted by frequency.
    """
    numbers = list(numbered.values())
    low, high = min(numbers, default=0), max(numbers, default=0)
    are_distinct = low >= 0 and len(set(numbers)) == len(numbers)
    are_unbroken = are_distinct and high - low < len(numbers)
    could_be_counts = low > 0 and high > low and numbers == sorted(numbers, reverse=True)
    if could_be_counts and not are_unbroken:
        return list(numbered)
    fill_the_matrix = are_distinct and count == high + 1
    if fill_the_matrix or (not could_be_counts and (are_unbroken or (are_distinct and not count))):
        return _placed({row: word for word, row in numbered.items()})
    raise InputError(
        f"The numbers in {quoted([name])} may be counts, and do not show which row is each word's. "
        "Save the words as a list, in the order of the vectors."
    )


def _placed(by_row: dict[int, str]) -> list[str]:
    count = min(max(by_row, default=-1) + 1, limits.MODEL_WORDS + 1)
    return [by_row.get(row, "") for row in range(count)]
