"""fastText's .bin: settings, a dictionary, then rows for words and for hashed n-grams.

The layout is that of `FastText::saveModel`. Only whole words are kept: the n-gram rows, often
several gigabytes, are used to compose them and then dropped.
"""

import shutil
import struct
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from mmap import ACCESS_READ, mmap
from typing import IO

import numpy as np

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.core.progress import report
from embeddings.files.archives import File
from embeddings.library.formats.rows import Block, check_shape, split
from embeddings.space.subwords import Subwords

_MAGIC = struct.pack("<i", 793712314)
_SETTINGS = struct.Struct("<2i12id")
_DICTIONARY = struct.Struct("<3i2q")
_ENTRY_TAIL = 10  # after each word: a zero byte, an int64 count and a type byte
_MATRIX = struct.Struct("<?2q")


def recognise(head: bytes) -> bool:
    return head.startswith(_MAGIC)


def read(file: File, notes: list[str]) -> Iterator[Block]:
    # N-grams are looked up all over the file, so it must be on disk.
    with ExitStack() as stack:
        disk: IO[bytes]
        if file.path:
            disk = stack.enter_context(file.path.open("rb"))
        else:
            disk = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(file.stream, disk)
            disk.flush()
        data = mmap(disk.fileno(), 0, access=ACCESS_READ)
        try:
            words, matrix, shortest, longest = _parse(file.name, data)
        except InputError:
            raise
        except (struct.error, ValueError, OverflowError) as error:
            raise InputError(f"{quoted([file.name])} is a damaged fastText file.") from error
        subwords = Subwords(matrix[len(words) :], shortest, longest)
        notes.append("Whole words are kept, but not the n-grams that guess at unseen ones.")
        for done, (block, own) in enumerate(blocks := split(words, matrix[: len(words)])):
            report(done / len(blocks), "Composing words from their n-grams")
            with np.errstate(all="ignore"):  # damaged numbers are refused by the caller
                vectors = subwords.compose(block, own)
            yield block, vectors


def _parse(name: str, data: mmap) -> tuple[list[str], np.ndarray, int, int]:
    _, _, dimensions, *_, buckets, shortest, longest, _, _ = _SETTINGS.unpack_from(data)
    entries, count, _, _, pruned = _DICTIONARY.unpack_from(data, _SETTINGS.size)
    check_shape(name, entries, dimensions)
    at, words = _SETTINGS.size + _DICTIONARY.size, []
    for _ in range(entries):
        if (end := data.find(b"\0", at)) < 0:
            raise ValueError("the dictionary is cut short")
        words.append(data[at:end].decode(errors="replace"))
        at = end + _ENTRY_TAIL
    at += 8 * max(pruned, 0)
    quantised, rows, columns = _MATRIX.unpack_from(data, at)
    if quantised:
        raise InputError(f"{quoted([name])} is a quantised fastText model. Use its .bin or .vec.")
    lengths_fit = 0 <= shortest <= limits.NGRAM_LENGTH and 0 <= longest <= limits.NGRAM_LENGTH
    if (rows, columns) != (count + buckets, dimensions) or buckets < 0 or not lengths_fit:
        raise ValueError("the matrix does not fit the settings")
    if not 0 <= count <= entries:
        raise ValueError("the dictionary does not fit the settings")
    matrix = np.frombuffer(data, "<f4", rows * columns, at + _MATRIX.size).reshape(rows, columns)
    return words[:count], matrix, shortest, longest
