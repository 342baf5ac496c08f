"""CSV, TSV, spreadsheets and JSON as rows of text, however they were saved."""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from statistics import multimode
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
    _check_cells(width * len(rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    used = [at for at in range(width) if any(row[at] for row in rows)]
    rows = [[row[at] for at in used] for row in rows] if len(used) < width else rows
    names = [""] * len(used)
    if (
        len(rows) > 2
        and _stands_out(rows[1], rows[2:_SAMPLE])
        and _are_labels(rows[0], rows[2:_SAMPLE])
    ):
        rows = rows[1:]  # the upper row of a header in two
    if len(rows) > 1 and (
        _are_labels(rows[0], rows[1:_SAMPLE]) or _stands_out(rows[0], rows[1:_SAMPLE])
    ):
        names, rows = rows[0], rows[1:]
    repeated = {name for name, count in Counter(names).items() if count > 1 or not name}
    return Table(
        [f"{n or 'column'} {at}" if n in repeated else n for at, n in enumerate(names, 1)], rows
    )


def body(rows: Rows) -> Rows:
    """Rows with their cells trimmed, less the empty ones and any title above the table."""
    rows = [cells for row in rows if any(cells := [cell.strip() for cell in row])]
    filled = [sum(map(bool, row)) for row in rows[:_SAMPLE]]
    usual = _usual(filled)
    full = (
        at
        for at, count in enumerate(filled[:_TITLE_ROWS])
        if count >= min(usual, max(2, usual - 1))
    )
    return rows[next(full, 0) :]


def _usual(widths: list[int]) -> int:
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


def separator_of(text: str) -> str | None:
    """The mark that cuts most lines into the same number of cells, if there is one."""
    head = text[:200_000]

    def evenness(separator: str) -> tuple[float, float]:
        rows = [row for row in _parse(head, separator)[:_SAMPLE] if "".join(row).strip()]
        widths = [len(row) for row in rows]
        if (width := _usual(widths)) < 2:
            return 0, 0
        rows = rows[min(widths.index(width), _TITLE_ROWS) :]
        # In prose a space follows the mark; in a table it seldom does.
        tight = sum(not cell.startswith(" ") for row in rows for cell in row[1:])
        even = sum(len(row) >= width for row in rows) + widths.count(width)
        return even / (2 * len(rows)), tight / len(rows) / (width - 1)

    scores = {separator: evenness(separator) for separator in _SEPARATORS if separator in head}
    fitting = [
        s for s, (even, tight) in scores.items() if even > 0.95 or (even > 0.6 and tight > 0.5)
    ]
    return max(fitting, key=lambda s: scores[s][0] + min(scores[s][1], 1) / 2, default=None)


def _parse(text: str, separator: str) -> Rows:
    """A line whose quotation mark is never closed is cut as it stands, and swallows no other."""
    lines = io.StringIO(text, newline=None).readlines()
    is_spaced = '" ' not in text and f'{separator} "' in text
    rows: Rows = []
    done = 0
    while done < len(lines):
        start, rest = done, (lines[at] for at in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=is_spaced)
        with suppress(csv.Error):
            for row in reader:
                spans_lines = start + reader.line_num > done + 1
                if spans_lines and separator == "\t" and any("\t" in cell for cell in row):
                    break  # a TSV is often written with no thought for quotation marks
                rows.append(row)
                done = start + reader.line_num
        if done < len(lines):
            rows.append(lines[done].rstrip("\n").split(separator))
            done += 1
    return rows


def delimited(text: str) -> Rows:
    """The rows of a CSV or TSV. Surplus cells were one with unquoted commas, and are rejoined."""
    text = re.sub(r"(?i)\A\"?sep=.\"?\r?\n", "", text.replace("\0", ""))  # Excel's hint
    separator = separator_of(text) or "\0"
    rows = _parse(text, separator)
    width = _usual([len(row) for row in rows[:_SAMPLE] if len(row) > 1]) or 1
    regular = [row for row in rows[:_SAMPLE] if len(row) == width]
    at = max(range(width), key=lambda column: sum(len(row[column]) for row in regular))
    for row in rows:
        if (surplus := len(row) - width) > 0:
            row[at : at + surplus + 1] = [separator.join(row[at : at + surplus + 1])]
    return rows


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
        flat = [
            _flatten(each, "") for each in (_records(records[0]) if len(records) == 1 else records)
        ]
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


def _records(whole: Any) -> list[Any]:
    """The records of one JSON value: a list, a table by columns, or records by their keys."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    parts = list(whole.values())
    columns = [list(part.values()) if isinstance(part, dict) else part for part in parts]
    if not parts or not all(isinstance(column, list) for column in columns):
        lists = [
            part for part in parts if isinstance(part, list) and part and isinstance(part[0], dict)
        ]
        return max(lists, key=len, default=[whole])  # such as {"version": 1, "data": [...]}
    is_by_columns = all(isinstance(part, list) or all(map(str.isdigit, part)) for part in parts)
    if is_by_columns and len({*map(len, columns)}) == 1:
        return [dict(zip(whole, row, strict=True)) for row in zip(*columns, strict=True)]
    return [each for part in parts for each in (part if isinstance(part, list) else [part])]


def _flatten(value: Any, key: str) -> dict[str, str]:
    """A record's cells. What a list holds goes into one cell, a line for each item."""
    if isinstance(value, dict):
        inner = [
            _flatten(item, f"{key}.{name}".lstrip(".").lower()) for name, item in value.items()
        ]
    elif isinstance(value, list):
        inner = [_flatten(item, key) for item in value]
    else:
        return {
            key or "text": "" if value is None else str(value).encode(errors="replace").decode()
        }
    lines = defaultdict(list)
    for cells in inner:
        for name, cell in cells.items():
            lines[name].append(cell)
    # A list of single words is a sentence that was already tokenised.
    return {
        name: ("\n" if " " in "".join(each) else " ").join(each) for name, each in lines.items()
    }
