"""Text cut into cells at a given separator, and cells read as numbers. Nothing here guesses."""

import re
from collections.abc import Iterator
from functools import cache

Row = list[str]

SPACE = " "  # as a separator, it stands for any run of spaces and tabs
_NUMBER = re.compile(
    r"(?i)[-+]?((\d++[.,]?\d*+|[.,]\d++)(e[-+]?\d++)?|nan|inf|infinity)", flags=re.ASCII
)
_BLANKS = " \t\r"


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
