"""What pages take for granted of a history, checked for one that came from outside.

Each function raises ValueError with what is wrong.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from embeddings.core import limits
from embeddings.library.formats.rows import usable
from embeddings.space.card import Card
from embeddings.space.history import History, Replay
from embeddings.space.subwords import Subwords
from embeddings.space.written import check_numbers

if TYPE_CHECKING:
    import pyarrow as pa

_INTS, _FLOATS, _BYTES = ("int32", "int64"), ("float32", "float64"), ("uint8",)
# Each array of a history: its types, and how many axes it has.
ARRAYS = {
    "counts": (_INTS, 1),
    "tokens": (_INTS, 1),
    "offsets": (_INTS, 1),
    "text": (_BYTES, 1),
    "text_offsets": (_INTS, 1),
    "rare": (_BYTES, 1),
    "rare_offsets": (_INTS, 1),
    "paragraph_offsets": (_INTS, 1),
    "document_offsets": (_INTS, 1),
    "losses": (_FLOATS, 1),
    "replay": (_FLOATS, 3),
    "replay_epochs": (_INTS, 1),
    "replay_rows": (_INTS, 1),
    "replay_groups": (_INTS, 1),
    "ngrams": (("float32",), 2),
    "ngram_lengths": (_INTS, 1),
    "first_model": (_BYTES, 1),
    "moved": (_FLOATS, 1),
}


def check_kinds(arrays: Mapping[str, NDArray[Any]]) -> None:
    for name, array in arrays.items():
        types, axes = ARRAYS[name]
        if array.dtype.name not in types or array.ndim != axes:
            raise ValueError(f"{name}.npy has the wrong type or shape")
        known = array[~np.isnan(array)] if name == "moved" else array  # NaN there means new
        if array.dtype.kind == "f" and not usable(known):
            raise ValueError(f"{name}.npy holds a number that is too large, or is not one")
    if "ngram_lengths" in arrays and len(arrays["ngram_lengths"]) != 2:
        raise ValueError("ngram_lengths.npy has the wrong shape")


def check_history(history: History, card: Card) -> None:
    history.check(card.words)
    if not history.counts.all():
        raise ValueError("a word with a vector is not in the text")
    if history.documents is not None and not np.diff(history.documents.offsets).all():
        raise ValueError("a document is empty")
    if history.replay is not None:
        _check_replay(history.replay)
    if history.subwords is not None:
        _check_subwords(history.subwords, card.dimensions)


def _check_replay(replay: Replay) -> None:
    frames, words = len(replay.epochs), len(replay.rows)
    if not frames or not words or replay.paths.shape != (frames, words, 2):
        raise ValueError("the replay does not have a point for each word in each frame")
    check_numbers(replay.epochs, len(replay.losses))
    check_numbers(replay.groups, words)
    if len(replay.groups) != words:
        raise ValueError("the replay does not have a group for each word")


def _check_subwords(subwords: Subwords, dimensions: int) -> None:
    if subwords.buckets.shape[1] != dimensions:
        raise ValueError("the n-grams are not as long as the vectors")
    if not 1 <= subwords.shortest <= subwords.longest <= limits.NGRAM_LENGTH:
        raise ValueError("the n-grams have impossible lengths")


def check_documents(table: "pa.Table") -> None:
    import pyarrow as pa

    if "file" not in table.column_names or table["file"].type != pa.large_string():
        raise ValueError("the documents do not name their files")
    for column in table.columns:
        if pa.types.is_timestamp(column.type):
            years = column.drop_null().to_numpy().astype("datetime64[Y]").astype(np.int64) + 1970
            if ((years < 1) | (years > 9999)).any():
                raise ValueError("a document has an impossible date")
