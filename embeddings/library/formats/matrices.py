"""A bare matrix with its words in another file: the Embedding Projector's pair, or NumPy's."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import File
from embeddings.library.formats import npy, text, vocabulary
from embeddings.library.formats.rows import Block

_COUNTED_BLOCKS = 4  # a table no longer than this is counted before its words are matched to it


def recognise(file: File, others: list[File]) -> bool:
    if npy.recognise(file.head):
        return True
    if any(vocabulary.is_list(other.name) for other in others):
        return text.is_all_numbers(file.head)
    return text.has_no_words(file.head)


def read(file: File, others: list[File], notes: list[str]) -> Iterator[Block]:
    blocks: Iterable[Floats]
    count: int | None
    if npy.recognise(file.head):
        header = npy.read_header(file.stream, file.name)
        if not npy.is_matrix(file.head):
            raise InputError(
                f"{quoted([file.name])} is a NumPy array, but not a matrix of numbers with a row "
                "for each word."
            )
        blocks, count = npy.blocks(file, header), header.shape[0]
    else:
        rest = (vectors for _, vectors in text.read(file, notes, bare=True))
        first = list(islice(rest, _COUNTED_BLOCKS))
        blocks = chain(first, rest)
        count = sum(map(len, first)) if len(first) < _COUNTED_BLOCKS else None

    words, used = vocabulary.words_for(file, others, count, notes), 0
    for vectors in blocks:
        used += len(vectors)
        if used <= len(words):
            yield words[used - len(vectors) : used], vectors
    if used != len(words):
        raise vocabulary.mismatch(used, len(words))
