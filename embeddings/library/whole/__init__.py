"""A whole model as one .wordscope file: a zip of JSON and NumPy arrays. See docs/storage.md.

Such files come from strangers. `reading` takes only numbers and text from one, and `vetting`
makes sure that they fit together.
"""

from dataclasses import replace
from typing import Any

from embeddings.library import catalogue, starter
from embeddings.space.history import Training

VERSION = 1
SUFFIX = ".wordscope"
CARD, WORDS, VECTORS, DOCUMENTS = "wordscope.json", "words.json", "vectors.npy", "documents.json"
# Of a card, only these travel: never its owner, its unguessable name, or what its owner shares.
FIELDS = "title", "source", "licence", "notes", "training", "recipe", "words", "dimensions"
# What a column of the documents may hold, by Arrow's names. Times are written as whole numbers.
COLUMN_TYPES: dict[str, Any] = {
    "large_string": list[str],
    "int64": list[int | None],
    "double": list[float | None],
    "bool": list[bool],
    **{f"timestamp[{unit}]": list[int | None] for unit in ("s", "ms", "us", "ns")},
}


def portable(training: Training | None) -> Training | None:
    """Without the first model's name, unless that is the same everywhere.

    Any other name may be the key to a private model, or a path that a stranger wants opened.
    """
    published = {None, starter.CARD.name, *catalogue.MODELS}
    if training is None or training.settings.start_from in published:
        return training
    settings = replace(training.settings, start_from="a model of another library")
    return replace(training, settings=settings)
