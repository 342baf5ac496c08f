"""Downloads from the catalogue that a visitor may start."""

from functools import partial

from embeddings.core import limits
from embeddings.library import catalogue, starter, store
from embeddings.library.catalogue import Entry
from embeddings.ui import address, errands, markup, visitor


def _is_wanted(entry: Entry, label: str) -> bool:
    """A button that starts a download; or, where a visitor may not, the command that does."""
    if not visitor.may_download():
        name = "glove" if entry.name == catalogue.RECOMMENDED else entry.name
        how = markup.command(f"wordscope get {name}")
        markup.caption(f"Whoever runs this server can add {entry.title} with ", how)
        return False
    return address.button(label, type="primary", icon=":material/download:")


def get_model(entry: Entry, limit: int | None = None, label: str = "") -> None:
    if _is_wanted(entry, label or f"Get {entry.title}"):
        from embeddings.library import download

        errands.send(
            "download", f"Getting {entry.title}.", partial(download.get, entry, limit), "downloads"
        )


def offer_glove() -> None:
    if store.default_name() == starter.CARD.name and not errands.is_busy("download"):
        entry = catalogue.MODELS[catalogue.RECOMMENDED]
        get_model(entry, label=f"Get GloVe: {entry.words:,} words, {limits.size(entry.bytes)}")


def fetched(name: str) -> bool:
    """Whether one of the catalogue's extras is here. If it is not, this offers it."""
    entries = catalogue.EXTRAS[name]
    errands.collect(name)
    if all(entry.is_kept for entry in entries):
        return True
    title, size = entries[0].title, limits.size(sum(entry.bytes for entry in entries))
    if not errands.is_busy(name) and _is_wanted(entries[0], f"Get {title} ({size})"):
        from embeddings.library import download

        errands.send(name, f"Getting {title}.", partial(download.keep, entries), "downloads")
    return False
