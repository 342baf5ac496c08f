"""The Train page's controls: the text, how it is read, and how it is trained on."""

from dataclasses import asdict
from typing import Any

import streamlit as st

from embeddings import limits
from embeddings.caching import cached, key_of
from embeddings.card import Card
from embeddings.files import Source, Upload
from embeddings.library import catalogue, store
from embeddings.text import options, samples
from embeddings.text.corpus import Choice
from embeddings.text.options import Reading
from embeddings.training import settings, trust
from embeddings.training.settings import Settings
from embeddings.ui import address, markup, uploads, visitor

HANDED_OVER = "prose from the Models page"

_KEPT = "model"  # the sentences that are stored with the current model
_ENCODINGS = (
    "utf-8 utf-16 cp1252 cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 iso8859-2 "
    "iso8859-15 koi8-r mac-roman gb18030 big5 shift_jis euc_jp cp949"
)
_SWITCHES = {
    "lower_case": "Lower case",
    "normalise": "One spelling of accents",
    "one_apostrophe": "One apostrophe",
    "emoji": "Keep emoji",
    "hashtags": "Keep hashtags",
    "numbers": "Keep numbers",
    "addresses": "Keep web addresses",
    "stop_words": "Keep stop words",
    "phrases": "Join phrases",
}
_LINES = {True: "sentences run across lines", False: "each line stands alone", None: ""}
# A cache of its own: a text as large as text8 does not fit the pool that pages share.
_text_of = cached(limits.TEXT_BYTES, lambda text: len(text.data))(trust.text_of)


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


def sources(current: Card | None) -> list[Source]:
    """The text. What is uploaded or pasted stays out of the address, since it may be private."""
    most = limits.TEXT_BYTES // limits.MB
    given = uploads.files(
        "Your own text", field("text"), accept_multiple_files=True, max_upload_size=most
    )
    if len(given) > 1:
        markup.caption(f"These {len(given)} files make one model together.")
    if given:
        return list(given)

    handed_over, origin = st.session_state.get(HANDED_OVER, []), _origin(current)
    kinds = {"uploaded": "Your upload"} if handed_over else {}
    kinds |= {_KEPT: "This model's text"} if origin == _KEPT else {}
    kinds |= {name: name for name in samples.SAMPLES} | {"text8": "text8", "paste": "Paste"}
    usual = "uploaded" if handed_over else origin or ""
    kind = address.choice("Or start from", "text", kinds, usual, clears=["column", "encoding"])
    if current and kind == _KEPT:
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


def _origin(card: Card | None) -> str | None:
    """Where a trained model's text can be had again, if this visitor may have it."""
    if card is None or card.training is None:
        return None
    if (name := card.training["corpus"]["name"]) in samples.SAMPLES:
        return str(name)
    return _KEPT if card.shows_sentences_to(visitor.identity()) else None


def reading() -> Reading:
    usual, encodings = Reading(), [*_ENCODINGS.split(), address.get("encoding")]
    with st.container(horizontal=True):
        encoding = address.menu(
            "Encoding", "encoding", {"": "Detect"} | {e: e for e in encodings if e}
        )
        lines = address.menu("Line breaks", "lines", options.LINES)
        marks = address.menu("Punctuation", "punctuation", options.PUNCTUATION)
    with st.grid(3, min_column_width=190):
        on = {
            name: address.toggle(label, name, getattr(usual, name))
            for name, label in _SWITCHES.items()
        }
    return Reading(encoding or None, address.get("column") or None, lines, punctuation=marks, **on)


def column(choices: list[Choice]) -> None:
    """Let the visitor change a table's text column, or drop one that is not there."""
    if table := next((choice for choice in choices if choice.column), None):
        address.bind(st.selectbox, "Text column", "column", table.column, options=table.columns)
    elif address.get("column") and not choices:
        st.button("Propose a column", on_click=lambda: address.put(column=None))


def describe(choice: Choice) -> str:
    details = [choice.encoding, _LINES[choice.wrapped], choice.column and f"column {choice.column}"]
    return f"{choice.name}: {', '.join(filter(None, details)) or 'one paragraph at a time'}."


def method() -> str:
    titles = {name: each.title for name, each in settings.METHODS.items()}
    chosen = address.choice("Method", "method", titles, clears=["learning_rate", "window", "keep"])
    markup.caption(settings.METHODS[chosen].summary)
    return chosen


def controls(suggested: Settings) -> dict[str, Any]:
    """The method's own controls, each starting at its suggested value."""
    chosen: dict[str, Any] = {}
    with st.grid(3, min_column_width=140):
        for name, usual in suggested.used().items():
            if control := settings.CONTROLS.get(name):
                fine = (
                    {"step": usual / 2 or 1e-4, "format": "%g"} if isinstance(usual, float) else {}
                )
                span = control.low, control.high
                chosen[name] = address.number(
                    control.label, name, usual, span, help=control.help, **fine
                )
            elif name == "keep" and chosen.get("negative") != 0:
                chosen[name] = address.menu("Keep", name, settings.KEEP, usual)
    return chosen


def refill_link(card: Card) -> str:
    """The Train page with a model's own settings filled in."""
    recorded, usual = card.training or {}, asdict(Reading())
    changed = {name: value for name, value in recorded["reading"].items() if value != usual[name]}
    if (origin := _origin(card)) == _KEPT:  # it is plain sentences by now
        changed |= dict.fromkeys(["encoding", "column", "lines"])
    return address.link("train", text=origin, **changed, **recorded["settings"])
