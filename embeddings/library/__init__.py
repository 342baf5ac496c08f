"""Where spaces come from: vector files, the download catalogue, and the models on disk."""

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from embeddings.core.errors import InputError, quoted
from embeddings.files.archives import File, Source, listed, name_of, unpacked
from embeddings.library import formats, store
from embeddings.library.formats.rows import Block, joined
from embeddings.space.card import Card
from embeddings.space.history import History
from embeddings.space.space import Space

_MOST_PARTS = 50  # more than a .wordscope file has


def load(
    model: Source | None = None, *, limit: int | None = None, member: str | None = None
) -> Space:
    """A model in the library, by name, or in a file; with neither, the default model.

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
        card, rows, history = _read(name_of(model), files, card, limit, member)
        words, vectors = joined(rows)
    for note in card.notes:
        warnings.warn(note, stacklevel=2)
    return Space(words, vectors, card, history)


def add(
    sources: Source | Iterable[Source],
    card: Card,
    limit: int | None = None,
    member: str | None = None,
) -> Card:
    """Put a vector file or a .wordscope file in the library, without holding it all in memory."""
    sources = listed(sources)
    names = ", ".join(map(name_of, sources))
    with unpacked(sources) as files:
        card = replace(card, source=member or names, notes=[])
        card, rows, history = _read(names, files, card, limit, member)
        return store.save(rows, card, history)


def _read(
    name: str, files: Iterator[File], card: Card, limit: int | None, member: str | None
) -> tuple[Card, Iterator[Block], History | None]:
    """The card with what the files add to it, their rows, and any history that they hold."""
    from embeddings.library.whole import reading

    first = list(islice(files, _MOST_PARTS))
    if not reading.recognise(name, first):
        return card, formats.read(chain(first, files), card.notes, member, limit), None
    if limit is not None or member is not None:
        raise InputError("limit and member are for vector files. A .wordscope file comes whole.")
    found = reading.read(name, first)
    is_named_here = card.name and card.owner is None  # a shared model is called what it is added as
    card = replace(
        found.card,
        name=card.name,
        title=card.title if is_named_here else store.tidy_title(found.card.title),
        owner=card.owner,
        shares_sentences=card.shares_sentences,
    )
    return card, found.blocks, found.history


def _not_found(model: str, cards: list[Card]) -> InputError:
    if titled := [card.name for card in cards if card.title.casefold() == model.casefold()]:
        return InputError(f"{quoted([model])} is a title. Use the name: {', '.join(titled)}")
    shared = quoted(card.name for card in cards if card.owner is None)
    return InputError(
        f"There is no model or file called {quoted([model])}. The shared library has {shared}."
    )
