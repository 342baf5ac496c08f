"""The library on disk: which models there are, whose they are, and adding and removing them.

A model is written in staging/ and renamed into models/, so it is whole or absent. A name is only
ever looked up in the listing, never joined to a path, so none can lead outside the library.
"""

import os
import re
import secrets
import shutil
import time
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cachetools.func import ttl_cache

from embeddings.core import limits
from embeddings.core.caching import cached
from embeddings.core.errors import InputError, quoted
from embeddings.core.progress import report
from embeddings.library import model_format, starter
from embeddings.library.formats.rows import Block, split
from embeddings.library.staging import bytes_in, home, lock, staging
from embeddings.space.card import Card
from embeddings.space.history import History
from embeddings.space.space import Space

_NAME = re.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)(\.|$))\w([\w.-]*\w)?")
_PRIVATE = re.compile(r".*-[0-9a-f]{24}")
_VISITOR = re.compile(r"[\w-]{1,64}", re.ASCII)
_REMOVED = "removed"


@dataclass(frozen=True)
class Listing:
    cards: dict[str, Card]  # the starter, then the rest from the oldest
    broken: dict[str, str]  # why each of the others cannot be opened
    folders: dict[str, Path]  # of both kinds

    def visible_to(self, visitor: str) -> list[Card]:
        return [card for card in self.cards.values() if card.owner in (None, visitor)]

    def broken_shared(self) -> list[str]:
        """The reasons that anyone may read: an unguessable name must stay unguessed."""
        return [why for name, why in self.broken.items() if not _PRIVATE.fullmatch(name)]

    def broken_of(self, visitor: str) -> list[str]:
        """The names of a visitor's own, where the card still says whose they are."""
        return [
            name for name in self.broken if model_format.owner_of(self.folders[name]) == visitor
        ]


def listing() -> Listing:
    """Every page asks, so it is read again only when the folder has changed."""
    models = home() / "models"
    try:
        changed = models.stat().st_mtime_ns
    except (FileNotFoundError, NotADirectoryError):
        return Listing({starter.CARD.name: starter.CARD}, {}, {})
    # Some disks keep time in steps of two seconds, within which a second change would not show.
    is_recent = abs(time.time_ns() - changed) < 3e9
    return _listing(models, changed, sorted(models.iterdir()) if is_recent else None)


@cached(2)
def _listing(models: Path, *_version: object) -> Listing:
    cards, broken = [], {}
    folders = {
        model_format.name_of(path): path
        for path in sorted(models.iterdir(), reverse=True)
        if path.is_dir() and not path.name.startswith(".") and not os.path.exists(path / _REMOVED)  # noqa: PTH110 (Path.exists raises where it may not look)
    }
    for name, folder in folders.items():
        try:
            cards.append(model_format.read_card(folder))
        except model_format.OverloadedError:
            raise  # it will pass, so it must not be remembered
        except InputError as error:
            broken[name] = str(error)
    ordered = [starter.CARD, *sorted(cards, key=lambda card: card.created)]
    return Listing({card.name: card for card in ordered}, broken, folders)


def without_private_names(address: str) -> str:
    """An address that leads to no visitor's model, since the name of one is the key to it."""
    for card in listing().cards.values():
        if card.owner:
            address = address.replace(card.name, "private")
    return address


def default_name() -> str:
    """A published GloVe model if the shared library has one, and otherwise the starter."""
    gloves = [
        card.name
        for card in listing().cards.values()
        if card.owner is None and card.training is None and card.recipe is None
        if "glove" in f"{card.name} {card.source}".lower()
    ]
    return min(gloves, key=lambda name: "twitter" in name, default=starter.CARD.name)


def open_model(name: str) -> Space:
    if name == starter.CARD.name:
        return starter.load()
    try:
        return model_format.open_space(_folder(name), listing().cards.get(name))
    except InputError:
        if name in listing().cards:  # it has been damaged since it was listed
            _listing.cache_clear()  # type: ignore[attr-defined]
        raise


def new_card(name: str, owner: str | None = None, **facts: Any) -> Card:
    """The card of a model that is yet to be made. A visitor's gets an unguessable name."""
    if owner is not None:
        plain = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
        slug = re.sub(r"[^a-z0-9]+", "-", plain)[:20].strip("-") or "model"
        return Card(f"{slug}-{secrets.token_hex(12)}", tidy_title(name), owner=owner, **facts)
    if len(name) > limits.MODEL_NAME or not _NAME.fullmatch(name):
        raise InputError(
            f"{quoted([name])} cannot be a model's name. Use up to {limits.MODEL_NAME} letters, "
            "digits, dots and hyphens."
        )
    _check_free(name)
    return Card(name, facts.pop("title", name), **facts)


def save(blocks: Iterable[Block], card: Card, history: History | None = None) -> Card:
    """Put a model in the library."""
    with staging() as staged:
        card = model_format.write(
            staged, blocks, card, history, lambda n: check_room(card.owner, n)
        )
        with lock("library"):
            _check_free(card.name)
            check_room(card.owner, card.bytes)
            (home() / "models").mkdir(exist_ok=True)
            _sweep_removed()
            folder = home() / "models" / card.name
            if folder.exists():  # a removed model's files, which Windows keeps while in use
                folder = folder.with_name(card.name + model_format.SUFFIX_MARK + staged.name[-8:])
            report(1, "Saving")  # the last chance for a job that was cancelled to stop
            staged.rename(folder)
    return card


def save_space(space: Space, card: Card) -> Card:
    """Put a space that is already in memory in the library, with what it knows of its training."""
    known = space.card
    card = replace(card, source=known.source, training=known.training, notes=known.notes)
    card = replace(card, licence=known.licence or card.licence)
    return save(split(space.words, space.vectors), card, space.history)


def visitor_folder(visitor: str) -> Path:
    """Where a visitor's uploads and notebooks go. It exists once something is written in it."""
    if not _VISITOR.fullmatch(visitor):
        raise ValueError(f"{visitor!r} is not a visitor's identity")
    return home() / "visitors" / visitor


def check_room(visitor: str | None, more_bytes: int) -> None:
    """Refuse what would take a visitor, or all of them together, past the limit on disk."""
    if visitor is None:
        return
    private = [card for card in listing().cards.values() if card.owner is not None]
    own_models = sum(card.bytes for card in private if card.owner == visitor)
    if more_bytes + own_models + bytes_in(visitor_folder(visitor)) > limits.VISITOR_BYTES:
        raise InputError(
            f"Your models, uploads and notebooks may take {limits.size(limits.VISITOR_BYTES)}, and "
            "this does not fit. Delete a model on the Models page, or make this smaller."
        )
    # Notebooks are saved as a class types, too often to measure everyone's files each time.
    measure = _recent_bytes_in if more_bytes < limits.MB else bytes_in
    everyone = sum(card.bytes for card in private) + measure(home() / "visitors")
    if more_bytes + everyone > limits.ALL_VISITORS_BYTES:
        raise InputError(
            f"Visitors' work may take {limits.size(limits.ALL_VISITORS_BYTES)} in all, and this "
            "does not fit. Ask whoever runs Wordscope to make room."
        )


@ttl_cache(maxsize=1, ttl=10)
def _recent_bytes_in(folder: Path) -> int:
    return bytes_in(folder)


def update(name: str, visitor: str, *, title: str, shares_sentences: bool) -> None:
    """Change what a visitor may change of their own model."""
    check_title(title)
    with lock("library"):
        _check_owner(name, visitor)
        model_format.amend_card(
            _folder(name), title=tidy_title(title), shares_sentences=shares_sentences
        )
        os.utime(home() / "models")  # tells every process that the listing has changed


def remove(name: str, visitor: str | None = None) -> None:
    """Delete a model: a visitor's own, or any from the command line."""
    if name == starter.CARD.name:
        raise InputError("The starter model is part of Wordscope and cannot be removed.")
    with lock("library"):
        if visitor is not None and name not in listing().broken_of(visitor):
            _check_owner(name, visitor)
        # Windows cannot delete files that are mapped, so the model is marked first, in one step.
        (_folder(name) / _REMOVED).touch()
        os.utime(home() / "models")
        model_format.close_all()
        _sweep_removed()


def _sweep_removed() -> None:
    for mark in (home() / "models").glob(f"*/{_REMOVED}"):
        with suppress(OSError):
            for path in mark.parent.iterdir():
                if path != mark:
                    path.unlink()
            shutil.rmtree(mark.parent)


def _folder(name: str) -> Path:
    if (folder := listing().folders.get(name)) is None:
        raise InputError(f"There is no model called {quoted([name])} here.")
    return folder


def _check_owner(name: str, visitor: str) -> None:
    card = listing().cards.get(name)
    if card is None or card.owner != visitor:
        raise InputError("Only the visitor who made a model can change it.")


def _check_free(name: str) -> None:
    known = listing()
    if name.casefold() in {taken.casefold() for taken in [*known.cards, *known.broken]}:
        raise InputError(
            f"There is already a model called {quoted([name])}. Remove it, or choose another name."
        )


def tidy_title(text: str) -> str:
    """On one line. One that comes from a file, and is too long, ends in an ellipsis."""
    title = " ".join(text.split()) or "Untitled"
    return title if len(title) <= limits.MODEL_TITLE else title[: limits.MODEL_TITLE - 1] + "…"


def check_title(typed: str) -> None:
    if not typed.strip():
        raise InputError("A model needs a title.")
    if (length := len(" ".join(typed.split()))) > limits.MODEL_TITLE:
        raise InputError(
            f"A model's title can have {limits.MODEL_TITLE} characters, and this has {length:,}."
        )
