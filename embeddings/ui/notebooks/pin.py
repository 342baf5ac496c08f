"""Pin, in every page's heading: keep what is on screen in a notebook, or as a file of its own."""

from functools import partial

import streamlit as st

from embeddings.core import limits
from embeddings.notebooks import editing, lessons, web_page
from embeddings.notebooks.pins import Pin, Sentence
from embeddings.notebooks.steps import Notebook, Step, split_view
from embeddings.ui import address, components, markup, show
from embeddings.ui.notebooks import boxes, links, passing, screen, strip

_WORD_LABELS = ("Word or ", "Word, ")  # of a box whose usual word is not in the address


def button() -> None:
    """Call this in the heading. Its panel is filled by `remember`."""
    if address.page() != links.NOTEBOOK_PAGE:
        panel = st.popover("Pin", icon=":material/push_pin:", key="pin", on_change=address.put)
        if panel.open:
            passing.current().open_panel = panel


def remember() -> None:
    """Call this after every page, when it is known what the page has put on screen."""
    run = passing.end()
    if run.followed and run.under_strip is not None:
        with run.under_strip, show.errors():
            _for_lesson(*run.followed, pins_answer=run.pins_answer)
    if run.open_panel is not None:
        with run.open_panel, show.errors():
            _panel(screen.as_pin(), run.followed)


def _for_lesson(notebook: Notebook, step: Step, *, pins_answer: bool) -> None:
    if pins_answer:
        _as_answer(notebook, step, screen.as_pin())
    elif step.pin is None and strip.is_at(step) and screen.is_finished():
        lessons.illustrate(boxes.my_shelf(), notebook.id, step.id, screen.as_pin())


def _as_answer(notebook: Notebook, step: Step, pin: Pin) -> None:
    editing.set_finding(boxes.my_shelf(), notebook.id, step.id, pin)
    address.redraw()


def _panel(pin: Pin, followed: tuple[Notebook, Step] | None) -> None:
    title = _title(pin)
    if not screen.is_finished():
        markup.caption("This page has no finished result yet. A pin keeps only what is here now.")
    if any("frames" in each.figure for each in pin.figures):
        markup.caption("The whole animation is kept, and opens at its end. PNG saves one moment.")
    if followed and address.button("Pin as answer", width="stretch"):
        _as_answer(*followed, pin)
    _to_notebook(pin, title)
    st.download_button(
        "Save this view as a web page",
        partial(web_page.write_alone, pin, title),
        f"{web_page.file_stem(title)}.html",
        "text/html",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def _to_notebook(pin: Pin, title: str) -> None:
    shelf = boxes.my_shelf()
    titles = boxes.titles([each for each in shelf.all() if not each.lesson])
    usual = shelf.desk().pinning_to
    chosen = usual if usual in titles else next(iter(titles), None)
    # The note is not cleared, or the second half of a double click would send an empty one.
    with st.form("pinning", border=False, width=320):
        if len(titles) > 1:
            index = list(titles).index(str(chosen))
            chosen = address.private(
                st.selectbox, "Notebook", titles, index, format_func=titles.get, on_change=None
            )
        note = address.private(
            st.text_area,
            "What do you see?",
            max_chars=limits.NOTEBOOK_TEXT,
            height=80,
            on_change=None,
        )
        is_pressed = st.form_submit_button(
            "Pin to my notebook", on_click=address.put, type="primary", width="stretch"
        )
    if is_pressed:
        notebook = editing.add_step(shelf, chosen, pin, title, note)
        chosen = notebook.id
        markup.paragraph(f"✓ Pinned as step {len(notebook.steps)} of ", markup.word(notebook.title))
    if chosen:
        link = markup.link("Open the notebook →", links.to_notebook(chosen))
        components.linked("pinned", link)


def _title(pin: Pin) -> str:
    """The page's headline result if it has one, or else the page's name and its word."""
    headlines = (
        each.text for each in pin.blocks if isinstance(each, Sentence) and each.is_headline
    )
    typed = (text for label, text in pin.settings.items() if label.startswith(_WORD_LABELS))
    word = split_view(pin.view)[1].get("q") or next(typed, "")
    return next(headlines, f"{pin.page}: {word}" if word else pin.page)
