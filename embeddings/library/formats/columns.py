"""Vectors in named columns, as Parquet holds them and as JSON and some CSV files are turned into.

The vectors are a column of lists, or else the columns of decimals.
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from embeddings.core.errors import InputError, quoted
from embeddings.files import headers, tables
from embeddings.files.archives import File
from embeddings.library.formats.layout import named_words, unused_columns
from embeddings.library.formats.rows import Block, ProseError, check_shape, counted

BATCH = 8192  # rows


def glimpse(head: bytes) -> str:
    """A file's first bytes as text that is good enough to tell its punctuation by."""
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return head.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")


def is_parquet(head: bytes) -> bool:
    return head.startswith(b"PAR1") and not head[4:5].isspace()


def read_parquet(file: File, notes: list[str]) -> Iterator[Block]:
    import pyarrow as pa
    from pyarrow import parquet

    try:  # Parquet's index is at its end, so an upload has to be read whole
        opened = parquet.ParquetFile(file.path or io.BytesIO(file.stream.read()))
        check_shape(file.name, opened.metadata.num_rows, 1)
        yield from blocks(opened.iter_batches(BATCH), file.name, notes)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{quoted([file.name])} is a damaged Parquet file.") from error


def blocks(batches: Iterable[Any], name: str, notes: list[str]) -> Iterator[Block]:
    import pyarrow as pa

    dimensions = 0
    for batch in batches:
        word_at, vector_at = _roles(batch, name)
        names = batch.schema.names
        unused = [each for at, each in enumerate(names) if at != word_at and at not in vector_at]
        if unused and unused_columns(unused) not in notes:
            notes.append(unused_columns(unused))
        words = batch.column(word_at).cast(pa.string()).fill_null("").to_pylist()
        columns = [batch.column(at) for at in vector_at]
        if not _is_list(columns[0].type):
            numbers = np.column_stack([column.to_numpy(zero_copy_only=False) for column in columns])
        else:
            lengths = columns[0].cast(pa.large_list(pa.float64())).value_lengths().fill_null(0)
            dimensions = dimensions or tables.usual_width(lengths.to_pylist())
            check_shape(name, len(words), dimensions)
            if len(odd := np.flatnonzero(lengths.to_numpy() != dimensions)):
                raise InputError(
                    f"{quoted([name])}: the vector of {quoted([words[odd[0]]])} has "
                    f"{counted(lengths[int(odd[0])].as_py(), 'number')}, not {dimensions}."
                )
            numbers = columns[0].flatten().to_numpy(zero_copy_only=False).reshape(-1, dimensions)
        with np.errstate(over="ignore"):  # what is not finite is refused later
            vectors = numbers.astype(np.float32)
        yield words, vectors


def _roles(batch: Any, name: str) -> tuple[int, list[int]]:
    """Which column holds the words, and which the vectors."""
    from pyarrow import types

    kinds, names = batch.schema.types, batch.schema.names
    lists = [at for at, kind in enumerate(kinds) if _is_list(kind)]
    called_vectors = [at for at in lists if re.search("(?i)vec|emb", names[at])]
    decimals = [at for at, kind in enumerate(kinds) if types.is_floating(kind)]
    numbered = [at for at in decimals if names[at][-1:].isdigit()]
    vector_at = (called_vectors or lists)[:1] or (numbered if len(numbered) > 1 else decimals)

    others = [
        at for at, kind in enumerate(kinds) if at not in vector_at and not types.is_nested(kind)
    ]
    if not vector_at or (not lists and len(vector_at) < 2):
        raise no_vectors(name)
    if not others:
        raise InputError(f"{quoted([name])} holds numbers but no column of words.")
    if (named := named_words([names[at] for at in others])) is not None:
        return others[named], vector_at
    wordy = (at for at in others if not headers.is_figures(str(batch.column(at)[0].as_py())))
    return next(wordy, others[0]), vector_at


def _is_list(kind: Any) -> bool:
    """Whether a column's type is a list of numbers."""
    from pyarrow import types

    if not (types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind)):
        return False
    return bool(types.is_floating(kind.value_type) or types.is_integer(kind.value_type))


def no_vectors(name: str) -> ProseError:
    return ProseError(
        f"{quoted([name])} holds no vectors: each word needs a list of numbers, or a row of them. "
        "To make vectors from text, train on it."
    )
