"""The Train page's choice of text: an upload, a sample, or a model's own."""

import streamlit as st

from embeddings.analysis.usage.sentences import text_of
from embeddings.core import limits
from embeddings.core.caching import cached, key_of
from embeddings.files.archives import Source, Upload
from embeddings.library import catalogue, store
from embeddings.space.card import Card
from embeddings.text import samples
from embeddings.ui import address, markup, uploads, visitor

HANDED_OVER = "prose from the Models page"

KEPT = "model"  # the sentences that are stored with the current model
# A cache of its own: a text as large as text8 does not fit the pool that pages share.
_text_of = cached(limits.TEXT_BYTES, lambda text: len(text.data))(text_of)


def field(name: str) -> str:
    """A widget's key, which changes when the form is cleared: that is what empties a widget."""
    return f"{name} {st.session_state.get('forms', 0)}"


def remember(given: list[Source]) -> None:
    """Note that a run has started on these files."""
    st.session_state["trained on"] = key_of(given)
    st.session_state["runs"] = runs() + 1


def runs() -> int:
    return int(st.session_state.get("runs", 0))


def clear_form() -> None:
    """Make way for the next text, unless the visitor has already uploaded it."""
    uploaded = list(st.session_state.get("uploads", {}).values())
    if not uploaded or key_of(uploaded) == st.session_state.get("trained on"):
        st.session_state["forms"] = st.session_state.get("forms", 0) + 1
        st.session_state.pop(HANDED_OVER, None)


def choose(current: Card | None) -> list[Source]:
    """The text. What is uploaded or pasted stays out of the address, since it may be private."""
    most = limits.TEXT_BYTES // limits.MB
    given = uploads.files(
        "Your own text", field("text"), accept_multiple_files=True, max_upload_size=most
    )
    if len(given) > 1:
        markup.caption(f"These {len(given)} files make one model together.")
    if given:
        return list(given)

    handed_over, origin = st.session_state.get(HANDED_OVER, []), origin_of(current)
    kinds = {"uploaded": "Your upload"} if handed_over else {}
    kinds |= {KEPT: "This model's text"} if origin == KEPT else {}
    kinds |= {name: name for name in samples.SAMPLES} | {"text8": "text8", "paste": "Paste"}
    usual = "uploaded" if handed_over else origin or ""
    kind = address.choice("Or start from", "text", kinds, usual, clears=["column", "encoding"])
    if current and kind == KEPT:
        return [_text_of(store.open_model(current.name))]
    if kind == "uploaded":
        return list(handed_over)
    if kind == "paste":
        pasted = address.private(st.text_area, "Your text", key="pasted", persist_state="session")
        return [Upload("Pasted text", pasted.encode("utf-8-sig", "replace"))] * bool(pasted.strip())
    if kind == "text8":
        markup.caption("17 million words of English Wikipedia, the classic test for word2vec.")
        return [catalogue.EXTRAS["text8"][0].kept_path] * uploads.fetched("text8")
    markup.caption(samples.SAMPLES[kind].description)
    return [samples.sample(kind)]


def origin_of(card: Card | None) -> str | None:
    """Where a trained model's text can be had again, if this visitor may have it."""
    if card is None or card.training is None:
        return None
    if (name := card.training.corpus.name) in samples.SAMPLES:
        return name
    return KEPT if card.shows_sentences_to(visitor.identity()) else None
