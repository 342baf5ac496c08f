"""The strip above a page while a lesson is followed: where you are, the question, the answer."""

from pathlib import Path

import streamlit as st

from embeddings.notebooks import editing, lessons
from embeddings.notebooks.steps import Notebook, Step, split_view
from embeddings.ui import address, show
from embeddings.ui.markup import Html, html, tag
from embeddings.ui.notebooks import boxes, links, passing
from embeddings.ui.notebooks.boxes import Form, button

_SMALL = "ws-quiet ws-inline"
# A button that goes when pressed leaves the focus on words, where a second Enter does nothing.
_SAID, _PINNED = ".ws-said", ".ws-is-pinned"
_STYLE = f"<style>{Path(__file__).with_suffix('.css').read_text(encoding='utf-8')}</style>"


def draw() -> None:
    """Call this before every page."""
    run = passing.begin()
    place = st.container(key="strip")  # always there, so that the page below keeps its place
    found = lessons.followed(boxes.my_shelf())
    if found is None or address.page() == links.NOTEBOOK_PAGE:
        return
    notebook, step = run.followed = found
    st.html(_STYLE)
    form = Form(notebook, step)
    run.under_strip = place
    with place, show.errors():
        pressed = form.show("strip", _strip(form, notebook, step))
        _act(pressed["action"], pressed["step"], notebook, step)


def open_step(notebook_id: str, step_id: str) -> None:
    """Follow a notebook from this step, on the step's own page."""
    address.follow(links.to_view(lessons.go_to(boxes.my_shelf(), notebook_id, step_id).view))


def is_at(step: Step) -> bool:
    """Whether the page shows the step's view, with whatever else the page has filled in."""
    page, wanted = split_view(step.view)
    return page == address.page() and wanted.items() <= address.view().items()


def _has_wandered(step: Step) -> bool:
    _, wanted = split_view(step.view)
    return not is_at(step) or bool(address.view().keys() - wanted.keys() - {"model"})


def _strip(form: Form, notebook: Notebook, step: Step) -> Html:
    number, count = notebook.index_of(step.id) + 1, len(notebook.steps)
    is_asked = bool(step.question.strip())
    said = tag(
        "p",
        tag("strong", f"{number} of {count} · ", tag("bdi", step.title), " "),
        tag("bdi", step.words.strip()),
        css="ws-prose",
    )
    asked = html(boxes.prose(step.question, "ws-question"), boxes.earlier(step.earlier_question))
    words = tag("div", said, asked, css="ws-said", tabindex=-1)
    answer = form.area("answer", "Your answer", "ws-grow", rows=1) if is_asked else Html()
    controls = boxes.stack(
        boxes.row(answer, _turning(notebook, number - 1)),
        boxes.row(_extras(step, is_asked=is_asked), css="ws-small"),
    )
    return tag(
        "section",
        words,
        controls,
        css="ws-strip" if is_asked else "ws-strip ws-unasked",
        style=f"--done: {number / count:.0%}",
        data_at=step.id,
        data_steps=" ".join(each.id for each in notebook.steps),
        aria_label=f"Lesson: {notebook.title}",
    )


def _turning(notebook: Notebook, index: int) -> Html:
    """Each button names the step that it leads to, so that a press sent twice turns only once."""
    before, after = notebook.steps[:index], notebook.steps[index + 1 :]
    back = button("Back", "back", enabled=False)
    if before:
        back = button("Back", "back", data_step=before[-1].id)
    onward = button("Finish", "finish", "ws-primary")
    if after:
        onward = button("Next", "next", "ws-primary", data_step=after[0].id)
    return html(back, onward)


def _extras(step: Step, *, is_asked: bool) -> Html:
    parts = []
    if step.finding:
        parts.append(tag("span", "✓ Pinned", css="ws-is-pinned", tabindex=-1))
        parts.append(button("Unpin", "unpin", _SMALL, then=[_SAID]))
    elif is_asked:
        meaning = "Keep what is on screen now as part of your answer"
        parts.append(button("Pin as answer", "pin", _SMALL, then=[_PINNED], title=meaning))
    if _has_wandered(step):
        parts.append(
            button("Return to the step", "return", _SMALL, then=[_SAID], data_step=step.id)
        )
    meaning = "Put the lesson away. It keeps your place, on the Notebook page."
    return html(*parts, button("Leave", "leave", _SMALL, title=meaning), boxes.STATUS)


def _act(action: str, target: str, notebook: Notebook, step: Step) -> None:
    shelf = boxes.my_shelf()
    if action in ("back", "next", "turn", "return"):
        open_step(notebook.id, target)
    elif action == "resume":  # the browser's Back has already changed the page
        lessons.go_to(shelf, notebook.id, target)
        address.redraw()
    elif action == "pin":
        passing.current().pins_answer = True  # there is nothing to pin until the page has run
    elif action == "unpin":
        editing.set_finding(shelf, notebook.id, step.id, None)
        address.redraw()
    elif action == "leave":
        lessons.stop(shelf)
        address.redraw()
    elif action == "finish":
        lessons.stop(shelf)
        address.follow(links.to_notebook(notebook.id))
