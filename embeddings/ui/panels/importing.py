"""Uploading vectors: into the visitor's own library, with help for the two usual surprises."""

from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from embeddings import library
from embeddings.files.archives import Upload
from embeddings.library import store
from embeddings.library.formats import SeveralFilesError
from embeddings.library.formats.text import ProseError
from embeddings.ui import address, uploads, visitor, waiting
from embeddings.ui.panels import sources

_KIND = "upload"


def upload_vectors() -> None:
    state = st.session_state
    # A new key empties the uploader, and so lets go of a file that has been imported.
    key = f"vectors {state.setdefault('imports', 0)}"
    files = uploads.files("Upload vectors", key, accept_multiple_files=True)
    if (request := [file.cache_key for file in files]) != state.get("imported", []):
        state["imported"] = request
        waiting.forget(_KIND)
        if files:
            _start(files)

    failure = waiting.failure(_KIND)
    if files and isinstance(failure, SeveralFilesError):
        if member := address.private(st.selectbox, "Which of these files?", failure.names, None):
            _start(files, member)
        return
    if card := waiting.errands(_KIND):
        state["imports"] += 1
        address.follow(address.link(model=card.name))
    if files and isinstance(failure, ProseError) and address.button("Train on it", type="primary"):
        state[sources.HANDED_OVER] = files
        address.follow(address.link("train"))


def _start(files: list[Upload], member: str | None = None) -> None:
    card = store.new_card(PurePosixPath(member or files[0].name).stem, visitor.identity())
    work = partial(library.add, files, card, None, member)
    waiting.send(_KIND, f"Reading {card.title}.", work, "reading")
