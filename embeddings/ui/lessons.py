"""What the Learn pages share: the text being studied, and a window on it."""

from collections.abc import Collection, Iterable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.core.caching import cached
from embeddings.core.errors import counted
from embeddings.lessons import texts
from embeddings.text.corpus import Corpus
from embeddings.ui import address, components, layout, markup, shown
from embeddings.ui.markup import tag

HOW_READ = "One sentence a line. It is read in lower case, without its punctuation."
_WORDS_EACH_SIDE = 12

_read = cached(128)(texts.read)


def input_row(bar: DeltaGenerator) -> DeltaGenerator:
    """The place in the toolbar for a lesson's text and what stays beside it, on a phone too."""
    return bar.container(horizontal=True, vertical_alignment="bottom", wrap=False, width=540)


def text_box(label: str, usual: str, clears: Sequence[str] = ()) -> str:
    """A box for many lines, which learn.css keeps as low as the toolbar until it is entered."""

    def change(new: str) -> None:
        address.put(text=new, **dict.fromkeys(clears))

    with st.container(key="lesson-text"):
        text = address.area(label, "text", usual, change=change, height=240)
        st.html(tag("button", "Done", css="ws-done", type="button"))
        if more := text.strip().count("\n"):
            st.html(tag("span", f"+ {counted(more, 'line')}", css="ws-more-lines"))
    return text


def example_choice(name: str, examples: Iterable[str], usual: str, own: Sequence[str]) -> str:
    """Which example to start from. `own` names what a visitor may have changed in it since."""
    example = address.choice("Start from", name, list(examples), usual, clears=own)
    if address.get("text"):  # so a pin must not name the example
        del shown.run().controls["Start from"]
    if any(map(address.get, own)):  # choosing the one that is chosen would do nothing
        back = address.link(**{name: example}, **dict.fromkeys(own))
        components.themed("start again", markup.link("Use the example again", back))
    return example


def listing(sentences: Iterable[object]) -> None:
    """The sentences in use, since their box shows only the first."""
    items = (tag("li", sentence, dir="auto") for sentence in sentences)
    components.linked("sentences", tag("ul", *items, css="ws-quotes ws-sentences", tabindex=0))


def corpus(text: str, punctuation: str = "drop", *, numbers: bool = True) -> Corpus:
    """A lesson's text as tokens. One that is too long stops the page, with the way to Train."""
    try:
        return _read(text, punctuation, numbers=numbers)
    except texts.TooLongError as error:
        train = tag("a", "Train", href=address.link("train", text="paste"))
        components.linked(
            "too long", markup.notice_box(error, " For a longer text, use ", train, ".")
        )
        layout.stop()


def window(sentence: Sequence[str], centre: int, context: Collection[int]) -> None:
    """A sentence with one word and its context picked out. A long one is cut, with dots."""
    first, end = max(0, centre - _WORDS_EACH_SIDE), centre + _WORDS_EACH_SIDE + 1
    kinds = dict.fromkeys(context, "ws-context") | {centre: "ws-centre"}
    in_view = enumerate(sentence[first:end], first)
    chips: list[str] = [tag("bdi", word, css=kinds.get(at, "")) for at, word in in_view]
    if first > 0:
        chips.insert(0, "…")
    if end < len(sentence):
        chips.append("…")
    components.linked("window", markup.chips(chips, "ws-large"))
