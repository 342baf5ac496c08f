"""Text on the page. Streamlit reads its strings as Markdown, so anything that may hold a
visitor's words is written as HTML here instead, where escaping is simple and complete.
"""

from collections.abc import Iterable, Mapping
from html import escape

import streamlit as st

from embeddings.ui import shown


class Html(str):
    """Text that is already markup. Any other string is escaped on its way into some."""

    __slots__ = ()


def html(*parts: object) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in parts))


def tag(name: str, *parts: object, css: str = "", **attributes: object) -> Html:
    """One element.

    >>> tag("b", "<s>", css="word")
    '<b class="word">&lt;s&gt;</b>'
    """
    attributes = ({"class": css} if css else {}) | attributes
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items()
    )
    return Html(f"<{name}{written}>{html(*parts)}</{name}>")


def joined(parts: Iterable[object], separator: str = " ") -> Html:
    return Html(separator.join(map(html, parts)))


def word(text: object) -> Html:
    """A word that is being talked about. <bdi> stops a right-to-left one turning the sentence."""
    return tag("bdi", text, css="ws-word")


def command(text: str) -> Html:
    return tag("code", text, css="ws-command")


def _write(kind: str, content: Html) -> None:
    shown.record(shown.Words(kind, content))
    st.html(content)


def subheading(text: str) -> None:
    _write("subheading", tag("h2", text, css="ws-subheading"))


def paragraph(*parts: object) -> None:
    _write("paragraph", tag("p", *parts, css="ws-text"))


def caption(*parts: object) -> None:
    _write("caption", tag("p", *parts, css="ws-caption"))


def notice(*parts: object) -> None:
    _write("notice", notice_box(*parts))


def notice_box(*parts: object) -> Html:
    return tag("div", *parts, css="ws-notice", role="alert")


def facts(figures: Mapping[str, object]) -> None:
    """A row of figures, each above the few words that say what it is."""
    shown.record(shown.Facts({what: str(value) for what, value in figures.items()}))
    cells = (tag("div", tag("strong", value), tag("span", what)) for what, value in figures.items())
    st.html(tag("div", *cells, css="ws-facts"))


def chips(words: Iterable[object], css: str = "") -> Html:
    parts = (part if isinstance(part, Html) else tag("bdi", part) for part in words)
    return tag("div", *parts, css=f"ws-chips {css}".strip())


def link(text: object, target: str) -> Html:
    return tag("a", text, href=target, dir="auto")


def answer(question: object, sign: str, result: Html) -> Html:
    """A headline such as king − man + woman ≈ queen."""
    return tag("p", tag("bdi", question), f" {sign} ", result, css="ws-answer")
