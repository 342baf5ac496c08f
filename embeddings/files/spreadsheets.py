"""CSV that a spreadsheet opens as text, never as formulas."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")


def guard(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would calculate.

    >>> guard("=1+1"), unguard(guard("=1+1")), guard("king")
    ("'=1+1", '=1+1', 'king')
    """
    return "'" + text if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A table with the byte-order mark that makes Excel read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [guard(cell) if isinstance(cell, str) else cell for cell in row] for row in [header, *rows]
    )
    return text.getvalue().encode("utf-8-sig")
