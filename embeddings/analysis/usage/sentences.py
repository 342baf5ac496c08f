"""What other pages take from the text behind a model: sentences, shared contexts, or all of it."""

import codecs

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from embeddings.analysis.usage.contexts import STEPS
from embeddings.analysis.usage.finding import Uses
from embeddings.analysis.usage.kept import Text, history_of, kept_text
from embeddings.analysis.usage.quoting import Quotation, quote
from embeddings.analysis.usage.sources import written_values
from embeddings.core.arrays import Floats, Ints
from embeddings.core.errors import InputError
from embeddings.files.archives import Upload
from embeddings.space.space import Space

_BATCH = 200_000  # uses whose windows are held at once


def examples(space: Space, word: str, most: int = 8, width: int = 140) -> list[Quotation]:
    """Sentences that hold the word, from all through the text, each cut at that word."""
    text = kept_text(space)
    places = np.flatnonzero(text.tokens == int(space.rows([word])[0]))
    places = places[np.unique(text.sentence_at(places), return_index=True)[1]]
    chosen = places[np.linspace(0, len(places) - 1, min(most, len(places)), dtype=int)]
    return quote(text, Uses.of_words(chosen), width, whole_paragraph=False)


def shared_contexts(space: Space, first: str, second: str, most: int = 15) -> pd.DataFrame:
    """The words that stand near both of two words more than by chance: why the two are neighbours.

    Each `context` has the times that it is within five words of the `first` and of the `second`.
    They are in order of the weaker of the two attractions, by log-likelihood (Dunning 1993).
    """
    text, rows = kept_text(space), space.rows([first, second])
    near = np.array([_near(text, row) for row in rows.tolist()])
    near[:, rows] = 0
    shared = np.flatnonzero(near.all(axis=0))
    expected = near.sum(axis=1, keepdims=True) * text.counts[shared] / len(text.tokens)
    strength = _attraction(near[:, shared], expected).min(axis=0)
    best = shared[np.argsort(-strength, kind="stable")[: min(most, np.count_nonzero(strength))]]
    return pd.DataFrame(
        {"context": text.spell(best), "first": near[0, best], "second": near[1, best]}
    )


def _near(text: Text, row: int) -> Ints:
    places, counts = np.flatnonzero(text.tokens == row), np.zeros(len(text.words), np.int64)
    for start in range(0, len(places), _BATCH):
        around = text.beside(places[start : start + _BATCH], STEPS)
        counts += np.bincount(around[around >= 0], minlength=len(counts))
    return counts


def _attraction(seen: Ints, expected: Floats) -> Floats:
    """G² = 2 (O ln(O / E) − (O − E)) where O is above E, and otherwise 0."""
    return np.where(seen > expected, 2 * (seen * np.log(seen / expected) - (seen - expected)), 0)


def text_of(space: Space) -> Upload:
    """The whole text, to train on again: a table with a row for each document, and its columns.

    A model in storage format 1 has no documents, and gives a sentence to a line.
    """
    history = history_of(space)
    if history.written is None:
        raise InputError("This model was trained on tokens, so it has no text as it was written.")
    name = history.training.corpus.name.rsplit(".", 1)[0]
    sentences = pc.utf8_trim_whitespace(history.written.strings)
    if history.documents is None or history.paragraphs is None:
        whole = _joined(sentences, np.array([0, len(sentences)]), "\n")[0]
        return Upload(f"{name}.txt", codecs.BOM_UTF8 + whole.as_buffer().to_pybytes())
    breaks = np.union1d(history.paragraphs, history.documents.offsets)
    paragraphs = _joined(sentences, breaks, " ")
    texts = _joined(paragraphs, breaks.searchsorted(history.documents.offsets), "\n")
    columns = {
        name: pa.array(written_values(values))
        for name, values in history.documents.table.to_pandas().items()
    }
    column = history.training.reading.column or "text"
    while column in columns:
        column += "_"
    sink = pa.BufferOutputStream()
    sink.write(codecs.BOM_UTF8)
    pyarrow.csv.write_csv(pa.table({**columns, column: texts}), sink)
    return Upload(f"{name}.csv", sink.getvalue().to_pybytes())


def _joined(strings: "pa.LargeStringArray", offsets: Ints, between: str) -> "pa.LargeStringArray":
    groups = pa.LargeListArray.from_arrays(pa.array(offsets, pa.int64()), strings)
    return pc.binary_join(groups, pa.scalar(between, pa.large_string()))
