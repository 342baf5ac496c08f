"""A .wordscope file as a card, blocks of rows and a history. Nothing in it is trusted."""

import json
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from embeddings.core import limits
from embeddings.core.arrays import Ints
from embeddings.core.errors import InputError, quoted
from embeddings.core.progress import report
from embeddings.files.archives import File
from embeddings.library import cards, mapping, whole
from embeddings.library.formats.rows import BLOCK_BYTES, Block, check_shape, check_values
from embeddings.library.whole import vetting
from embeddings.space.card import Card
from embeddings.space.history import History, Training
from embeddings.space.written import Documents

Parts = dict[str, File]


@dataclass(frozen=True)
class Whole:
    card: Card
    blocks: Iterator[Block]  # read as they are asked for, so the files must still be open
    history: History | None


class _Column(msgspec.Struct):
    name: str
    type: str
    values: msgspec.Raw  # decoded once its type is known


def recognise(name: str, files: list[File]) -> bool:
    return name.lower().endswith(whole.SUFFIX) or any(_name(file) == whole.CARD for file in files)


def read(name: str, files: list[File]) -> Whole:
    parts = {_name(file): file for file in files}
    if whole.CARD not in parts:
        raise InputError(f"{quoted([name])} is not a Wordscope model: it holds no {whole.CARD}.")
    if len(parts) < len(files):
        raise InputError("There are several models here. Add one at a time.")
    with _refusing(name):
        card = _card(name, parts)
        words = msgspec.json.decode(
            _json(parts, whole.WORDS, limits.WHOLE_JSON_BYTES), type=list[str]
        )
        if not len(words) == len(set(words)) == card.words:
            raise ValueError(f"it does not list {card.words:,} different words")
        vectors = _take(parts, whole.VECTORS)
        history = None if card.training is None else _history(parts, card, card.training)
        if parts:
            raise ValueError(f"{quoted(list(parts)[:3])} does not belong in it")
    return Whole(card, _blocks(name, vectors, words, card.dimensions), history)


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (ValueError, OverflowError, RecursionError, msgspec.DecodeError) as error:
        cause = str(error).rstrip(".")[:200]
        raise InputError(f"{quoted([name])} is damaged: {cause}. Export it again.") from error


def _name(file: File) -> str:
    return PurePosixPath(file.name).name  # someone may have unpacked it and packed the folder


def _take(parts: Parts, name: str) -> File:
    if name not in parts:
        raise ValueError(f"{name} is missing")
    return parts.pop(name)


def _json(parts: Parts, name: str, most: int) -> bytes:
    data = _take(parts, name).stream.read(most + 1)
    if len(data) > most:
        raise ValueError(f"{name} is over the limit of {limits.size(most)}")
    return data


def _card(name: str, parts: Parts) -> Card:
    saved = json.loads(_json(parts, whole.CARD, limits.WHOLE_CARD_BYTES))
    if not isinstance(saved, dict) or not isinstance(version := saved.get("version"), int):
        raise ValueError("its card gives no version")
    if version > whole.VERSION:
        raise InputError(
            f"{quoted([name])} was made by a newer Wordscope (version {version}; this one reads "
            f"{whole.VERSION}). Upgrade Wordscope to open it."
        )
    card = cards.from_json({field: saved.get(field) for field in whole.FIELDS})
    check_shape(name, card.words, card.dimensions)
    return replace(card, training=whole.portable(card.training), recipe=whole.portable(card.recipe))


def _history(parts: Parts, card: Card, training: Training) -> History:
    arrays: dict[str, NDArray[Any]] = {}
    room = limits.WHOLE_HISTORY_BYTES
    for key in vetting.ARRAYS:
        if file := parts.pop(f"{key}.npy", None):
            shape, dtype = _header(file)
            room -= math.prod(shape) * dtype.itemsize
            if room < 0:
                raise ValueError(
                    f"its text is over the limit of {limits.size(limits.WHOLE_HISTORY_BYTES)}"
                )
            arrays[key] = _numbers(file, shape, dtype)
            _check_end(file)
    vetting.check_kinds(arrays)
    if "document_offsets" in arrays:
        listed = _json(parts, whole.DOCUMENTS, limits.WHOLE_JSON_BYTES)
        arrays["documents"] = _documents(listed, arrays["document_offsets"]).stream
    try:
        history = History.from_arrays(training, arrays)
    except KeyError as error:
        raise ValueError(f"{error.args[0]}.npy is missing") from error
    if unused := arrays.keys() - history.to_arrays().keys():
        raise ValueError(f"what goes with {min(unused)}.npy is missing")
    vetting.check_history(history, card)
    return history


def _documents(data: bytes, offsets: Ints) -> Documents:
    import pyarrow as pa

    columns = {}
    for column in msgspec.json.decode(data, type=list[_Column]):
        if column.type not in whole.COLUMN_TYPES or column.name in columns:
            raise ValueError(f"the column {quoted([column.name])} is repeated or of no known type")
        columns[column.name] = pa.array(
            msgspec.json.decode(column.values, type=whole.COLUMN_TYPES[column.type]), column.type
        )
    table = pa.table(columns)
    vetting.check_documents(table)
    return Documents.of(offsets, table.to_pandas())


def _blocks(name: str, file: File, words: list[str], dimensions: int) -> Iterator[Block]:
    with _refusing(name):
        if _header(file) != ((len(words), dimensions), np.dtype(np.float32)):
            raise ValueError(f"its vectors are not {len(words):,} × {dimensions:,} of float32")
        step = max(1, BLOCK_BYTES // (4 * dimensions))
        for start in range(0, len(words), step):
            block = words[start : start + step]
            vectors = _numbers(file, (len(block), dimensions), np.dtype(np.float32))
            check_values(name, block, vectors)
            report(start / len(words), f"Read {start:,} words")
            yield block, vectors
        _check_end(file)


def _header(file: File) -> tuple[tuple[int, ...], np.dtype[Any]]:
    shape, by_columns, dtype = mapping.header(file.stream)
    if by_columns:
        raise ValueError(f"{_name(file)} is stored by columns")
    return shape, dtype


def _numbers(file: File, shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
    size = math.prod(shape) * dtype.itemsize
    if len(data := file.stream.read(size)) < size:
        raise ValueError(f"{_name(file)} is cut short")
    return np.frombuffer(data, dtype).reshape(shape)


def _check_end(file: File) -> None:
    """Reading to the end is also what makes a zip compare its checksum."""
    if file.stream.read(1):
        raise ValueError(f"{_name(file)} is longer than its header says")
