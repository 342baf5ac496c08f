"""What every reader of vectors shares: blocks of rows, and the checks on them."""

from collections.abc import Iterable

import numpy as np

from embeddings.core import limits
from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, quoted

Block = tuple[list[str], Floats]

BLOCK_BYTES = 1 << 23


class ProseError(InputError):
    """A file of sentences, which can be trained on but holds no vectors."""


def check_shape(name: str, words: int, dimensions: int) -> None:
    """Refuse a matrix, real or only claimed by a header, that is past the limits."""
    if not (
        1 <= dimensions <= limits.DIMENSIONS
        and 0 <= words <= limits.MODEL_WORDS
        and words * dimensions <= limits.MODEL_NUMBERS
    ):
        raise InputError(
            f"{quoted([name])} claims {words:,} words × {dimensions:,} dimensions. The limits are "
            f"{limits.MODEL_WORDS:,} words, {limits.DIMENSIONS:,} dimensions and "
            f"{limits.MODEL_NUMBERS:,} numbers in all."
        )


def usable(vectors: Floats) -> bool:
    """Whether every number is finite and of a workable size."""
    return not vectors.size or bool(
        vectors.min() > -limits.VECTOR_NUMBER and vectors.max() < limits.VECTOR_NUMBER
    )


def check_values(name: str, words: list[str], vectors: Floats) -> None:
    if not usable(vectors):
        row, column = np.argwhere(~(np.abs(vectors) < limits.VECTOR_NUMBER))[0]
        raise InputError(
            f"{quoted([name])} is damaged: the vector of {quoted([words[row]])} holds "
            f"{vectors[row, column]}."
        )


def compare_with_header(promised: int, found: int, notes: list[str]) -> None:
    if found < promised:
        notes.append(f"The file has {found:,} of the {promised:,} rows that its header promises.")
    elif found > promised:
        notes.append(
            f"The file has more rows than its header promises: {found:,}, not {promised:,}. "
            "All are kept."
        )


def split(words: list[str], vectors: Floats) -> "list[Block]":
    """A matrix that is already whole, as blocks. Nothing is copied."""
    step = max(1, BLOCK_BYTES // (4 * vectors.shape[1]))
    return [(words[i : i + step], vectors[i : i + step]) for i in range(0, len(words), step)]


def joined(blocks: Iterable[Block]) -> Block:
    """Blocks as one. A bytearray grows in place, where concatenating needs the memory twice."""
    words: list[str] = []
    numbers = bytearray()
    for more, vectors in blocks:
        words += more
        numbers += np.ascontiguousarray(vectors, np.float32).data
    return words, np.frombuffer(numbers, np.float32).reshape(len(words), -1)
