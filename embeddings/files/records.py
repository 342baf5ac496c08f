"""JSON and JSON Lines as a table, whichever way their records were laid out."""

import json
import re
from collections import defaultdict
from typing import Any

from embeddings.core.errors import InputError
from embeddings.files.extraction import Extract
from embeddings.files.tables import Table, check_cells

_ASSIGNMENT = r"window\.[\w.]{1,80} ?= ?"  # Twitter's archive is JSON with this before it
START = re.compile(rf'{_ASSIGNMENT}\[|(\[\s*+)?\{{\s*+"')
BESIDE = "fields beside the records"
_VALUE = re.compile(r"[^\s\ufeff;]")


def from_json(text: str) -> Extract:
    """JSON Lines, or one JSON list. Nested keys become columns such as user.name."""
    try:
        values = _values(re.sub(rf"\A{_ASSIGNMENT}", "", text))
        if len(values) == 1 and (chat := _telegram(values[0])):
            return chat
        records, others = _records(values[0]) if len(values) == 1 else (values, [])
        table = table_of([_flatten(_unwrapped(each), "") for each in records])
        return Extract(table, "JSON", left_out={BESIDE: others})
    except json.JSONDecodeError as error:
        raise InputError(f"Its line {error.lineno:,} is not valid JSON: {error.msg}.") from error
    except InputError:
        raise
    except (RecursionError, ValueError) as error:
        raise InputError("It is nested too deeply, or has too long a number.") from error


def table_of(records: list[dict[str, str]]) -> Table:
    columns = list(dict.fromkeys(key for record in records for key in record)) or ["text"]
    check_cells(len(columns) * len(records))
    return Table(columns, [[record.get(column, "") for column in columns] for record in records])


def _values(text: str) -> list[Any]:
    """The JSON values in a text, one after another."""
    values, decoder, at = [], json.JSONDecoder(), 0
    while start := _VALUE.search(text, at):
        value, at = decoder.raw_decode(text, start.start())
        values.append(value)
    return values


def _unwrapped(record: Any) -> Any:
    """A tweet without the wrapper that Twitter's archive puts around it."""
    return record["tweet"] if isinstance(record, dict) and list(record) == ["tweet"] else record


def _telegram(whole: Any) -> Extract | None:
    """Telegram's export of one chat or of all. It cuts a message wherever its style changes."""
    if not isinstance(whole, dict):
        return None
    chats = whole["chats"].get("list") if isinstance(whole.get("chats"), dict) else [whole]
    rows, wordless = [], []
    try:
        for chat in chats:
            for message in chat["messages"]:
                pieces = message["text"] if isinstance(message["text"], list) else [message["text"]]
                text = "".join(each if isinstance(each, str) else each["text"] for each in pieces)
                cells = [chat.get("name"), message.get("from"), message["date"], text]
                if message["type"] != "service" and text:
                    rows.append([_cell(each) for each in cells])
                else:
                    wordless.append(_cell(message.get("action") or message.get("media_type")))
    except (KeyError, TypeError, AttributeError):  # it is some other JSON
        return None
    if not rows:
        return None
    table = Table(["chat", "sender", "date", "text"], rows)
    left_out = {"notices and media": wordless}
    return Extract(table, "chat", "paragraphs", left_out, text_column="text")


def _cell(value: Any) -> str:
    """JSON can spell half of a surrogate pair, which is no character."""
    return "" if value is None else str(value).encode(errors="replace").decode()


def _records(whole: Any) -> tuple[list[Any], list[str]]:
    """The records of one JSON value, and whatever stands beside them.

    They may be a list, a table by columns, or records by their keys.
    """
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole], []
    parts = list(whole.values())
    columns = [list(part.values()) if isinstance(part, dict) else part for part in parts]
    if not parts or not all(isinstance(column, list) for column in columns):
        return _records_among_fields(whole)
    is_by_columns = all(isinstance(part, list) or all(map(str.isdigit, part)) for part in parts)
    if is_by_columns and len({*map(len, columns)}) == 1:
        return [dict(zip(whole, row, strict=True)) for row in zip(*columns, strict=True)], []
    return [each for part in parts for each in (part if isinstance(part, list) else [part])], []


def _records_among_fields(whole: dict[str, Any]) -> tuple[list[Any], list[str]]:
    """As in {"version": 1, "train": […], "test": […]}: the longest list, and those like it."""
    lists = {
        name: part
        for name, part in whole.items()
        if isinstance(part, list) and part and isinstance(part[0], dict)
    }
    if not lists:
        return [whole], []
    fields = max(lists.values(), key=len)[0].keys()
    alike = [name for name, part in lists.items() if part[0].keys() == fields]
    others = [_cell(f"{name}: {part}") for name, part in whole.items() if name not in alike]
    return [record for name in alike for record in lists[name]], others


def _flatten(value: Any, key: str) -> dict[str, str]:
    """A record's cells. What a list holds goes into one cell, a line for each item."""
    if isinstance(value, dict):
        inner = [
            _flatten(item, f"{key}.{name}".lstrip(".").lower()) for name, item in value.items()
        ]
    elif isinstance(value, list):
        inner = [_flatten(item, key) for item in value]
    else:
        return {key or "text": _cell(value)}
    lines = defaultdict(list)
    for cells in inner:
        for name, cell in cells.items():
            lines[name].append(cell)
    # A list of single words is a sentence that was already tokenised.
    return {
        name: ("\n" if " " in "".join(each) else " ").join(each) for name, each in lines.items()
    }
