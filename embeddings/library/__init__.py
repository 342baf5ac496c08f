"""Where spaces come from: vector files, the download catalogue, and the models on disk."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import Source, listed, name_of, unpacked
from embeddings.library import formats, store
from embeddings.space.card import Card
from embeddings.space.space import Space


def load(
    model: Source | None = None, *, limit: int | None = None, member: str | None = None
) -> Space:
    """A model in the library, by name, or a vector file; with neither, the default model.

    Of a file, `limit` takes the first words only, and `member` chooses among those in a zip.
    """
    model = store.default_name() if model is None else model
    known = store.listing()
    if isinstance(model, str) and (model in known.cards or model in known.broken):
        if limit is not None or member is not None:
            raise InputError(
                "limit and member are for vector files, not for models in the library."
            )
        return store.open_model(model)
    if isinstance(model, str) and not os.path.exists(os.path.expanduser(model)):  # noqa: PTH110, PTH111
        raise _not_found(model, list(known.cards.values()))

    card = Card(title=name_of(model), source=name_of(model))
    with unpacked([model]) as files:
        blocks = list(formats.read(files, card.notes, member, limit))
    for note in card.notes:
        warnings.warn(note, stacklevel=2)
    words = [word for block, _ in blocks for word in block]
    return Space(words, np.concatenate([vectors for _, vectors in blocks]), card)


def add(
    sources: Source | Iterable[Source],
    card: Card,
    limit: int | None = None,
    member: str | None = None,
) -> Card:
    """Put a vector file in the library, without holding it all in memory."""
    sources = listed(sources)
    card = replace(card, source=member or ", ".join(map(name_of, sources)), notes=[])
    with unpacked(sources) as files:
        return store.save(formats.read(files, card.notes, member, limit), card)


def _not_found(model: str, cards: list[Card]) -> InputError:
    if titled := [card.name for card in cards if card.title.casefold() == model.casefold()]:
        return InputError(f"{quoted([model])} is a title. Use the name: {', '.join(titled)}")
    shared = quoted(card.name for card in cards if card.owner is None)
    return InputError(
        f"There is no model or file called {quoted([model])}. The shared library has {shared}."
    )
