"""A space as the bytes of a .wordscope file."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import Any

import msgspec
import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from embeddings.core.progress import report
from embeddings.library import streams, whole
from embeddings.library.formats.rows import BLOCK_BYTES
from embeddings.space.space import Space
from embeddings.space.written import Documents


def chunks(space: Space, *, with_text: bool) -> Iterator[bytes]:
    """Without the text goes the whole history, since its tokens spell the text out."""
    history = space.history if with_text else None
    card = space.card if with_text else space.card.without_text()
    training = whole.portable(card.training or card.recipe)
    card = replace(card, words=len(space), dimensions=space.dimensions)
    if history is None:
        card = replace(card, training=None, recipe=training)
    else:
        card = replace(card, training=training)
    fields = {name: value for name, value in asdict(card).items() if name in whole.FIELDS}
    members: dict[str, Iterable[bytes]] = {
        whole.CARD: [json.dumps({"version": whole.VERSION, **fields}, indent=2).encode()],
        whole.WORDS: [msgspec.json.encode(space.words)],
        whole.VECTORS: _npy(space.vectors),
    }
    if history is not None:
        arrays = history.to_arrays()
        if history.documents is not None:
            del arrays["documents"]  # an Arrow stream, which is too rich a format to take on trust
            members[whole.DOCUMENTS] = [_columns(history.documents)]
        members |= {f"{name}.npy": _npy(array) for name, array in arrays.items()}
    # Floats hardly compress, and a file that is not packed never meets the limit on unpacking.
    return streams.zipped(members, zipfile.ZIP_STORED)


def _npy(array: NDArray[Any]) -> Iterator[bytes]:
    array = np.ascontiguousarray(array)
    header = io.BytesIO()
    npy.write_array_header_1_0(header, npy.header_data_from_array_1_0(array))
    yield header.getvalue()
    data = array.reshape(-1).view(np.uint8)
    for start in range(0, len(data), BLOCK_BYTES):
        report(start / len(data), "Writing")
        yield data[start : start + BLOCK_BYTES].tobytes()


def _columns(documents: Documents) -> bytes:
    table, columns = documents.table, []
    for name, column in zip(table.column_names, table.columns, strict=True):
        kind = str(column.type) if str(column.type) in whole.COLUMN_TYPES else "large_string"
        plain = column.cast("int64" if kind.startswith("timestamp") else kind)
        if kind == "large_string":
            plain = plain.fill_null("")
        columns.append({"name": name, "type": kind, "values": plain.to_pylist()})
    return msgspec.json.encode(columns)
