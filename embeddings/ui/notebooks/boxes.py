"""Boxes that save as they are typed in, and the buttons beside them.

Streamlit's own boxes send their text only when the visitor leaves them, and only over an open
connection. These are plain HTML, which ui/static/notebook.js brings to life.
"""

import json
from collections.abc import Sequence
from typing import Any

from embeddings.core.names import told_apart
from embeddings.notebooks import shelves
from embeddings.notebooks.shelves import Shelf
from embeddings.notebooks.steps import Notebook, Step
from embeddings.server.notebooks import PATH, WHOLE
from embeddings.ui import components, visitor
from embeddings.ui.markup import Html, html, tag

STATUS = tag("span", css="ws-status", role="status")


def my_shelf() -> Shelf:
    return shelves.own(visitor.identity())


class Form:
    """The boxes of one part of a page. Their text travels apart from their markup, so that the
    browser need not rebuild a box that is being typed in.
    """

    def __init__(self, notebook: Notebook, step: Step | None = None) -> None:
        self.notebook, self.step = notebook, step
        self.texts: dict[str, str] = {}

    def line(self, field: str, label: str, css: str = "", **more: object) -> Html:
        box = self._box("input", field, label, css, {"autocomplete": "off", **more})
        return Html(box.removesuffix("</input>"))

    def area(self, field: str, label: str, css: str = "", rows: int = 2) -> Html:
        return self._box("textarea", field, label, css, {"rows": rows})

    def _box(self, name: str, field: str, label: str, css: str, more: dict[str, Any]) -> Html:
        key = f"{self.notebook.id}/{self.step.id if self.step else WHOLE}/{field}"
        self.texts[key] = str(getattr(self.step or self.notebook, field) or "")
        attributes = {"aria_label": label, "placeholder": label, "dir": "auto", **more}
        return tag(name, css=f"ws-box {css}", data_box=key, **attributes)

    def show(self, key: str, *parts: object) -> dict[str, str]:
        """Draw the parts. If a button was pressed, return its `action` and any `step`."""
        data = {"html": html(*parts), "texts": self.texts, "revision": self.notebook.revision}
        event = components.script("notebook", "show", key, data)
        return {name: str(event.get(name, "")) for name in ("action", "step")}


def first_box(notebook: Notebook, step: Step | None = None) -> str:
    """A selector for the first box of a notebook, or of one of its steps."""
    return f'[data-box^="{notebook.id}/{step.id + "/" if step else ""}"]'


def button(
    text: str,
    action: str,
    css: str = "",
    *,
    enabled: bool = True,
    then: Sequence[str] = (),
    **more: object,
) -> Html:
    """If a key presses it, the focus goes to the first selector in `then` that finds anything."""
    if not enabled:
        more["disabled"] = ""
    if then:
        more["data_then"] = json.dumps(then)
    return tag("button", text, css=f"ws-button {css}", type="button", data_action=action, **more)


def icon(
    sign: str, action: str, meaning: str, then: Sequence[str], *, enabled: bool = True
) -> Html:
    return button(
        sign, action, "ws-quiet", enabled=enabled, then=then, title=meaning, aria_label=meaning
    )


def download(text: str, notebook: Notebook, kind: str, meaning: str) -> Html:
    target = f"./{PATH}/{notebook.id}.{kind}"
    marks = {"data_download": "", "data_copies": notebook.id}
    return tag("a", text, css="ws-button", href=target, title=meaning, **marks)


def row(*parts: object, css: str = "") -> Html:
    return tag("div", *parts, css=f"ws-row {css}".strip())


def stack(*parts: object) -> Html:
    return tag("div", *parts, css="ws-stack")


def prose(text: str, css: str = "") -> Html:
    """Someone's words, with their line breaks. With no words, nothing."""
    if not text.strip():
        return Html()
    return tag("p", text.strip(), css=f"ws-prose {css}".strip(), dir="auto")


def earlier(question: str) -> Html:
    """Beside an answer, the question that it was given to. With no question, nothing."""
    if not question.strip():
        return Html()
    said = "Answered when the question was: "
    return tag("p", said, tag("bdi", question.strip()), css="ws-prose ws-earlier")


def titles(notebooks: list[Notebook]) -> dict[str, str]:
    """For a menu, in a steady order, with any two that are alike told apart."""
    ordered = sorted(notebooks, key=lambda each: (each.title.casefold(), each.id))
    shown = told_apart(notebook.title.strip() or "Untitled" for notebook in ordered)
    return {notebook.id: title for notebook, title in zip(ordered, shown, strict=True)}
