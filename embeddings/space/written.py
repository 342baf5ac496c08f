"""Strings and tables as plain arrays, which can be stored and mapped into memory.

Every command imports this module, so it imports Arrow only when that is needed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from embeddings.core.arrays import Ints

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


@dataclass(frozen=True)
class Written:
    """Strings, end to end in UTF-8, as Arrow holds them."""

    data: NDArray[np.uint8]
    offsets: Ints

    @classmethod
    def of(cls, strings: "pa.LargeStringArray | Sequence[str]") -> "Written":
        import pyarrow as pa

        array = pa.array(strings, pa.large_string())
        _, starts, text = array.buffers()
        offsets = np.frombuffer(starts, np.int64)[array.offset : array.offset + len(array) + 1]
        return cls(np.frombuffer(text, np.uint8)[offsets[0] : offsets[-1]], offsets - offsets[0])

    @property
    def strings(self) -> "pa.LargeStringArray":
        """All of them, with no copy."""
        import pyarrow as pa

        offsets, data = pa.py_buffer(self.offsets), pa.py_buffer(self.data)
        return pa.LargeStringArray.from_buffers(len(self.offsets) - 1, offsets, data)

    def sentence(self, at: int) -> str:
        text = self.data[self.offsets[at] : self.offsets[at + 1]].tobytes().decode()
        return " ".join(text.split())

    def check(self, count: int) -> None:
        check_offsets(self.offsets, len(self.data))
        if len(self.offsets) != count + 1 or self.offsets.dtype != np.int64:
            raise ValueError("strings are missing")
        self.strings.validate(full=True)


@dataclass(frozen=True)
class Documents:
    """Where each document begins, and what is known of it."""

    offsets: Ints  # document i is sentences offsets[i]:offsets[i + 1]
    stream: NDArray[np.uint8]  # a table with a row for each, as an Arrow stream

    @classmethod
    def of(cls, offsets: Ints, table: "pd.DataFrame") -> "Documents":
        import pyarrow as pa

        columns = pa.Table.from_pandas(table, preserve_index=False).replace_schema_metadata()
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, columns.schema) as writer:
            writer.write_table(columns)
        return cls(offsets, np.frombuffer(sink.getvalue(), np.uint8))

    @property
    def table(self) -> "pa.Table":
        import pyarrow as pa

        return pa.ipc.open_stream(pa.py_buffer(self.stream)).read_all()

    def check(self, sentences: int) -> None:
        check_offsets(self.offsets, sentences)
        try:
            table = self.table
        except (OSError, NotImplementedError) as error:  # what else Arrow raises for bad bytes
            raise ValueError("the table of documents cannot be read") from error
        table.validate(full=True)
        if len(table) != len(self.offsets) - 1 or "file" not in table.column_names:
            raise ValueError("the table of documents does not fit the text")


def check_numbers(numbers: Ints, bound: int) -> None:
    if numbers.ndim != 1 or numbers.dtype.kind != "i" or ((numbers < 0) | (numbers >= bound)).any():
        raise ValueError("an array points outside another")


def check_offsets(offsets: Ints, end: int) -> None:
    check_numbers(offsets, end + 1)
    if not len(offsets) or offsets[0] != 0 or offsets[-1] != end or (np.diff(offsets) < 0).any():
        raise ValueError("offsets do not run from start to end")
