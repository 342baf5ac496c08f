"""A space written out for other programs, with every float32 exactly as it is."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, check_choice
from embeddings.core.progress import report
from embeddings.files.spreadsheets import guard
from embeddings.library import streams
from embeddings.library.formats.rows import split
from embeddings.space.space import Space

Writer = Callable[[list[str], Floats], Iterator[bytes]]


def _lines(prefixes: list[str], vectors: Floats, separator: str) -> Iterator[bytes]:
    """Each prefix, then its row in the fewest digits that read back as the same numbers."""
    import pyarrow as pa
    from pyarrow import csv

    options = csv.WriteOptions(include_header=False, delimiter=separator)
    for done, (block, rows) in enumerate(blocks := split(prefixes, vectors)):
        report(done / len(blocks), "Writing")
        numbers = io.BytesIO()
        columns = [pa.array(column) for column in rows.T.copy()]
        csv.write_csv(pa.table(columns, names=[""] * len(columns)), numbers, options)
        lines = zip(block, numbers.getvalue().splitlines(keepends=True), strict=True)
        yield b"".join(prefix.encode() + line for prefix, line in lines)


def _glove(words: list[str], vectors: Floats) -> Iterator[bytes]:
    return _lines([f"{word} " for word in words], vectors, " ")


def _word2vec(words: list[str], vectors: Floats) -> Iterator[bytes]:
    yield b"%d %d\n" % vectors.shape
    yield from _glove(words, vectors)


def _binary(words: list[str], vectors: Floats) -> Iterator[bytes]:
    yield b"%d %d\n" % vectors.shape
    for block, rows in split(words, vectors):
        pairs = zip(block, rows.astype("<f4"), strict=True)
        yield b"".join(b"%b %b\n" % (word.encode(), row.tobytes()) for word, row in pairs)


def _csv(words: list[str], vectors: Floats) -> Iterator[bytes]:
    header = ",".join(["word", *(f"d{n + 1}" for n in range(vectors.shape[1]))])
    yield f"{header}\n".encode("utf-8-sig")
    yield from _lines(['"' + guard(word).replace('"', '""') + '",' for word in words], vectors, ",")


def _projector(words: list[str], vectors: Floats) -> Iterator[bytes]:
    members = {
        "metadata.tsv": iter(["".join(f"{word}\n" for word in words).encode()]),
        "vectors.tsv": _lines([""] * len(words), vectors, "\t"),
    }
    return streams.zipped(members, zipfile.ZIP_DEFLATED)


@dataclass(frozen=True)
class Format:
    title: str
    suffixes: tuple[str, ...]
    write: Writer
    forbidden: str  # a pattern for what its words cannot hold


_CONTROLS = "[\x00-\x1f\x7f\ufeff]"
_BLANK = r"^\s++\Z"  # the Projector skips such a line, and would shift every label below it
FORMATS = {
    "word2vec": Format("word2vec text", (".txt", ".vec"), _word2vec, _CONTROLS + "| "),
    "binary": Format("word2vec binary", (".bin",), _binary, _CONTROLS + "| "),
    "glove": Format("GloVe text", (".glove.txt",), _glove, _CONTROLS + "| "),
    "csv": Format("CSV", (".csv",), _csv, _CONTROLS),
    "projector": Format("Embedding Projector", (".zip",), _projector, f"{_BLANK}|{_CONTROLS}"),
}


def spelling(words: list[str], format: str) -> list[str]:
    """The words with `_` for each character that the format cannot hold, and still distinct.

    >>> spelling(["new york", "new_york"], "word2vec")
    ['new_york_', 'new_york']
    """
    forbidden = re.compile(f"{FORMATS[format].forbidden}|^$")
    taken, written = set(words), []
    for word in words:
        if (changed := forbidden.sub("_", word)) != word:
            while changed in taken:
                changed += "_"
            taken.add(changed)
        written.append(changed)
    return written


def chunks(space: Space, format: str) -> Iterator[bytes]:
    """A space as the bytes of a file, a few megabytes at a time."""
    check_choice("format", format, FORMATS)
    return FORMATS[format].write(spelling(space.words, format), space.vectors)


def export(space: Space, path: Path, format: str | None = None) -> int:
    """Write a new file, whole or not at all, in the format given or else implied by its name.

    Returns how many words had to be respelt.
    """
    by_suffix = (name for name, known in FORMATS.items() if path.suffix.lower() in known.suffixes)
    if not (format := format or next(by_suffix, None)):
        raise InputError(
            f"End the name in .txt, .bin, .csv or .zip, or give a format: {', '.join(FORMATS)}."
        )
    streams.write_new(path, chunks(space, format))
    return len(set(space.words) - set(spelling(space.words, format)))
