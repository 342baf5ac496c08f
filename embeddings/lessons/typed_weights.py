"""Weights as a student types them, or pastes them from NumPy, MATLAB, LaTeX or a spreadsheet."""

import re

import numpy as np

from embeddings.core import limits
from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, quoted
from embeddings.lessons.sheet import Stage

Rows = list[list[str]]

_LATEX_ENDS = re.compile(r"\\(?:begin|end)\{\w++\}|\$")


def write(stage: Stage, numbers: Floats, words: list[str]) -> str:
    """A row a line, after its word if it has one. `read` takes this back."""
    table = numbers.reshape(len(words), -1) if stage.by_word else np.atleast_2d(numbers)
    lines = ["  ".join(f"{value + 0.0:g}" for value in row) for row in table]
    if stage.by_word:
        lines = [f"{word}  {line}" for word, line in zip(words, lines, strict=True)]
    return "\n".join(lines)


def read(stage: Stage, text: str, shape: tuple[int, ...], words: list[str]) -> Floats:
    """Numbers of that shape. Textbooks differ, so rows and columns may be swapped.

    Rows or columns that begin with the words may come in any order. Otherwise they are taken to be
    in the order of `words`.
    """
    if len(text) > limits.TYPED_WEIGHTS_LENGTH:
        raise InputError(
            f"{stage.symbol} is longer than {limits.TYPED_WEIGHTS_LENGTH:,} characters."
        )
    wanted = (shape[0], 1) if len(shape) == 1 else shape
    # A comma either parts two numbers or is a decimal point. The two readings give different
    # counts of numbers, so at most one of them fits.
    readings = [_rows(text, parts=r"[\s,;&]+")]
    if "," in text and "." not in text:
        readings.append(_rows(text, parts=r"[\s;&]+"))
    if stage.by_word:
        # As `write` has it, with spaces alone, since a word such as 1,000 may hold any other mark.
        readings.append(
            [line.replace("−", "-").split() for line in text.splitlines() if line.strip()]
        )
        readings = [_without_words(rows, words, wanted[1]) for rows in readings]
    for rows in readings:
        if _shape(rows) == wanted:
            return _numbers(stage, rows).reshape(shape)
        if _shape(rows) == wanted[::-1]:
            return _numbers(stage, rows).T.reshape(shape)
    if stage.by_word and _shape(readings[0]) == (len(words), wanted[1] + 1):
        _check_names(stage, [row[0] for row in readings[0]], words)
    raise _wrong_shape(stage, readings[0], shape, words)


def _rows(text: str, parts: str) -> Rows:
    text = _LATEX_ENDS.sub("", text).replace("\\\\", "\n").replace("−", "-").replace("–", "-")
    if "[" in text and "]" in text:
        text = text[text.index("[") + 1 : text.rindex("]")]  # without "W1 = np.array(" and so on
        if "[" in text:  # each row has its brackets, and may run over several lines
            text = " ".join(text.split()).replace("[", "").replace("]", "\n")
        else:  # MATLAB ends a row with a semicolon
            text = text.replace(";", "\n")
    rows = (
        [cell.rstrip(",") for cell in re.split(parts, line) if cell.strip(",")]
        for line in text.splitlines()
    )
    return [row for row in rows if row]


def _shape(rows: Rows) -> tuple[int, int] | None:
    widths = {len(row) for row in rows}
    return (len(rows), widths.pop()) if len(widths) == 1 else None


def _without_words(rows: Rows, words: list[str], width: int) -> Rows:
    """If the words head the columns or the rows: a row of numbers for each, in their order."""

    def word_of(cell: str) -> str:
        return cell if cell in words else cell.lower().strip(":\"'")

    if len(rows) == width + 1 and _shape(rows) and sorted(map(word_of, rows[0])) == sorted(words):
        rows = [list(column) for column in zip(*rows, strict=True)]
    body = rows[1:] if len(rows) == len(words) + 1 else rows  # beneath a row of headings
    labelled = {word_of(first): rest for first, *rest in body}
    if len(body) == len(words) and labelled.keys() == set(words):
        return [labelled[word] for word in words]
    return rows


def _numbers(stage: Stage, rows: Rows) -> Floats:
    def number(cell: str) -> float:
        try:
            value = float(cell.replace(",", "."))
        except ValueError:
            value = np.nan
        if not abs(value) <= limits.TYPED_WEIGHT:
            raise InputError(
                f"In {stage.symbol}, {quoted([cell])} is not a number from −{limits.TYPED_WEIGHT} "
                "to "
                f"{limits.TYPED_WEIGHT}."
            )
        return value

    return np.array([[number(cell) for cell in row] for row in rows])


def _check_names(stage: Stage, names: list[str], words: list[str]) -> None:
    """If the rows begin with words, say which are amiss."""
    if not any(name.isalpha() for name in names):
        return
    if strangers := [name for name in names if name.lower() not in words]:
        problem = f"{quoted(strangers[:1])} is not in the text"
    else:
        problem = f"{quoted(sorted({*words} - {*map(str.lower, names)})[:1])} has no row"
    raise InputError(f"In {stage.symbol}, {problem}. Mend it, or go back to random weights.")


def _wrong_shape(stage: Stage, rows: Rows, shape: tuple[int, ...], words: list[str]) -> InputError:
    needs = f"{shape[0]} numbers" if len(shape) == 1 else f"{shape[0]} rows of {shape[1]} numbers"
    if stage.by_word:
        more = ", …" if len(words) > 8 else ""
        needs += f", one for each word ({', '.join(words[:8])}{more})"
    widths = " or ".join(map(str, sorted({len(row) for row in rows})[:4]))
    has = f"is {len(rows)} by {widths}" if rows else "has none"
    return InputError(
        f"{stage.symbol} needs {needs}, but what is typed {has}. Mend it, change the text or the "
        "dimensions, or go back to random weights."
    )
