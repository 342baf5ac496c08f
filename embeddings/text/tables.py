"""CSV, TSV, spreadsheets and JSON as rows of text, however they were saved."""

import csv
import io
import json
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from embeddings import limits
from embeddings.errors import InputError, quoted

Rows = list[list[str]]

_SEPARATORS = "\t;,|"
_SAMPLE = 200
_TITLE_ROWS = 10
_NUMBER = re.compile(r"[-+]?[\d.,:/ -]+")
csv.field_size_limit(limits.TEXT_BYTES)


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

        def writing(name: str) -> float:
            cells = {cell for cell in self.column(name)[:2000] if not _NUMBER.fullmatch(cell)}
            return sum(len(c) * (0.1 if c.isascii() and " " not in c else 1) for c in cells)

        return max(self.columns, key=writing)


def from_rows(rows: Rows) -> Table:
    """A table without its title and empty rows. A first row of short labels is its header."""
    rows = body(rows)
    if not rows:
        raise InputError("The table has no rows.")
    width = max(map(len, rows))
    _check_cells(width * len(rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    names = [""] * width
    if len(rows) > 1 and _is_header(rows[0], rows[1:_SAMPLE]):
        names, rows = rows[0], rows[1:]
    repeated = {name for name, count in Counter(names).items() if count > 1 or not name}
    return Table(
        [f"{n or 'column'} {at}" if n in repeated else n for at, n in enumerate(names, 1)], rows
    )


def body(rows: Rows) -> Rows:
    """Rows with their cells trimmed, less the empty ones and any title above the table."""
    rows = [cells for row in rows if any(cells := [cell.strip() for cell in row])]
    filled = [sum(map(bool, row)) for row in rows[:_SAMPLE]]
    usual = max(Counter(filled).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    full = (
        at
        for at, count in enumerate(filled[:_TITLE_ROWS])
        if count >= min(usual, max(2, usual - 1))
    )
    return rows[next(full, 0) :]


def _is_header(first: list[str], below: Rows) -> bool:
    def is_label(at: int, cell: str) -> bool:
        others = [row[at] for row in below]
        if _NUMBER.fullmatch(cell) or cell in others:
            return False
        is_question = cell.endswith(("?", ":")) and len(first) > 1  # as in a survey
        is_short = (
            len(cell.split()) <= 3 and len(cell) <= 40 and not cell.endswith((".", "!", "。"))
        )
        return is_question or is_short

    def stands_out(at: int, cell: str) -> bool:
        others = [row[at] for row in below if row[at]]
        numeric = bool(others) and all(_NUMBER.fullmatch(other) for other in others)
        return bool(cell) and numeric and not _NUMBER.fullmatch(cell)

    cells = list(enumerate(first))
    return all(is_label(*cell) for cell in cells) or any(stands_out(*cell) for cell in cells)


def separator_of(text: str) -> str | None:
    """The mark that cuts most lines into the same number of cells, if there is one."""
    head = text[:200_000]

    def evenness(separator: str) -> tuple[float, float]:
        rows = [row for row in islice(_parse(head, separator), _SAMPLE) if "".join(row).strip()]
        widths = Counter(len(row) for row in rows)
        width = max(widths, key=lambda width: (widths[width], width), default=0)
        if width < 2:
            return 0, 0
        rows = rows[
            next(at for at, row in enumerate(rows) if len(row) == width or at == _TITLE_ROWS) :
        ]
        # In prose a space follows the mark; in a table it seldom does.
        tight = sum(not cell.startswith(" ") for row in rows for cell in row[1:])
        even = sum(len(row) >= width for row in rows) + widths[width]
        return even / (2 * len(rows)), tight / len(rows) / (width - 1)

    scores = {separator: evenness(separator) for separator in _SEPARATORS if separator in head}
    fitting = [
        s for s, (even, tight) in scores.items() if even > 0.95 or (even > 0.6 and tight > 0.5)
    ]
    return max(fitting, key=lambda s: scores[s][0] + min(scores[s][1], 1) / 2, default=None)


def _parse(text: str, separator: str) -> Rows:
    def rows(**dialect: Any) -> Rows:
        return list(csv.reader(io.StringIO(text, newline=None), delimiter=separator, **dialect))

    try:
        return rows(strict=True, skipinitialspace='" ' not in text and f'{separator} "' in text)
    except csv.Error:  # a TSV is often written with no thought for quotation marks
        return rows(quoting=csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL)


def delimited(text: str) -> Rows:
    """The rows of a CSV or TSV. Cells beyond the usual number were one cell, and are rejoined."""
    text = re.sub(r"(?i)\A\"?sep=.\"?\r?\n", "", text.replace("\0", ""))  # Excel's hint
    separator = separator_of(text)
    rows = _parse(text, separator or "\0")
    widths = Counter(len(row) for row in rows[:_SAMPLE] if len(row) > 1)
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    join = (separator or "").join
    return [
        row if len(row) <= width else [*row[: width - 1], join(row[width - 1 :])] for row in rows
    ]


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
            _check_cells(cells := cells + len(row) + 1)
            sheets[-1] += [list(map(text, row))] if row else []
    return max(sheets, key=lambda rows: sum(len(cell) for row in rows for cell in row))


def _check_cells(count: int) -> None:
    if count > limits.TABLE_CELLS:
        raise InputError(f"A table can have at most {limits.TABLE_CELLS:,} cells.")


def from_json(text: str, name: str) -> Table:
    """JSON Lines, or one JSON list. Nested keys become columns such as user.name."""
    records: list[Any] = []
    decoder, gap = json.JSONDecoder(), re.compile(r"[\s\ufeff]*")
    at = 0
    try:
        while (at := gap.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            record, at = decoder.raw_decode(text, at)
            records.append(record)
        if len(records) == 1 and isinstance(records[0], dict):  # such as {"data": [...]}
            lists = [value for value in records[0].values() if isinstance(value, list)]
            records = [max(lists, key=len)] if lists else records
        if len(records) == 1 and isinstance(records[0], list):
            records = records[0]
        flat = [_flatten(record, "") for record in records]
    except json.JSONDecodeError as error:
        raise InputError(
            f"{quoted([name])}, line {error.lineno:,} is not valid JSON: {error.msg}."
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(
            f"{quoted([name])} is nested too deeply, or has too long a number."
        ) from error
    columns = list(dict.fromkeys(key for record in flat for key in record)) or ["text"]
    _check_cells(len(columns) * len(flat))
    return Table(columns, [[record.get(column, "") for column in columns] for record in flat])


def _flatten(value: Any, key: str) -> dict[str, str]:
    if isinstance(value, dict):
        inner = (
            _flatten(item, f"{key}.{name}".lstrip(".").lower()) for name, item in value.items()
        )
        return {name: cell for cells in inner for name, cell in cells.items()}
    if isinstance(value, list):
        value = " ".join(item for item in value if isinstance(item, str))
    return {key or "text": "" if value is None else str(value).encode(errors="replace").decode()}
