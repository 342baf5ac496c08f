"""What the Learn pages share: the text being studied, and a window on it."""

from collections.abc import Collection, Sequence

import streamlit as st

from embeddings.core.caching import cached
from embeddings.lessons import texts
from embeddings.text.corpus import Corpus
from embeddings.ui import address, components, markup
from embeddings.ui.markup import tag

_read = cached(128)(texts.read)


def corpus(text: str, punctuation: str = "drop") -> Corpus:
    """A lesson's text as tokens. One that is too long stops the page, with the way to Train."""
    try:
        return _read(text, punctuation)
    except texts.TooLongError as error:
        train = tag("a", "Train", href=address.link("train", text="paste"))
        components.linked(
            "too long", markup.notice_box(error, " For a longer text, use ", train, ".")
        )
        st.stop()


def window(sentence: Sequence[str], centre: int, context: Collection[int]) -> None:
    """A sentence with one word and its context picked out."""
    first = max(0, centre - 12)
    kinds = dict.fromkeys(context, "ws-context") | {centre: "ws-centre"}
    shown = enumerate(sentence[first : centre + 13], first)
    st.html(
        markup.chips((tag("bdi", word, css=kinds.get(at, "")) for at, word in shown), "ws-large")
    )
