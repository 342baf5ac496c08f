"""Text cut into cells at a given separator, and cells read as numbers. Nothing here guesses."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache

Row = list[str]

SPACE = " "  # as a separator, it stands for any run of spaces and tabs
# This is for pandas as well, whose patterns know no ++. It takes in #DIV/0! and the like.
MISSING = r"(?i:[-?.]?|na|n/a|nan|null|none|#(?:n/a|[a-z/0]{3,12}[!?]))"
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})++(\.\d++)?")
_THOUSANDS_BY_POINTS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})++")
_NUMBER = re.compile(
    r"(?i)[-+]?((\d++[.,]?\d*+|[.,]\d++)(e[-+]?\d++)?|nan|inf|infinity)", flags=re.ASCII
)
_BLANKS = " \t\r"
_GROUPING = re.compile(r"(?<=\d)[ '](?=\d{3})|(?<=\d)\.(?=\d{3}(\.\d{3}){0,5},)")


def rows(text: str, separator: str) -> Iterator[Row]:
    """Each row in turn. An empty line is a row too, so rows are numbered as in a spreadsheet.

    The csv module will not do: it lets a stray quotation mark swallow the rows below, and it
    refuses a long cell unless a limit is raised for the whole process.

    >>> list(rows('a,"b, ""c"" d"\\n"stray,e', ","))
    [['a', 'b, "c" d'], ['"stray', 'e']]
    """
    start = 0
    while start < len(text):
        end = text.find("\n", start)
        line = text[start:] if end < 0 else text[start:end]
        if '"' in line:
            row, start = _quoted_row(text, start, separator)
        else:
            row, start = cut(line, separator), start + len(line) + 1
        yield row


def cut(line: str, separator: str) -> Row:
    """One line's cells, with no regard for quotation marks."""
    if separator == SPACE:
        return re.findall(r"[^ \t]+", line)
    return line.split(separator)


def _quoted_row(text: str, start: int, separator: str) -> tuple[Row, int]:
    """The row that begins at `start`, and where the next begins."""
    row = []
    for cell in _cell_pattern(separator).finditer(text, start):
        inside, plain, ending = cell.groups()
        row.append(plain if inside is None else inside.replace('""', '"'))
        if ending.endswith("\n"):
            return row, cell.end()
        if not ending:
            break
    return row, len(text)


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    """A quoted cell or else a plain one, and what ends it."""
    mark = re.escape(separator)
    any_text, one_line, no_tab = (f'(?:[^"{banned}]++|"")*+' for banned in ("", r"\n", r"\t"))
    if separator == SPACE:
        return re.compile(rf'[ \t]*+(?:"({one_line})"|([^ \t\n]*+))([ \t]*+\n|[ \t]|\Z)')
    # A TSV is often written with no thought for quoting, so there a quote never hides whole rows.
    inside = f"{one_line}|{no_tab}" if separator == "\t" else any_text
    return re.compile(rf'(?: *+"({inside})" *+|([^{mark}\n]*+))({mark}|\n|\Z)')


def plain(cell: str) -> str:
    """A number as Python reads it, whichever decimal mark or minus sign it was saved with."""
    return cell.strip(_BLANKS).replace(",", ".").replace("−", "-")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(plain(cell)))


def is_decimal(cell: str) -> bool:
    return "." in plain(cell) and is_number(cell)


def is_missing(cell: str) -> bool:
    """Whether a cell is empty, or says that it has no value."""
    return bool(re.fullmatch(MISSING, cell))


def numbers(column: list[str], separator: str | None) -> list[float | None] | None:
    """A column as numbers, with None where a cell has none; or None if most hold words.

    A comma marks thousands only if it can do so in every cell, and semicolons do not divide them.

    >>> numbers(["1,200", "35", "n/a"], ","), numbers(["1,200", "1.200,5"], ";")
    ([1200.0, 35.0, None], [1.2, 1200.5])
    """
    column = [unicodedata.normalize("NFKC", cell).removesuffix("%") for cell in column]
    column = [_GROUPING.sub("", cell) for cell in column]
    if separator != ";" and all(_THOUSANDS.fullmatch(cell) for cell in column if "," in cell):
        column = [cell.replace(",", "") for cell in column]
    elif any("," in cell and is_number(cell) for cell in column):  # so a point is no decimal mark
        column = [c.replace(".", "") if _THOUSANDS_BY_POINTS.fullmatch(c) else c for c in column]
    values = (float(plain(cell)) if is_number(cell) else math.nan for cell in column)
    found = [value if math.isfinite(value) else None for value in values]
    filled = sum(not is_missing(cell) for cell in column)
    return found if 2 * (len(found) - found.count(None)) > filled else None
