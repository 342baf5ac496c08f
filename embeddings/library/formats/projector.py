"""The Embedding Projector's pair of files: a bare table of numbers, and a list of their words.

A list with one column has no header. One with several has, and the words are in the column
called word or label, or else the first.
"""

from collections.abc import Iterator

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import File, unpacked
from embeddings.files.encodings import sure_encoding_of
from embeddings.library.formats import text
from embeddings.library.formats.layout import WORD_COLUMN
from embeddings.library.formats.rows import Block


def is_list(file: File) -> bool:
    return "meta" in file.name.lower()


def recognise(file: File, others: list[File]) -> bool:
    return (text.is_all_numbers if any(map(is_list, others)) else text.has_no_words)(file.head)


def read(file: File, others: list[File], notes: list[str]) -> Iterator[Block]:
    words, used = _words(file, others), 0
    for _, vectors in text.read(file, notes, bare=True):
        used += len(vectors)
        if used <= len(words):
            yield words[used - len(vectors) : used], vectors
    if used != len(words):
        raise InputError(f"There are {used:,} vectors but {len(words):,} words to go with them.")


def _words(file: File, others: list[File]) -> list[str]:
    others = list(filter(is_list, others)) or others
    beside = [] if others or file.path is None else list(file.path.parent.glob("*[Mm]eta*.tsv"))
    with unpacked(beside) as files:
        lists = others or list(files)
        if len(lists) != 1:
            raise InputError(
                f"{quoted([file.name])} holds numbers but no words. Give it together with its one "
                "list of words (the Projector's metadata.tsv)."
            )
        data = lists[0].stream.read(limits.TEXT_BYTES)
    encoding = sure_encoding_of(data, lists[0].name) or "utf-8"
    lines = data.decode(encoding, errors="replace").split("\n")
    rows = [line.rstrip("\r").split("\t") for line in lines if line.rstrip("\r")]
    if not rows or len(rows[0]) == 1:
        return [row[0] for row in rows]
    column = next((at for at, name in enumerate(rows[0]) if WORD_COLUMN.fullmatch(name.strip())), 0)
    return [row[min(column, len(row) - 1)] for row in rows[1:]]
