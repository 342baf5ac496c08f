"""Sentences that are already lists of tokens, as gensim takes them, to a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from embeddings.core.errors import InputError
from embeddings.text import chapters, languages
from embeddings.text.corpus import Corpus, ranked
from embeddings.text.options import Reading
from embeddings.text.tokens import Tokeniser

# Tokens that are given as lists stay as they are, as in gensim, unless an option says otherwise.
_AS_GIVEN: dict[str, Any] = {
    "split": "spaces",
    "lower_case": False,
    "normalise": False,
    "one_apostrophe": False,
    "punctuation": "keep",
    "numbers": True,
    "addresses": True,
}
_LONGEST_LIST = 10_000  # tokens, after which gensim cuts a sentence without a word


def read(lists: list[Sequence[str]], options: dict[str, Any]) -> Corpus:
    """Each list is a sentence, and together they are one text."""
    reading = Reading(**_AS_GIVEN | options)
    wrong = InputError("Give either files, or sentences that are each a list of strings.")
    if any(isinstance(each, str | bytes) for each in lists):
        raise wrong
    try:
        pieces = [
            list(each[at : at + _LONGEST_LIST])
            for each in lists
            for at in range(0, len(each), _LONGEST_LIST)
        ]
        given = pa.array(pieces, pa.list_(pa.large_string()))
    except (TypeError, ValueError, KeyError) as error:
        raise wrong from error
    if given.flatten().null_count:
        raise wrong
    originals = pc.binary_join(given, pa.scalar(" ", pa.large_string()))
    sample = languages.sample_of(originals[:: max(1, len(originals) // 500)].to_pylist())
    reading = replace(reading, language=reading.language or languages.guess(sample))
    tokeniser = Tokeniser(reading)
    tokens, sizes = tokeniser.of_lists(given)
    if not len(tokens):
        raise InputError("There are no words in those lists.")
    offsets = np.concatenate([[0], np.cumsum(sizes)])
    name = "lists of tokens"
    whole = replace(
        ranked([], np.empty(0, np.int32), offsets),
        originals=originals,
        name=name,
        reading=reading,
        language=reading.language,
        documents=pd.DataFrame({"file": [name]}),
        paragraph_offsets=np.arange(len(offsets)),
    )
    return chapters.in_passages(whole.retokenised(list(tokeniser.numbers), tokens, offsets))
