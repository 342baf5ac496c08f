"""One of the visitor's notebooks: its heading, what can be done with it, and its steps."""

from collections.abc import Sequence

import streamlit as st

from embeddings.notebooks import editing, handing_in, lessons
from embeddings.notebooks.pins import Pin
from embeddings.notebooks.shelves import Removed
from embeddings.notebooks.steps import Notebook, Step
from embeddings.ui import address, markup, show, visitor
from embeddings.ui.markup import Html, html, tag
from embeddings.ui.notebooks import boxes, links, pinned, strip
from embeddings.ui.notebooks.boxes import Form, button, icon

_UNDO = '[data-action="undo"]'


def notebook(book: Notebook) -> None:
    with show.errors():
        _heading(book)
    removed = boxes.my_shelf().desk().removed
    if removed and (removed.step is None or removed.notebook.id != book.id):
        removed = None
    with st.container(key="steps"):
        for index in range(len(book.steps) + 1):
            if removed and index == min(removed.index, len(book.steps)):
                nearest = book.steps[index : index + 1] or book.steps[-1:]
                offer_undo(removed, [boxes.first_box(book, step) for step in nearest])
            if index < len(book.steps):
                with st.container(border=True, key=f"step-{book.steps[index].id}"), show.errors():
                    _step(book, index)
    if not book.steps:
        markup.paragraph("Nothing is here yet. Find something on any page, and press Pin.")


def offer_undo(removed: Removed, neighbours: Sequence[str] = ()) -> None:
    """It stands where the deleted thing stood. Once it has gone, `neighbours` get the focus."""
    title = markup.word((removed.step or removed.notebook).title)
    restored = boxes.first_box(removed.notebook, removed.step)
    offer = boxes.row(
        tag("p", "Deleted ", title, " ", boxes.STATUS, css="ws-prose ws-grow"),
        button("Undo", "undo", "ws-primary", then=[restored]),
        button("Delete for good", "forget", "ws-quiet", then=neighbours),
    )
    with st.container(border=True, key="undo"):
        action = Form(removed.notebook).show("undo", offer)["action"]
    if action == "undo":
        editing.undo(boxes.my_shelf())
        address.write(book=removed.notebook.id)
    elif action == "forget":
        editing.forget_deleted(boxes.my_shelf())
    if action:
        address.redraw()


def _heading(book: Notebook) -> None:
    form, shelf = Form(book), boxes.my_shelf()
    if book.lesson:
        words = tag("h2", book.title, dir="auto")
    else:
        title = form.line("title", "The notebook's title", "ws-title ws-large")
        words = html(title, form.area("about", "What it is about", rows=1))
    passing_on = _giving(book) if visitor.is_teacher() else _handing_in(form, book)
    action = form.show(f"heading {book.id}", boxes.stack(words, _uses(book), passing_on))["action"]
    if action == "follow":
        strip.open_step(book.id, lessons.current_step(book).id)
    elif action == "hand in":
        handing_in.hand_in(visitor.identity(), book.id)
        address.redraw()
    elif action == "give" and visitor.is_teacher():
        lessons.give(shelf, book.id)
        address.follow(links.to_lesson(book.id))
    elif action == "delete":
        editing.delete(shelf, book.id)
        address.write(book=None, view="mine")
        address.redraw()


def _uses(book: Notebook) -> Html:
    parts = []
    if book.steps:
        meaning = "Go through the steps on the live pages"
        parts.append(button("Carry on" if book.lesson else "Present", "follow", title=meaning))
        meaning = "One web page that needs no server, and that Wordscope can open again"
        parts.append(boxes.download("Download", book, "html", meaning))
    if book.steps and not book.lesson:
        meaning = "The steps' words and links, as a file to edit"
        parts.append(boxes.download("As text", book, "txt", meaning))
    length = tag("span", book.length, " ", boxes.STATUS, css="ws-caption ws-grow")
    return boxes.row(*parts, length, button("Delete notebook", "delete", "ws-quiet", then=[_UNDO]))


def _giving(book: Notebook) -> Html:
    if book.lesson or not book.steps:
        return Html()
    text, remark = "Give to the class", "Everyone can then follow it, without your own answers."
    if lessons.given().find(book.id):
        text, remark = "Give it again", "The class has it as it stood when you last gave it."
    give = button(text, "give", "ws-primary", data_copies=book.id)
    warnings = map(markup.notice_box, lessons.obstacles(boxes.my_shelf(), book))
    return html(*warnings, boxes.row(give, tag("span", remark, css="ws-caption")))


def _handing_in(form: Form, book: Notebook) -> Html:
    if not book.steps:
        return Html()
    text, remark = "Hand in", html("The teacher gets a copy of all that is below.")
    if earlier := handing_in.tray(visitor.identity()).find(book.id):
        text = "Hand in again"
        remark = html(
            "✓ Handed in as ", markup.word(earlier.author), f", {handing_in.when(earlier)}."
        )
        # Typing runs no Python, so the browser uncovers this.
        state = "" if handing_in.has_changed(book, earlier) else "ws-not-yet"
        remark = html(remark, tag("span", " Your later changes are not handed in.", css=state))
    return boxes.row(
        form.line("author", "Your name", "ws-name", data_enter='[data-action="hand in"]'),
        button(text, "hand in", "ws-primary", data_copies=book.id),
        tag("span", remark, css="ws-caption", role="status"),
    )


def _step(book: Notebook, index: int) -> None:
    step, shelf = book.steps[index], boxes.my_shelf()
    pin = shelf.pin(step.picture) if step.picture else None
    form = Form(book, step)
    words = _answering(form, step, index) if book.lesson else _writing(form, book, index)
    with st.container(key=_layout_key(step, pin)):
        action = form.show(f"step {step.id}", words)["action"]
        if pin and pin.figures:
            with st.container():
                pinned.figures(step.id, pin)
        if pin:
            pinned.details(step.id, pin)
    if action == "open":
        address.follow(links.to_view(pin.view if pin and step.finding else step.view))
    elif action == "follow":
        strip.open_step(book.id, step.id)
    elif action in ("up", "down"):
        editing.move(shelf, book.id, step.id, -1 if action == "up" else 1)
    elif action == "delete":
        editing.delete_step(shelf, book.id, step.id)
    elif action == "unpin":
        editing.set_finding(shelf, book.id, step.id, None)
    if action:
        address.redraw()


def _layout_key(step: Step, pin: Pin | None) -> str | None:
    """By this notebook.css sets a step in two columns, with any wide tables beneath both."""
    if pin is None or (pin.is_wide and not pin.figures):
        return None
    return f"illustrated-{'wide' if pin.is_wide else 'narrow'}-{step.id}"


def _writing(form: Form, book: Notebook, index: int) -> Html:
    step = book.steps[index]
    answer = form.area("answer", "Your answer") if step.question or step.answer else Html()

    def moving(sign: str, way: str, *, enabled: bool) -> Html:
        again = f'.st-key-step-{step.id} [data-action="{way}"]:enabled'
        return icon(sign, way, f"Move {way}", [again, boxes.first_box(book, step)], enabled=enabled)

    return boxes.stack(
        boxes.row(
            tag("span", index + 1, css="ws-number-badge"),
            form.line("title", "The step's title", "ws-title ws-grow"),
            moving("↑", "up", enabled=index > 0),
            moving("↓", "down", enabled=index < len(book.steps) - 1),
            icon("✕", "delete", "Delete this step", [_UNDO]),
        ),
        form.area("words", "Notes"),
        form.area("question", "A question, if this is a lesson", rows=1),
        answer,
        boxes.row(
            button("Open live", "open"),
            form.line("minutes", "Minutes", "ws-minutes", inputmode="numeric", title="Minutes"),
            _finding(book, step),
            boxes.STATUS,
        ),
    )


def _answering(form: Form, step: Step, index: int) -> Html:
    ways = [button("Go to this step", "follow")]
    if step.finding:
        ways.append(button("Open my pin live", "open"))
    return boxes.stack(
        boxes.row(
            tag("span", index + 1, css="ws-number-badge"),
            tag("h3", step.title, css="ws-grow", dir="auto"),
        ),
        boxes.prose(step.words),
        boxes.prose(step.question, "ws-question"),
        boxes.earlier(step.earlier_question),
        form.area("answer", "Your answer" if step.question else "Your notes"),
        boxes.row(*ways, _finding(form.notebook, step), boxes.STATUS),
    )


def _finding(book: Notebook, step: Step) -> Html:
    if not step.finding:
        return Html()
    meaning = "Take this view off your answer"
    return button("Unpin", "unpin", "ws-quiet", then=[boxes.first_box(book, step)], title=meaning)
