"""Every use of a word in the text behind a model, with the words around it and its source."""

import warnings

import pandas as pd

from embeddings.analysis.usage.finding import Uses, find, in_order
from embeddings.analysis.usage.kept import Text, kept_text
from embeddings.analysis.usage.quoting import quote
from embeddings.analysis.usage.sources import written_values
from embeddings.core.arrays import Ints
from embeddings.files import spreadsheets
from embeddings.space.space import Space

WIDTH = 120  # characters on each side
NO_RARE_WORDS = (
    "This model was stored without the words that were too rare for a vector, so they cannot be "
    "found, and a phrase may skip over one. Train it again on its own text to have them."
)


def concordance(
    space: Space, word: str, *, together: str = "", order: str = "text"
) -> pd.DataFrame:
    """A row for each use of a word or phrase: `left`, `word`, `right` and the document's columns.

    A * in a word stands for any letters. With `together`, only uses in a sentence that has that
    word or phrase too. `order` is "text", or "left" or "right" to sort by the words on that side.
    """
    text = kept_text(space)
    if text.lacks_rare_words:
        warnings.warn(NO_RARE_WORDS, stacklevel=2)
    return lines(text, in_order(text, find(text, word, together), order))


def to_csv(space: Space, starts: Ints, ends: Ints) -> bytes:
    table = lines(kept_text(space), Uses(starts, ends)).apply(written_values)
    return spreadsheets.to_csv(list(table.columns), table.itertuples(index=False))


def lines(text: Text, uses: Uses) -> pd.DataFrame:
    """The uses as a table, in which left + word + right is a passage as it was written."""
    quoted = pd.DataFrame(map(vars, quote(text, uses, WIDTH)), columns=["left", "word", "right"])
    sources = text.documents.iloc[text.document_at(uses.starts)].reset_index(drop=True)
    sources = sources.rename(columns={name: f"{name} (document)" for name in quoted.columns})
    return pd.concat([quoted.astype("str"), sources], axis=1)
