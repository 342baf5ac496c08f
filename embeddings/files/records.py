"""JSON and JSON Lines as a table, whichever way their records were laid out."""

import json
import re
from collections import defaultdict
from typing import Any

from embeddings.core.errors import InputError, quoted
from embeddings.files.tables import Table, check_cells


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
    check_cells(len(columns) * len(flat))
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
