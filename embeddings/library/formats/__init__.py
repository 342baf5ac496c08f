"""Vector files to blocks of rows. Content decides the format; names only pair up files.

Every reader yields (words, matrix) blocks, so a model far larger than memory can be imported.
What is unusual but harmless about a file is added to `notes`; anything worse is an InputError.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from embeddings.core import limits
from embeddings.core.errors import InputError, check_range, counted, quoted
from embeddings.core.progress import report
from embeddings.files.archives import File
from embeddings.library.formats import (
    binary,
    columns,
    fasttext,
    json_vectors,
    list_column,
    matrices,
    npy,
    pickles,
    text,
    vocabulary,
)
from embeddings.library.formats.rows import Block, check_shape, check_values
from embeddings.space.search import zero_rows

Reader = Callable[[File, list[str]], Iterator[Block]]

# Tried in order. What remains is a bare matrix with a list of words, or else text.
READERS: list[tuple[Callable[[bytes], bool], Reader]] = [
    (fasttext.recognise, fasttext.read),
    (pickles.recognise, pickles.read),
    (columns.is_parquet, columns.read_parquet),
    (binary.recognise, binary.read),
    (json_vectors.recognise, json_vectors.read),
    (list_column.recognise, list_column.read),
]
# What people upload in the belief that it holds vectors.
MISTAKES = {
    rb"\s*\Z": "is empty.",
    rb"version https://git-lfs": "is a Git LFS pointer, not the file itself. Run git lfs pull.",
    rb"(?i)\s*<(!doctype|html)[ >]": "is a web page, not vectors. Perhaps the download failed.",
    rb"\x89HDF": "is an HDF5 file. Save its matrix as .npy, with the words in vocab.txt.",
    rb"PK\x03\x04": "is an Office document. Save the vectors as CSV.",
}


class SeveralFilesError(InputError):
    """An archive holds more than one file of vectors."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(names)
        self.names = names

    def __str__(self) -> str:
        return (
            f"There are several files of vectors here: {quoted(self.names)}. Choose one as member."
        )


def read(
    files: Iterable[File], notes: list[str], member: str | None = None, limit: int | None = None
) -> Iterator[Block]:
    """The rows of a vector file, or of a matrix and its list: each word once, at most `limit`."""
    if limit is not None:
        check_range("The limit", limit, 1, limits.MODEL_WORDS)
    given = list(islice(files, limits.VECTOR_FILES + 1))
    if len(given) > limits.VECTOR_FILES:
        notes.append(f"Only the first {limits.VECTOR_FILES} files were looked at.")
    file, others = _choose(given[: limits.VECTOR_FILES], member)
    seen: set[str] = set()
    repeats, wordless, zeros = 0, 0, list[str]()
    for words, vectors in _blocks(file, others, notes):
        fits = limit is None or len(seen) + len(words) <= limit
        distinct = set(words)
        if fits and len(distinct) == len(words) and "" not in distinct and seen.isdisjoint(words):
            seen.update(words)
        else:
            fresh = []
            for row, word in enumerate(words):
                if len(seen) == limit:
                    break
                if not word:
                    wordless += 1
                elif word in seen:
                    repeats += 1
                else:
                    seen.add(word)
                    fresh.append(row)
            words, vectors = [words[row] for row in fresh], vectors[fresh]
        check_values(file.name, words, vectors)
        check_shape(file.name, len(seen), vectors.shape[1])
        zeros += [words[row] for row in zero_rows(vectors)]
        report(file.fraction_read(), f"Read {len(seen):,} words")
        if words:
            yield words, vectors
        if len(seen) == limit:
            notes.append(f"Only the first {limit:,} words were asked for.")
            break
    if not seen:
        fault = "has vectors, but its column of words is empty" if wordless else "holds no vectors"
        raise InputError(f"{quoted([file.name])} {fault}.")
    if repeats:
        notes.append(f"{counted(repeats, 'repeated word')}: the first vector of each is kept.")
    if wordless:
        notes.append(f"Left out: {counted(wordless, 'row')} with no word, such as a padding row.")
    if zeros:
        notes.append(
            f"{counted(len(zeros), 'word')} with only zeros for a vector, such as "
            f"{quoted(zeros[:3])}. Such a word has no neighbours, and is nobody's."
        )


def _blocks(file: File, others: list[File], notes: list[str]) -> Iterator[Block]:
    for pattern, mistake in MISTAKES.items():
        if re.match(pattern, file.head.removeprefix(b"\xef\xbb\xbf")):
            raise InputError(f"{quoted([file.name])} {mistake}")
    for recognise, reader in READERS:
        if recognise(file.head):
            return reader(file, notes)
    if matrices.recognise(file, others):
        return matrices.read(file, others, notes)
    return text.read(file, notes)


def _choose(files: list[File], member: str | None) -> tuple[File, list[File]]:
    """The one file of vectors, and the files beside it that hold none."""
    if not files:
        raise InputError("There is no file to read: the archive is empty.")
    vectors = _holding_vectors(files)
    others = [file for file in files if file not in vectors]
    if member is not None:
        names = [file.name for file in vectors]
        vectors = [file for file in vectors if member in (file.name, file.name.rpartition("/")[2])]
        if not vectors:
            raise InputError(f"{quoted([member])} is not among the files here: {quoted(names)}.")
    if len(vectors) > 1:
        raise SeveralFilesError([file.name for file in vectors])
    return (vectors or files)[0], others


def _holding_vectors(files: list[File]) -> list[File]:
    """A list of words with their counts looks like vectors too, so a bare matrix comes first."""
    if gensims := [file for file in files if pickles.is_gensims(file.head)]:
        return gensims  # the matrices beside them are their own
    if numpys := [file for file in files if npy.is_matrix(file.head)]:
        return numpys
    if len(files) == 2 and (bare := [file for file in files if text.is_all_numbers(file.head)]):
        return [min(bare, key=lambda file: vocabulary.is_list(file.name))]

    def holds_vectors(head: bytes) -> bool:
        if json_vectors.recognise(head):
            return json_vectors.shows_numbers(head)
        return any(recognise(head) for recognise, _ in READERS) or text.recognise(head)

    return [file for file in files if holds_vectors(file.head)]
