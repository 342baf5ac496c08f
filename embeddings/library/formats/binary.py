"""word2vec's binary format: a header line, then each word, a space and its float32s.

A newline after each vector is optional, and a long word may be cut inside a UTF-8 character.
"""

import re
from collections.abc import Iterator

import numpy as np

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import File
from embeddings.library.formats.rows import BLOCK_BYTES, Block, check_shape, compare_with_header

_HEADER = re.compile(rb"(\d{1,20}) (\d{1,20}) ?\r?\n")
_TEXT_ROW = re.compile(rb"[ \t,;][-+0-9.,eE\"]*\d[\s,;\"]*$")
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1f\x80-\xff]")


def recognise(head: bytes) -> bool:
    """A header, followed by lines that mostly do not end in a written number."""
    if not (header := _HEADER.match(head)):
        return False
    lines = [line for line in head[header.end() :].split(b"\n")[:50] if line.strip()]
    written = sum(bool(_TEXT_ROW.search(line[-60:])) for line in lines)
    return 2 * written < len(lines) and bool(_NOT_TEXT.search(head))


def read(file: File, notes: list[str]) -> Iterator[Block]:
    promised, dimensions = map(int, file.stream.readline().split())
    check_shape(file.name, promised, dimensions)
    width, found, data = 4 * dimensions, 0, b""
    while more := file.stream.read(BLOCK_BYTES):
        data += more
        words, rows, start, last = [], [], 0, len(data) - width
        while 0 <= (space := data.find(b" ", start)) < last:
            words.append(data[start:space].lstrip(b"\n"))
            start = space + 1 + width
            rows.append(data[space + 1 : start])
        data = data[start:]
        joined = b" ".join(words)
        if len(data) > width + limits.VECTOR_WORD_BYTES or b"\x00" in joined or b"\n" in joined:
            raise InputError(
                f"{quoted([file.name])} is damaged: its rows do not have the {dimensions} numbers "
                "that its header promises."
            )
        if words:
            found += len(words)
            vectors = np.frombuffer(b"".join(rows), dtype="<f4").reshape(-1, dimensions)
            yield joined.decode(errors="replace").split(" "), vectors
    if data.strip():
        raise InputError(f"{quoted([file.name])} ends inside its last vector: it was cut short.")
    compare_with_header(promised, found, notes)
