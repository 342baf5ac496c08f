"""Rows of text as a table with named columns, less its title and empty rows."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import multimode
from typing import IO

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted

Rows = list[list[str]]

SAMPLE = 200
TITLE_ROWS = 10
_NUMBER = re.compile(r"[-+]?[\d.,:/ -]+")


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: Rows  # each as wide as `columns`

    def column(self, name: str) -> list[str]:
        folded = [column.casefold() for column in self.columns]
        if name.casefold() not in folded:
            raise InputError(f"There is no column {quoted([name])}, only {quoted(self.columns)}.")
        at = self.columns.index(name) if name in self.columns else folded.index(name.casefold())
        return [row[at] for row in self.rows]

    def text_column(self) -> str:
        """The column with most writing in it. Identifiers and addresses count for little."""

        def writing(at: int) -> float:
            cells = {row[at] for row in self.rows[:2000] if not _NUMBER.fullmatch(row[at])}
            return sum(len(c) * (0.1 if c.isascii() and " " not in c else 1) for c in cells)

        return self.columns[max(range(len(self.columns)), key=writing)]


def from_rows(rows: Rows) -> Table:
    """A table without its title and empty rows. A first row of short labels is its header."""
    rows = body(rows)
    if not rows:
        raise InputError("The table has no rows.")
    width = max(map(len, rows))
    check_cells(width * len(rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    used = [at for at in range(width) if any(row[at] for row in rows)]
    rows = [[row[at] for at in used] for row in rows] if len(used) < width else rows
    names = [""] * len(used)
    if (
        len(rows) > 2
        and _stands_out(rows[1], rows[2:SAMPLE])
        and _are_labels(rows[0], rows[2:SAMPLE])
    ):
        rows = rows[1:]  # the upper row of a header in two
    if len(rows) > 1 and (
        _are_labels(rows[0], rows[1:SAMPLE]) or _stands_out(rows[0], rows[1:SAMPLE])
    ):
        names, rows = rows[0], rows[1:]
    repeated = {name for name, count in Counter(names).items() if count > 1 or not name}
    return Table(
        [f"{n or 'column'} {at}" if n in repeated else n for at, n in enumerate(names, 1)], rows
    )


def body(rows: Rows) -> Rows:
    """Rows with their cells trimmed, less the empty ones and any title above the table."""
    rows = [cells for row in rows if any(cells := [cell.strip() for cell in row])]
    filled = [sum(map(bool, row)) for row in rows[:SAMPLE]]
    usual = usual_width(filled)
    full = (
        at for at, count in enumerate(filled[:TITLE_ROWS]) if count >= min(usual, max(2, usual - 1))
    )
    return rows[next(full, 0) :]


def usual_width(widths: list[int]) -> int:
    """The commonest, and of equals the widest."""
    return max(multimode(widths), default=0)


def _are_labels(first: list[str], below: Rows) -> bool:
    def is_label(at: int, cell: str) -> bool:
        others = [row[at] for row in below]
        if _NUMBER.fullmatch(cell) or cell in others:
            return False
        is_question = cell.endswith(("?", ":")) and len(first) > 1  # as in a survey
        is_short = (
            len(cell.split()) <= 3 and len(cell) <= 40 and not cell.endswith((".", "!", "。"))
        )
        return is_question or is_short

    return all(not cell or is_label(at, cell) for at, cell in enumerate(first))


def _stands_out(first: list[str], below: Rows) -> bool:
    """Whether a row has a word at the top of a column of numbers, and no number of its own."""
    columns = ([cell for cell in column if cell] for column in zip(*below, strict=True))
    tops = [
        top
        for top, rest in zip(first, columns, strict=True)
        if rest and all(map(_NUMBER.fullmatch, rest))
    ]
    return any(tops) and not any(map(_NUMBER.fullmatch, tops))


def spreadsheet(stream: IO[bytes]) -> Rows:
    """The rows of a workbook's fullest sheet."""
    import openpyxl

    def text(cell: object) -> str:
        is_whole = isinstance(cell, float) and cell.is_integer()
        return "" if cell is None else f"{cell:.0f}" if is_whole else str(cell)

    sheets: list[Rows] = []
    cells = 0
    for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # what a sheet declares is often wrong, and may be vast
        sheets.append([])
        for row in sheet.iter_rows(values_only=True):
            check_cells(cells := cells + len(row) + 1)
            sheets[-1] += [list(map(text, row))] if row else []
    return max(sheets, key=lambda rows: sum(len(cell) for row in rows for cell in row))


def check_cells(count: int) -> None:
    if count > limits.TABLE_CELLS:
        raise InputError(f"A table can have at most {limits.TABLE_CELLS:,} cells.")
