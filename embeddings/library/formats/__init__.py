"""Vector files to blocks of rows. The content decides the format, never the file's name.

Every reader yields (words, matrix) blocks, so a model far larger than memory can be imported.
What is unusual but harmless about a file is added to `notes`; anything worse is an InputError.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from embeddings.core import limits
from embeddings.core.errors import InputError, check_range, quoted
from embeddings.core.progress import report
from embeddings.files.archives import File
from embeddings.library.formats import binary, fasttext, pickles, projector, text
from embeddings.library.formats.rows import Block, check_shape, check_values

Reader = Callable[[File, list[str]], Iterator[Block]]

# Tried in order; text is what remains.
READERS: list[tuple[Callable[[bytes], bool], Reader]] = [
    (fasttext.recognise, fasttext.read),
    (pickles.recognise, pickles.read),
    (binary.recognise, binary.read),
]
# What people upload in the belief that it holds vectors.
MISTAKES = {
    rb"\s*\Z": "is empty.",
    rb"version https://git-lfs": "is a Git LFS pointer, not the file itself. Run git lfs pull.",
    rb"(?i)\s*<(!doctype|html)[ >]": "is a web page, not vectors. Perhaps the download failed.",
    rb"\x93NUMPY": "is a NumPy matrix with no words. If gensim saved it, add the file beside it.",
    rb"PK\x03\x04": "is an Office document. Save the vectors as CSV.",
}
_MOST_FILES = 200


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
    """The rows of a vector file, or of the Projector's two: each word once, at most `limit`."""
    if limit is not None:
        check_range("The limit", limit, 1, limits.MODEL_WORDS)
    file, others = _choose(list(islice(files, _MOST_FILES)), member)
    seen: set[str] = set()
    repeats = 0
    for words, vectors in _blocks(file, others, notes):
        fits = limit is None or len(seen) + len(words) <= limit
        if fits and seen.isdisjoint(words) and len(set(words)) == len(words):
            seen.update(words)
        else:
            fresh = []
            for row, word in enumerate(words):
                if len(seen) == limit:
                    break
                if word in seen:
                    repeats += 1
                else:
                    seen.add(word)
                    fresh.append(row)
            words, vectors = [words[row] for row in fresh], vectors[fresh]
        check_values(file.name, words, vectors)
        check_shape(file.name, len(seen), vectors.shape[1])
        report(file.fraction_read(), f"Read {len(seen):,} words")
        if words:
            yield words, vectors
        if len(seen) == limit:
            notes.append(f"Only the first {limit:,} words were asked for.")
            break
    if not seen:
        raise InputError(f"{quoted([file.name])} holds no vectors.")
    if seen == {""}:
        raise InputError(f"{quoted([file.name])} has vectors, but its column of words is empty.")
    if repeats:
        plural = "s" if repeats > 1 else ""
        notes.append(f"{repeats:,} repeated word{plural}: the first vector of each is kept.")


def _blocks(file: File, others: list[File], notes: list[str]) -> Iterator[Block]:
    for pattern, mistake in MISTAKES.items():
        if re.match(pattern, file.head.removeprefix(b"\xef\xbb\xbf")):
            raise InputError(f"{quoted([file.name])} {mistake}")
    for recognise, reader in READERS:
        if recognise(file.head):
            return reader(file, notes)
    if projector.recognise(file, others):
        return projector.read(file, others, notes)
    return text.read(file, notes)


def _choose(files: list[File], member: str | None) -> tuple[File, list[File]]:
    """The one file of vectors, and the files beside it that hold none."""
    if not files:
        raise InputError("There is no file to read: the archive is empty.")
    tests = [*(recognise for recognise, _ in READERS), text.recognise]
    vectors = [file for file in files if any(test(file.head) for test in tests)]
    if len(files) == 2 and (
        numbers := [file for file in vectors if text.is_all_numbers(file.head)]
    ):
        # The Projector's list of words may look like vectors too.
        vectors = [min(numbers, key=projector.is_list)]
    others = [file for file in files if file not in vectors]
    if member is not None:
        names = [file.name for file in vectors]
        vectors = [file for file in vectors if member in (file.name, file.name.rpartition("/")[2])]
        if not vectors:
            raise InputError(f"{quoted([member])} is not among the files here: {quoted(names)}.")
    if len(vectors) > 1:
        raise SeveralFilesError([file.name for file in vectors])
    return (vectors or files)[0], others
