"""Vectors as lines of text: GloVe, word2vec, fastText's .vec, CSV and TSV.

pyarrow parses each block of lines. A block that it rejects is read again line by line, which
either makes sense of it (a word with spaces, say) or names the line at fault.

Lines are split on the newline byte alone, since a word may hold U+0085 or U+00A0. Bytes that are
not UTF-8 are carried along unchanged, and a word's encoding is judged once it has been cut out.
"""

import codecs
import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from embeddings.core import limits
from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, counted, quoted
from embeddings.files.archives import File
from embeddings.files.cells import SPACE, Row, is_decimal, is_number, plain
from embeddings.files.encodings import encoding_of, sure_encoding_of
from embeddings.files.spreadsheets import unguard
from embeddings.library.formats import layout as layouts
from embeddings.library.formats.layout import Layout
from embeddings.library.formats.rows import (
    BLOCK_BYTES,
    Block,
    ProseError,
    check_shape,
    compare_with_header,
    usable,
)

_KEEP = "surrogateescape"
_UNCUT = 48  # word2vec's tools cut longer words, maybe inside a character


def recognise(head: bytes) -> bool:
    return _layout(head) is not None


def is_all_numbers(head: bytes) -> bool:
    """Whether this could be a bare table of numbers, like the Projector's vectors.tsv."""
    layout = _layout(head, bare=True)
    return layout is not None and layout.word_column is None


def has_no_words(head: bytes) -> bool:
    """Whether it must be, since its first column is not even of whole numbers."""
    layout = _layout(head)
    return layout is not None and layout.word_column is None


def read(file: File, notes: list[str], *, bare: bool = False) -> Iterator[Block]:
    layout = _layout(file.head, bare=bare)
    if layout is None:
        if encoding_of(file.head) is None:
            raise InputError(f"{quoted([file.name])} is not in any format of word vectors.")
        raise ProseError(
            f"{quoted([file.name])} holds prose or some other table, not vectors: each line should "
            "be a word and then its numbers. To make vectors from text, train on it."
        )
    check_shape(file.name, layout.promised or 0, layout.dimensions)
    notes += [note.encode(errors="replace").decode() for note in layout.notes]
    line, found = layout.preamble + 1, 0
    for block in _blocks_of_lines(file, skip=layout.preamble):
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


@lru_cache(4)
def _layout(head: bytes, *, bare: bool = False) -> Layout | None:
    lines = b"".join(_as_bytes_of_lines(iter([head]), head)).decode(errors=_KEEP).split("\n")
    whole = lines[:-1] if len(head) >= 1 << 17 else lines  # the last may be cut
    return layouts.judge(whole, bare=bare)


def _blocks_of_lines(file: File, skip: int) -> Iterator[bytes]:
    rest = b""
    for chunk in _as_bytes_of_lines(iter(lambda: file.stream.read(BLOCK_BYTES), b""), file.head):
        data = rest + (chunk.split(b"\n", skip)[-1] if skip else chunk)
        end, skip = data.rfind(b"\n") + 1, 0
        rest = data[end:]
        if len(rest) > limits.VECTOR_LINE_BYTES:
            longest = limits.size(limits.VECTOR_LINE_BYTES)
            raise InputError(f"{quoted([file.name])} has a line of more than {longest}.")
        if end:
            yield data[:end]
    if rest:
        yield rest + b"\n"


def _parse_quickly(block: bytes, layout: Layout, lines: int) -> tuple[list[bytes], Floats] | None:
    import pyarrow as pa
    from pyarrow import csv

    if layout.is_quoted and layout.separator == SPACE and b'\\"' in block:
        return None
    before = {f"before {n}": pa.binary() for n in range(layout.before)}
    numbers = {str(n): pa.float32() for n in range(layout.dimensions)}
    after = {f"after {n}": pa.binary() for n in range(layout.after)}
    first = block[: block.index(b"\n")].rstrip(b"\r")
    if not after and first.endswith(layout.separator.encode()):
        after = {"nothing": pa.null()}
    types = before | numbers | after
    try:
        table = csv.read_csv(
            pa.py_buffer(block),
            csv.ReadOptions(column_names=list(types), block_size=1 << 21),
            csv.ParseOptions(
                delimiter=layout.separator, quote_char='"' if layout.is_quoted else False
            ),
            csv.ConvertOptions(column_types=types, null_values=[""]),
        )
    except pa.ArrowInvalid:
        return None
    columns = table.select(list(numbers))
    if table.num_rows != lines or any(column.null_count for column in columns.columns):
        return None
    vectors = np.vstack([np.from_dlpack(batch.to_tensor()) for batch in columns.to_batches()])
    words = [b""] * lines
    if layout.word_column is not None:
        words = table.column(layout.word_column).to_pylist()
    return (words, vectors) if usable(vectors) else None


def _parse_carefully(
    block: bytes, layout: Layout, where: str, first: int
) -> tuple[list[bytes], Floats]:
    words, rows = [], []
    for number, line in enumerate(block.decode(errors=_KEEP).split("\n"), first):
        if not (cells := layouts.fields(line, layout.separator, layout.is_quoted)):
            continue
        if line.startswith(" ") and len(cells) == layout.dimensions and layout.before:
            cells = ["", *cells]  # the word itself was a space
        if (parts := _word_and_numbers(cells, layout)) is None:
            if line.startswith(("#", "```")) and not any(map(is_decimal, cells)):
                continue
            raise InputError(f"{where} {number:,} {_fault(cells, layout)}.")
        word, row = parts
        if odd := [value for value in row if not abs(value) < limits.VECTOR_NUMBER]:
            raise InputError(f"{where} {number:,} holds {odd[0]}, which is not a usable number.")
        words.append(word.encode(errors=_KEEP))
        rows.append(row)
    return words, np.array(rows, dtype=np.float32).reshape(-1, layout.dimensions)


def _word_and_numbers(cells: Row, layout: Layout) -> tuple[str, list[float]] | None:
    """A word can hold anything, even the separator, so numbers are counted from the far end."""
    start = layout.before if layout.after else len(cells) - layout.dimensions
    stop = start + layout.dimensions
    surplus = cells[layout.before : start] + cells[stop + layout.after :]
    if start < layout.before or stop > len(cells) or any(map(is_decimal, surplus)):
        return None
    try:
        row = [float(plain(value)) for value in cells[start:stop]]
    except ValueError:
        return None
    at = layout.word_column
    if at is None:
        return "", row
    if at == 0 and layout.before == 1:
        return layout.separator.join(cells[:start]), row
    if at == stop and layout.after == 1:
        return layout.separator.join(cells[stop:]), row
    return "".join(cells[at : at + 1]), row


def _fault(cells: Row, layout: Layout) -> str:
    values = cells[layout.before :]
    if layout.after and len(values) == layout.dimensions + layout.after:
        values = values[: layout.dimensions]
    odd = [value for value in values if not is_number(value)]
    if odd and len(values) == layout.dimensions:
        shown = odd[0].encode(errors=_KEEP).decode(errors="replace")
        return f"holds {quoted([shown])} where a number should be"
    return f"has {counted(len(values) - len(odd), 'number')}, not {layout.dimensions}"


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
    if layout.word_column:  # a space may follow the separator before it
        words = [word.strip(" ") for word in words]
    return [unguard(word) for word in words] if layout.separator in ",;" else words
