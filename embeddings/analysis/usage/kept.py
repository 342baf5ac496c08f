"""The text that a trained model keeps: every token, with its sentence, paragraph and document."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from embeddings.core.arrays import Ints
from embeddings.core.caching import Identified, cached
from embeddings.core.errors import InputError
from embeddings.space.history import History
from embeddings.space.space import Space
from embeddings.space.written import Written
from embeddings.text.options import Reading
from embeddings.text.reading import tokenise_each

_BATCH = 2_000  # sentences that are tokenised at a time


@dataclass(frozen=True)
class Text(Identified):
    words: "pa.LargeStringArray"  # the space's, and then those too rare for a vector
    counts: Ints
    tokens: Ints  # positions in `words`
    sentences: Ints  # sentence i is tokens[sentences[i]:sentences[i + 1]]
    paragraphs: Ints  # paragraph i is sentences paragraphs[i]:paragraphs[i + 1]
    starts: Ints  # document i is tokens[starts[i]:starts[i + 1]]
    documents: pd.DataFrame
    written: Written | None
    reading: Reading
    lacks_rare_words: bool

    def sentence_at(self, places: Ints) -> Ints:
        return np.searchsorted(self.sentences, places, side="right") - 1

    def document_at(self, places: Ints) -> Ints:
        return np.searchsorted(self.starts, places, side="right") - 1

    def spell(self, numbers: Ints) -> list[str]:
        spelt: list[str] = self.words.take(numbers).to_pylist()
        return spelt

    def sentence(self, at: int) -> str:
        """As it was written or, if the text came as tokens, those."""
        if self.written is None:
            return " ".join(self.spell(self.tokens[self.sentences[at] : self.sentences[at + 1]]))
        return self.written.sentence(at)

    def beside(self, places: Ints, steps: Ints) -> Ints:
        """For each place, the token so many steps away, or -1 if that is in another sentence."""
        sentence = self.sentence_at(places)[:, None]
        others = places[:, None] + steps
        is_inside = (self.sentences[sentence] <= others) & (others < self.sentences[sentence + 1])
        return np.where(is_inside, self.tokens.take(others, mode="clip"), -1)


def history_of(space: Space) -> History:
    if space.history is None:
        raise InputError(
            "Only a model that was trained here keeps its text. Train one, and choose that."
        )
    return space.history


@cached(8)
def kept_text(space: Space) -> Text:
    """The text behind a model. It is as private as the model's sentences."""
    history = history_of(space)
    words = pa.array(space.words, pa.large_string())
    if history.rare is None:
        history = _with_rare_words(history, space.words)
    if history.rare is not None:
        words = pa.concat_arrays([words, history.rare.strings])
    undivided = np.array([0, len(history.offsets) - 1])
    if history.documents is None:
        documents, firsts = pd.DataFrame({"file": [history.training.corpus.name]}), undivided
    else:
        documents, firsts = history.documents.table.to_pandas(), history.documents.offsets
    return Text(
        words,
        np.bincount(history.tokens, minlength=len(words)),
        history.tokens,
        history.offsets,
        undivided if history.paragraphs is None else history.paragraphs,
        history.offsets[firsts],
        documents,
        history.written,
        history.training.reading,
        lacks_rare_words=len(history.tokens) < history.training.corpus.tokens,
    )


def _with_rare_words(history: History, words: list[str]) -> History:
    """Storage format 1 kept no rare words, but its sentences can be read again.

    They are taken only if they give the very tokens that were kept, and as many as were read.
    """
    if history.written is None or len(history.tokens) == history.training.corpus.tokens:
        return history
    numbers = {word: number for number, word in enumerate(words)}
    sentences, found = history.written.strings, []
    for first in range(0, len(sentences), _BATCH):
        batch = sentences[first : first + _BATCH].to_pylist()
        for sentence in tokenise_each(batch, history.training.reading):
            numbered = [numbers.setdefault(token, len(numbers)) for token in sentence]
            found.append(np.array(numbered, np.int32))
    again = replace(
        history,
        tokens=np.concatenate(found),
        offsets=np.cumsum([0, *map(len, found)]),
        rare=Written.of(list(numbers)[len(words) :]),
    )
    is_whole = len(again.tokens) == history.training.corpus.tokens
    return again if is_whole and np.array_equal(again.trained_on()[0], history.tokens) else history
