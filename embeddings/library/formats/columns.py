"""Vectors in named columns, as Parquet holds them and as JSON and some CSV files are turned into.

The vectors are a column of lists, or else the columns of decimals.
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from embeddings.core.errors import InputError, counted, quoted
from embeddings.files import headers, tables
from embeddings.files.archives import File
from embeddings.library.formats.layout import named_words, unused_columns
from embeddings.library.formats.rows import Block, ProseError, check_shape

BATCH = 8192  # rows


def glimpse(head: bytes) -> str:
    """A file's first bytes as text that is good enough to tell its punctuation by."""
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return head.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")


def is_parquet(head: bytes) -> bool:
    return head.startswith(b"PAR1") and not head[4:5].isspace()


def read_parquet(file: File, notes: list[str]) -> Iterator[Block]:
    with _parquet(file) as batches:
        yield from blocks(batches, file.name, notes)


def parquet_words(file: File) -> list[str]:
    """The words of a Parquet file that only lists them, for a matrix beside it."""
    words = []
    with _parquet(file) as batches:
        for batch in batches:
            words += _words(batch, _word_column(batch, [], file.name))
    return words


@contextmanager
def _parquet(file: File) -> Iterator[Iterable[Any]]:
    import pyarrow as pa
    from pyarrow import parquet

    try:  # Parquet's index is at its end, so an upload has to be read whole
        opened = parquet.ParquetFile(file.path or io.BytesIO(file.stream.read()))
        check_shape(file.name, opened.metadata.num_rows, 1)
        yield opened.iter_batches(BATCH)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{quoted([file.name])} is a damaged Parquet file.") from error


def blocks(batches: Iterable[Any], name: str, notes: list[str]) -> Iterator[Block]:
    """pyarrow's batches of rows, as words and vectors."""
    dimensions = 0
    for batch in batches:
        vector_at = _vector_columns(batch, name)
        word_at = _word_column(batch, vector_at, name)
        used = {word_at, *vector_at}
        unused = [each for at, each in enumerate(batch.schema.names) if at not in used]
        if unused and unused_columns(unused) not in notes:
            notes.append(unused_columns(unused))
        words, columns = _words(batch, word_at), [batch.column(at) for at in vector_at]
        if _is_list(columns[0].type):
            numbers = _stacked(columns[0], dimensions, words, name)
        else:
            numbers = np.column_stack([column.to_numpy(zero_copy_only=False) for column in columns])
        dimensions = numbers.shape[1]
        with np.errstate(over="ignore"):  # what is not finite is refused later
            vectors = numbers.astype(np.float32)
        yield words, vectors


def _stacked(lists: Any, dimensions: int, words: list[str], name: str) -> Any:
    """A column of lists as a matrix, as wide as the batches before it or else as most lists."""
    from pyarrow import compute

    lengths = compute.list_value_length(lists).fill_null(0).to_pylist()
    dimensions = dimensions or tables.usual_width(lengths)
    check_shape(name, len(words), dimensions)
    for word, length in zip(words, lengths, strict=True):
        if length != dimensions:
            raise InputError(
                f"{quoted([name])}: the vector of {quoted([word])} has "
                f"{counted(length, 'number')}, not {dimensions}."
            )
    return lists.flatten().to_numpy(zero_copy_only=False).reshape(-1, dimensions)


def _vector_columns(batch: Any, name: str) -> list[int]:
    from pyarrow import types

    kinds, names = batch.schema.types, batch.schema.names
    if lists := [at for at, kind in enumerate(kinds) if _is_list(kind)]:
        return [next((at for at in lists if re.search("(?i)vec|emb", names[at])), lists[0])]
    decimals = [at for at, kind in enumerate(kinds) if types.is_floating(kind)]
    if len(decimals) < 2:
        raise no_vectors(name)
    # Beside columns such as d1 and d2, one called "score" is no dimension.
    numbered = [at for at in decimals if names[at][-1:].isdigit()]
    return numbered if len(numbered) > 1 else decimals


def _word_column(batch: Any, taken: list[int], name: str) -> int:
    from pyarrow import types

    kinds, names = batch.schema.types, batch.schema.names
    others = [at for at, kind in enumerate(kinds) if at not in taken and not types.is_nested(kind)]
    if not others:
        raise InputError(f"{quoted([name])} holds numbers but no column of words.")
    if (named := named_words([names[at] for at in others])) is not None:
        return others[named]
    wordy = (at for at in others if not all(map(headers.is_figures, _words(batch, at))))
    return next(wordy, others[0])


def _words(batch: Any, at: int) -> list[str]:
    return list(batch.column(at).cast("string").fill_null("").to_pylist())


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
