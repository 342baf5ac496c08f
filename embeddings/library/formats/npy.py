"""NumPy's .npy files, read from a stream: a matrix block by block, or an array of words.

An .npz is a zip of these, so it arrives here as its members.
"""

import io
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy_format

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import File
from embeddings.files.documents import read_bytes
from embeddings.library.formats import pickles
from embeddings.library.formats.rows import BLOCK_BYTES, check_shape


@dataclass(frozen=True)
class Header:
    shape: tuple[int, ...]
    is_by_columns: bool
    dtype: np.dtype[Any]


def recognise(head: bytes) -> bool:
    return head.startswith(npy_format.MAGIC_PREFIX)


def is_matrix(head: bytes) -> bool:
    try:
        header = read_header(io.BytesIO(head), "")
    except InputError:
        return False
    return len(header.shape) == 2 and header.dtype.kind in "fiu"


def read_header(stream: IO[bytes], name: str) -> Header:
    try:
        is_first_version = npy_format.read_magic(stream) == (1, 0)
        if is_first_version:
            return Header(*npy_format.read_array_header_1_0(stream))
        return Header(*npy_format.read_array_header_2_0(stream))
    except (ValueError, TypeError, SyntaxError, tokenize.TokenError) as error:
        raise InputError(f"{quoted([name])} is a damaged NumPy file.") from error


def blocks(file: File, header: Header) -> Iterator[Floats]:
    """The rows of a matrix whose header has just been read."""
    rows, dimensions = header.shape
    check_shape(file.name, rows, dimensions)
    step = max(1, BLOCK_BYTES // (header.dtype.itemsize * dimensions))
    sizes = (min(step, rows - start) * dimensions for start in range(0, rows, step))
    pieces = (_numbers(file, header.dtype, size) for size in sizes)
    if header.is_by_columns and rows:  # no row is whole until the last column has been read
        whole = np.concatenate(list(pieces)).reshape(header.shape, order="F")
        yield from (np.ascontiguousarray(whole[at : at + step]) for at in range(0, rows, step))
    else:
        yield from (piece.reshape(-1, dimensions) for piece in pieces)


def _numbers(file: File, dtype: np.dtype[Any], count: int) -> Floats:
    data = file.stream.read(count * dtype.itemsize)
    if len(data) < count * dtype.itemsize:
        raise InputError(f"{quoted([file.name])} ends inside its matrix: it was cut short.")
    with np.errstate(over="ignore", invalid="ignore"):  # what is not finite is refused later
        return np.frombuffer(data, dtype).astype(np.float32)


def words(file: File) -> list[str]:
    header = read_header(file.stream, file.name)
    data = read_bytes(file)
    if header.dtype.kind == "O":
        return pickles.words(data, file.name)
    try:
        if header.dtype.kind not in "US":
            raise ValueError("not strings")
        found = np.frombuffer(data, header.dtype).tolist()
        return [(word if isinstance(word, bytes) else word.encode()).decode() for word in found]
    except (ValueError, SystemError) as error:
        raise InputError(f"{quoted([file.name])} should be an array of words.") from error
