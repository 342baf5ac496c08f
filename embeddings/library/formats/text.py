"""Vectors as lines of text: GloVe, word2vec, fastText's .vec, CSV and TSV.

pyarrow parses each block of lines. A block that it rejects is read again line by line, which
either makes sense of it (a word with spaces, say) or names the line at fault.

Lines are split on the newline byte alone and handled as Latin-1, which maps each byte to one
character: a word may hold U+0085 or U+00A0, and is decoded properly only once it is cut out.
"""

import codecs
import re
from collections.abc import Iterator

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import File
from embeddings.files.encodings import encoding_of, sure_encoding_of
from embeddings.files.spreadsheets import unguard
from embeddings.library.formats import layout as layouts
from embeddings.library.formats.layout import Layout
from embeddings.library.formats.rows import (
    BLOCK_BYTES,
    LARGEST,
    Block,
    check_shape,
    compare_with_header,
    usable,
)

_LONGEST_LINE = 1 << 20
_UNCUT = 48  # word2vec's tools cut longer words, maybe inside a character


class ProseError(InputError):
    """A file of sentences, which can be trained on but holds no vectors."""


def recognise(head: bytes) -> bool:
    return _layout(head) is not None


def is_all_numbers(head: bytes) -> bool:
    """Whether this could be a bare table of numbers, like the Projector's vectors.tsv."""
    layout = _layout(head, bare=True)
    return layout is not None and layout.labels == 0


def has_no_words(head: bytes) -> bool:
    """Whether it must be, since its first column is not even of whole numbers."""
    layout = _layout(head)
    return layout is not None and layout.labels == 0


def read(file: File, notes: list[str], *, bare: bool = False) -> Iterator[Block]:
    layout = _layout(file.head, bare=bare)
    if layout is None:
        if encoding_of(file.head) is None:
            raise InputError(f"{quoted([file.name])} is not in any format of word vectors.")
        raise ProseError(
            f"{quoted([file.name])} holds prose, not vectors: each line should be a word and then "
            "its numbers. To make vectors from text, train on it."
        )
    check_shape(file.name, layout.promised or 0, layout.dimensions)
    above = [layouts.fields(line, layout.separator) for line in layout.preamble]
    if layout.promised is None and any(0 < len(cells) < layout.dimensions for cells in above):
        notes.append(
            f"The vectors start on line {len(layout.preamble) + 1}; what is above is skipped."
        )
    line, found = len(layout.preamble) + 1, 0
    for block in _blocks_of_lines(file, skip=len(layout.preamble)):
        lines = block.count(b"\n")
        words, vectors = _parse_quickly(block, layout, lines) or _parse_carefully(
            block, layout, f"{quoted([file.name])}, line", line
        )
        line, found = line + lines, found + len(words)
        if words:
            yield _decode(file.name, words, layout, notes), vectors
    if layout.promised is not None:
        compare_with_header(layout.promised, found, notes)


def _as_bytes_of_lines(chunks: Iterator[bytes], head: bytes) -> Iterator[bytes]:
    """The same text with one byte for each digit and separator, and a newline after each line."""
    wide = (b"\0" in head[:100] and encoding_of(head[: len(head) // 4 * 4])) or ""
    if wide.lower().startswith(("utf-16", "utf-32")):
        chunks = (text.encode() for text in codecs.iterdecode(chunks, wide, "replace"))
    for index, chunk in enumerate(chunks):
        data = chunk.removeprefix(codecs.BOM_UTF8) if index == 0 else chunk
        yield data if b"\n" in head else data.replace(b"\r", b"\n")


def _layout(head: bytes, *, bare: bool = False) -> Layout | None:
    lines = b"".join(_as_bytes_of_lines(iter([head]), head)).decode("latin-1").split("\n")
    whole = lines[:-1] if len(head) >= 1 << 17 else lines  # the last may be cut
    return layouts.judge(whole, bare=bare)


def _blocks_of_lines(file: File, skip: int) -> Iterator[bytes]:
    rest = b""
    for chunk in _as_bytes_of_lines(iter(lambda: file.stream.read(BLOCK_BYTES), b""), file.head):
        data = rest + (chunk.split(b"\n", skip)[-1] if skip else chunk)
        end, skip = data.rfind(b"\n") + 1, 0
        rest = data[end:]
        if len(rest) > _LONGEST_LINE:
            raise InputError(f"{quoted([file.name])} has a line of more than a million characters.")
        if end:
            yield data[:end]
    if rest:
        yield rest + b"\n"


def _parse_quickly(block: bytes, layout: Layout, lines: int) -> tuple[list[bytes], Floats] | None:
    import pyarrow as pa
    from pyarrow import csv

    labels = {f"label {n}": pa.binary() for n in range(layout.labels)}
    numbers = {str(n): pa.float32() for n in range(layout.dimensions)}
    first = block[: block.index(b"\n")].rstrip(b"\r")
    trailing = {"end": pa.null()} if first.endswith(layout.separator.encode()) else {}
    types = labels | numbers | trailing
    try:
        table = csv.read_csv(
            pa.py_buffer(block),
            csv.ReadOptions(column_names=list(types), block_size=1 << 21),
            csv.ParseOptions(
                delimiter=layout.separator, quote_char=layout.separator != " " and '"'
            ),
            csv.ConvertOptions(column_types=types, null_values=[""]),
        )
    except pa.ArrowInvalid:
        return None
    columns = table.select(list(numbers))
    if table.num_rows != lines or any(column.null_count for column in columns.columns):
        return None
    vectors = np.vstack([np.from_dlpack(batch.to_tensor()) for batch in columns.to_batches()])
    words = table.column(layout.word_column).to_pylist() if labels else [b""] * lines
    return (words, vectors) if usable(vectors) else None


def _parse_carefully(
    block: bytes, layout: Layout, where: str, first: int
) -> tuple[list[bytes], Floats]:
    words, rows, size = [], [], layout.dimensions
    for number, line in enumerate(block.decode("latin-1").split("\n"), first):
        if not (cells := layouts.fields(line, layout.separator)):
            continue
        labels, values = cells[:-size], cells[-size:]
        try:
            row = [float(layouts.plain(value)) for value in values]
        except ValueError:
            row = []
        extra = labels[layout.labels :]
        if len(row) != size or len(labels) < layout.labels or any(map(layouts.is_decimal, extra)):
            if line.startswith("#") and not any(map(layouts.is_decimal, cells)):
                continue
            raise InputError(f"{where} {number:,} {_fault(cells, layout)}.")
        if odd := [value for value in row if not abs(value) < LARGEST]:
            raise InputError(f"{where} {number:,} holds {odd[0]}, which is not a usable number.")
        if layout.labels == 1:
            labels = [layout.separator.join(labels).lstrip(" " if layout.separator == " " else "")]
        words.append(labels[layout.word_column].encode("latin-1") if labels else b"")
        rows.append(row)
    return words, np.array(rows, dtype=np.float32).reshape(-1, size)


def _fault(cells: list[str], layout: Layout) -> str:
    values = cells[layout.labels :]
    odd = [value for value in values if not layouts.is_number(value)]
    if odd and len(values) == layout.dimensions:
        shown = odd[0].encode("latin-1").decode(errors="replace")
        return f"holds {quoted([shown])} where a number should be"
    count = len(values) - len(odd)
    return f"has {count} number{'' if count == 1 else 's'}, not {layout.dimensions}"


def _decode(name: str, raw: list[bytes], layout: Layout, notes: list[str]) -> list[str]:
    joined = b"\n".join(raw)
    evidence = b"\n".join(w for w in raw if not w.isascii() or len(raw) < 1000 if len(w) < _UNCUT)
    encoding = "utf-8" if evidence.isascii() else sure_encoding_of(evidence, name) or "utf-8"
    note = f"The words are not in UTF-8, and were read as {encoding}."
    if not re.match("(?i)utf-8", encoding) and note not in notes:
        notes.append(note)
    words = joined.decode(encoding, errors="replace").split("\n")
    if len(words) != len(raw):
        raise InputError("The words of this file are in an encoding that cannot be told.")
    return [unguard(word) for word in words] if layout.separator in ",;" else words
