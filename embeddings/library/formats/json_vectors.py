"""Vectors in JSON or JSON Lines, in the layouts that JavaScript, Python and pandas give them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import File
from embeddings.files.documents import decode, read_bytes
from embeddings.library.formats import columns
from embeddings.library.formats.rows import Block

_START = re.compile(r'\s*+(\[\s*+)?\{\s*+"[^"\n]*+"\s*+:|\s*+\[\s*+\[\s*+"')


def recognise(head: bytes) -> bool:
    return bool(_START.match(columns.glimpse(head)))


def shows_numbers(head: bytes) -> bool:
    """Whether it is plainly vectors, and not the settings that were packed beside them."""
    return recognise(head) and bool(re.search(r"\[\s*+-?\d++\.\d", columns.glimpse(head)))


def read(file: File, notes: list[str]) -> Iterator[Block]:
    import pyarrow as pa

    text, _ = decode(read_bytes(file), file.name)
    try:
        table = pa.table(_columns_of(_parsed(text)))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{quoted([file.name])}, line {error.lineno:,} is not valid JSON: {error.msg}."
        ) from error
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise columns.no_vectors(file.name) from error
    yield from columns.blocks(table.to_batches(columns.BATCH), file.name, notes)


def _parsed(text: str) -> Any:
    """One JSON value, or JSON Lines as a list."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    return [json.loads(line) for line in text.split("\n") if line.strip()]


def _columns_of(whole: Any) -> dict[str, list[Any]]:
    if isinstance(whole, list):
        if all(isinstance(row, list) for row in whole):  # [["king", [0.1, 0.2]], …]
            whole = [dict(enumerate(row)) for row in whole]
        if all(isinstance(row, dict) and len(row) == 1 for row in whole):  # {"king": […]} a line
            return _columns_of({word: row[word] for row in whole for word in row})
        records = [dict(row) for row in whole]  # [{"word": "king", "vector": […]}, …]
        return {str(key): [record.get(key) for record in records] for key in records[0]}

    parts: dict[str, Any] = {key: v for key, v in whole.items() if v and isinstance(v, list | dict)}
    if parts and all(map(_is_vector, parts.values())):  # {"king": [0.1, 0.2], …}
        vectors = [list(v.values()) if isinstance(v, dict) else v for v in whole.values()]
        return {"word": list(whole), "vector": vectors}
    if {"schema", "data"} == parts.keys():  # pandas' "table"
        return _columns_of(parts["data"])
    if len(parts) == 1:  # {"version": 1, "vectors": …}
        return _columns_of(*parts.values())
    if {"columns", "index", "data"} == parts.keys():  # pandas' "split"
        by_name = zip(map(str, parts["columns"]), zip(*parts["data"], strict=True), strict=True)
        return {name: list(column) for name, column in by_name} | {"index": parts["index"]}
    if all(isinstance(part, dict) for part in parts.values()):  # pandas' default: by column
        index = list(next(iter(parts.values()), {}))
        named = {key: [part.get(row) for row in index] for key, part in parts.items()}
        return named if all(map(str.isdigit, index)) else {"index": index} | named
    return {key: part for key, part in parts.items() if isinstance(part, list)}


def _is_vector(value: list[Any] | dict[str, Any]) -> bool:
    if isinstance(value, dict):
        return all(map(str.isdigit, value)) and _is_vector(list(value.values()))
    return isinstance(value[0], int | float)
