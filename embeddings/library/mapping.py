"""Files as read-only arrays that every process shares, and that keep no file open.

Each of NumPy's memory maps holds a file descriptor, and macOS gives a process
256 of those: a class's models would use them all. Arrow's maps outlive their descriptors.
"""

import math
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray


def raw(path: Path, dtype: DTypeLike, shape: tuple[int, ...], start: int = 0) -> NDArray[Any]:
    """The numbers from byte `start` to the end. Raises ValueError unless they fill the shape."""
    import pyarrow as pa

    if path.stat().st_size - start != math.prod(shape) * np.dtype(dtype).itemsize:
        raise ValueError(f"{path.name} has the wrong size")
    with pa.memory_map(str(path)) as file:
        return np.frombuffer(file.read_buffer(), dtype, offset=start).reshape(shape)


def saved(path: Path) -> NDArray[Any]:
    """What numpy.save wrote."""
    with path.open("rb") as file:
        shape, by_columns, dtype = header(file)
        start = file.tell()
    if by_columns:
        return raw(path, dtype, shape[::-1], start).T
    return raw(path, dtype, shape, start)


def header(file: IO[bytes]) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    """A .npy file's shape, order and type. Raises ValueError unless it holds plain numbers."""
    if npy.read_magic(file) != (1, 0):
        raise ValueError("an array has an unknown kind of header")
    try:
        shape, by_columns, dtype = npy.read_array_header_1_0(file)
    except (SyntaxError, TypeError, TokenError) as error:  # it is read as a Python literal
        raise ValueError("an array's header cannot be read") from error
    if dtype.kind not in "iuf" or not dtype.isnative or min(shape, default=-1) < 0:
        raise ValueError("an array does not hold plain numbers")
    return shape, by_columns, dtype
