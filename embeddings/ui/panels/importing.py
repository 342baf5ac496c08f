"""Uploading vectors: into the visitor's own library, with help for the two usual surprises."""

from functools import partial
from pathlib import PurePosixPath

import streamlit as st

from embeddings import library
from embeddings.files.archives import Stored
from embeddings.library import store
from embeddings.library.formats import SeveralFilesError
from embeddings.library.formats.rows import ProseError
from embeddings.ui import address, errands, state, uploads, visitor
from embeddings.ui.panels import sources
from embeddings.ui.state import Key

_KIND, _LABEL = "upload", "Upload vectors"


def upload_vectors() -> None:
    files = uploads.files(_LABEL, accept_multiple_files=True, on_change=_begin_anew)
    is_new = state.take(Key.NEW_VECTORS)
    if files and is_new:
        _start(files)
    failure = errands.failure(_KIND)
    if files and isinstance(failure, SeveralFilesError):
        if member := address.private(st.selectbox, "Which of these files?", failure.names, None):
            _start(files, member)
        errands.acknowledge(_KIND)
        return
    errands.adopt(_KIND)
    if not files or errands.is_busy(_KIND):
        return
    if isinstance(failure, ProseError):
        if address.button("Train on it", type="primary"):
            uploads.slot(_LABEL).move_to(sources.upload_slot())
            errands.forget(_KIND)
            address.follow(address.link("train"))
    elif failure is None and address.button("Add to my models", type="primary"):
        _start(files)  # it was cancelled, or the connection was lost as it landed


def _begin_anew() -> None:
    errands.forget(_KIND)
    state.put(Key.NEW_VECTORS, True)
    address.put()


def _start(files: list[Stored], member: str | None = None) -> None:
    card = store.new_card(PurePosixPath(member or files[0].name).stem, visitor.identity())
    work = partial(library.add, files, card, None, member)
    place = uploads.slot(_LABEL)
    done_with = partial(uploads.discard, place, place.entries())
    errands.send(_KIND, f"Reading {card.title}.", work, "reading", then=done_with)
