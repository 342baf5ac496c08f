"""A CSV that keeps each vector in one cell, as pandas saves a column of lists or arrays."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, quoted
from embeddings.files import tables
from embeddings.files.archives import File
from embeddings.files.documents import decode, read_bytes
from embeddings.library.formats import columns
from embeddings.library.formats.rows import Block

_DECIMAL = r"-?\d++\.\d*+(?:e[-+]?\d++)?"
_IN_BRACKETS = re.compile(
    rf'[,;\t|] ?"?(?:array\(|tensor\()?\[++ *+(?:np\.float\d\d\()?{_DECIMAL}\)?[ ,]++[-\dn.]'
)
_CLOSING = re.compile(r"\.\d*+(?:e[-+]?\d++)?\)? *+\]")
_BARE = re.compile(rf'[,;]"?{_DECIMAL} {_DECIMAL} |[;\t"]{_DECIMAL}, ?{_DECIMAL},')
_WRAPPING = re.compile(r"array|tensor|(?:dtype=)?(?:np\.|torch\.)?float\d\d|[\[\](),;]")
_TOP = 12  # lines


def recognise(head: bytes) -> bool:
    text = columns.glimpse(head)
    lines = _top(text)
    # NumPy wraps a long array over many lines, so the brackets need not be on each of them.
    if any(map(_IN_BRACKETS.search, lines)) and _CLOSING.search(text):
        return True
    return 2 * sum(bool(_BARE.search(line)) for line in lines) > len(lines) > 1


def _top(text: str) -> list[str]:
    return [line for line in text.split("\n", 100)[:100] if line.strip(" \t\r,;")][:_TOP]


def read(file: File, notes: list[str]) -> Iterator[Block]:
    import pyarrow as pa

    text, _ = decode(read_bytes(file), file.name)
    # The commas inside the vectors are as even as any, so they are hidden from the guess.
    hidden = "\n".join(re.sub(r"(?<=[\d)]), ?(?=-?\d++\.|np\.)", " ", line) for line in _top(text))
    separator = tables.separator_of(text if '"[' in hidden else hidden) or ","
    table = tables.from_text(text, tables.Shape(separator))
    if not table.rows or len(table.columns) < 2:
        raise columns.no_vectors(file.name)
    notes.append(f"Each vector is in one cell. {table.guess}")
    named: dict[str, Any] = {name: table.column(name) for name in table.columns}
    listed = max(named, key=lambda name: len(re.findall(_DECIMAL, named[name][0][:1000])))
    numbered = zip(table.row_numbers, named[listed], strict=True)
    named[listed] = [_cell_vector(cell, file.name, number) for number, cell in numbered]
    yield from columns.blocks(pa.table(named).to_batches(columns.BATCH), file.name, notes)


def _cell_vector(cell: str, name: str, row: int) -> Floats:
    where = f"{quoted([name])}, row {row:,}"
    if "..." in cell:
        raise InputError(
            f"{where} has “...” in place of most of its numbers, as NumPy prints a long array. "
            "Save it again with each vector as a list: vector.tolist()."
        )
    try:
        return np.array(_WRAPPING.sub(" ", cell).split(), dtype=np.float64)
    except ValueError as error:
        raise InputError(f"{where} holds {quoted([cell])} where numbers should be.") from error
