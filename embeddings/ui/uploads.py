"""Files from the browser, and downloads that a visitor may start."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from embeddings.core import limits
from embeddings.files.archives import Upload
from embeddings.files.documents import read_lines
from embeddings.library import catalogue, starter, store
from embeddings.library.catalogue import Entry
from embeddings.ui import address, markup, show, visitor, waiting


def files(label: str, key: str = "", **options: Any) -> list[Upload]:
    """What has been uploaded. Each file stays the same object, so it is hashed only once."""
    found = address.private(st.file_uploader, label, key=key or label, **options)
    given = [file for file in (found if isinstance(found, list) else [found]) if file]
    before = st.session_state.get("uploads", {})
    now = {
        file.file_id: before.get(file.file_id) or Upload(file.name, file.getvalue())
        for file in given
    }
    st.session_state["uploads"] = now
    return list(now.values())


def small_file(label: str) -> Upload | None:
    return next(iter(files(label, max_upload_size=limits.SMALL_UPLOAD_MB)), None)


def folded(button: str, label: str) -> Upload | None:
    """The same, behind a button."""
    with st.popover(button, icon=":material/upload:"):
        return small_file(label)


def into_address(label: str, name: str, tidy: Callable[[str], str]) -> None:
    """An upload that fills a text box, so that a link holds what the file held."""
    file = small_file(label)
    if file and st.session_state.get(f"{name} taken") is not file:
        with show.errors():
            text = tidy(read_lines(file))
            st.session_state[f"{name} taken"] = file
            address.follow(address.link(None, **{name: text}))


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

        waiting.send(
            "download", f"Getting {entry.title}.", partial(download.get, entry, limit), "downloads"
        )


def offer_glove() -> None:
    if store.default_name() == starter.CARD.name and not waiting.is_busy("download"):
        entry = catalogue.MODELS[catalogue.RECOMMENDED]
        get_model(entry, label=f"Get GloVe: {entry.words:,} words, {limits.size(entry.bytes)}")


def fetched(name: str) -> bool:
    """Whether one of the catalogue's extras is here. If it is not, this offers it."""
    entries = catalogue.EXTRAS[name]
    waiting.errands(name)
    if all(entry.kept_path.exists() for entry in entries):
        return True
    title, size = entries[0].title, limits.size(sum(entry.bytes for entry in entries))
    if not waiting.is_busy(name) and _is_wanted(entries[0], f"Get {title} ({size})"):
        from embeddings.library import download

        waiting.send(name, f"Getting {title}.", partial(download.keep, entries), "downloads")
    return False
