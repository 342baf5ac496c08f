"""The Train page's choice of text: an upload, a sample, or a model's own."""

from contextlib import suppress
from datetime import UTC, datetime

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis.usage.sentences import text_of
from embeddings.core import limits
from embeddings.core.caching import cached
from embeddings.core.errors import InputError
from embeddings.files.archives import Source, Stored
from embeddings.library import catalogue, store
from embeddings.server.uploads import Slot
from embeddings.space.card import Card
from embeddings.text import samples
from embeddings.ui import address, getting, layout, markup, state, uploads, visitor
from embeddings.ui.panels.reading import OF_ONE_TEXT
from embeddings.ui.state import Key

KEPT = "model"  # the sentences that are stored with the current model
_UPLOADED, _PASTED = "uploaded", "paste"
_UPLOAD_LABEL, _PASTE_LABEL = "Your own text", "Your text"
# The catalogue's texts, with their titles and what they are.
_PUBLISHED = {
    "state-union": (
        "State of the Union",
        "65 addresses by US presidents, 1945 to 2006, each with its year: a text to study on the "
        "Text page.",
    ),
    "text8": ("text8", "17 million words of English Wikipedia, the classic test for word2vec."),
}
# A cache of its own: a text as large as text8 does not fit the pool that pages share.
_text_of = cached(limits.TEXT_BYTES, lambda text: len(text.data))(text_of)


def field(name: str) -> str:
    """A widget's key, which changes with the upload: that is what empties a widget."""
    return f"{name} {address.get('upload')}"


def upload_slot() -> Slot:
    return uploads.slot(_UPLOAD_LABEL, page="train")


def is_on_a_new_text(trained: Card) -> bool:
    """Whether the visitor has chosen or uploaded a text since this model was made."""
    if address.get("text"):
        return True
    slot = upload_slot()
    with suppress(OSError):  # it has expired, or has just been replaced
        times = [slot.source(each).path.stat().st_mtime for each in slot.entries()]
        return datetime.fromtimestamp(max(times, default=0), UTC).isoformat() > trained.created
    return False


def choose(current: Card | None) -> tuple[list[Source], DeltaGenerator]:
    """The text, and the Settings beside it.

    What is uploaded or pasted stays out of the address, since it may be private.
    """
    uploaded = _uploaded()
    origin = origin_of(current)
    kinds = {}
    if uploaded or address.get("upload"):
        kinds[_UPLOADED] = "Your upload"
    if origin == KEPT:
        kinds[KEPT] = "This model's text"
    kinds |= {name: name for name in samples.SAMPLES}
    kinds |= {name: title for name, (title, _) in _PUBLISHED.items()}
    kinds[_PASTED] = "Paste"
    usual = _UPLOADED if _UPLOADED in kinds else origin or ""
    with layout.toolbar():
        kind = address.menu("Text to train on", "text", kinds, usual, clears=OF_ONE_TEXT)
        folded = layout.settings()
    return _files(kind, uploaded, current), folded


def _files(kind: str, uploaded: list[Stored], current: Card | None) -> list[Source]:
    if kind == _UPLOADED:
        if not uploaded:
            raise InputError(
                "The file that this view was made with is no longer here. Upload it again, or "
                "choose another text."
            )
        if len(uploaded) > 1:
            markup.caption(f"These {len(uploaded):,} files make one model together.")
        return list(uploaded)
    if kind == _PASTED:
        return _pasted()
    if current and kind == KEPT:
        with st.spinner("Opening the text"):
            return [_text_of(store.open_model(current.name))]
    if kind in _PUBLISHED:
        markup.caption(_PUBLISHED[kind][1])
        return [catalogue.EXTRAS[kind][0].kept_path] if getting.fetched(kind) else []
    markup.caption(samples.SAMPLES[kind].description)
    return [samples.sample(kind)]


def _uploaded() -> list[Stored]:
    """The address notes which upload it was made with, so that no sample can take its place."""
    files = uploads.files(
        _UPLOAD_LABEL,
        accept_multiple_files=True,
        max_upload_size=limits.TEXT_BYTES // limits.MB,
        on_change=lambda: address.put(text=None),
        on_empty=lambda: address.put(upload=None, **dict.fromkeys(OF_ONE_TEXT)),
    )
    if files:
        batch = files[0].path.parent.name[:8]
        if address.get("upload", batch) != batch:
            address.write(**dict.fromkeys(OF_ONE_TEXT))
        address.write(upload=batch)
    return files


def _pasted() -> list[Source]:
    """It is kept as an upload is."""
    place = uploads.slot(_PASTE_LABEL)
    unsaved = state.take(Key.PASTED)
    try:
        if unsaved is not None:
            place.keep("Pasted text", unsaved.encode("utf-8-sig", "replace"))
    except InputError:
        state.put(Key.PASTED, unsaved)  # it stays in its box while the visitor makes room
        address.bind(st.text_area, _PASTE_LABEL, "pasted", unsaved, _paste)
        raise
    entries = place.entries()
    files: list[Source] = [place.source(each) for each in entries if not each.is_expired]
    text = place.source(entries[0]).path.read_bytes().decode("utf-8-sig") if files else ""
    address.bind(st.text_area, _PASTE_LABEL, "pasted", text, _paste)
    if entries and not files:
        raise InputError(f"What you pasted was deleted after {limits.UPLOAD_DAYS} days unused.")
    if not text.strip():
        markup.caption("Paste a text, and then click or tap outside its box.")
        return []
    return files


def _paste(text: str) -> None:
    state.put(Key.PASTED, text)
    address.put()


def origin_of(card: Card | None) -> str | None:
    """Where a trained model's text can be had again, if this visitor may have it."""
    if card is None or card.training is None:
        return None
    if (name := card.training.corpus.name) in samples.SAMPLES:
        return name
    return KEPT if card.shows_sentences_to(visitor.identity()) else None
