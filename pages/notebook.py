"""Notebook: lessons, the visitor's own pinned views and answers, and what was handed in."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.core import limits
from embeddings.files.archives import Stored
from embeddings.notebooks import editing, opening
from embeddings.notebooks.steps import Notebook, join_view, split_view
from embeddings.server import manual, views
from embeddings.ui import address, frame, layout, markup, show, site, uploads, visitor
from embeddings.ui.notebooks import boxes, editor, lessons, marking


def choose_view() -> str:
    choices = {"lessons": "Lessons", "mine": "My notebooks"}
    if visitor.is_teacher() or address.get("view") == "class":
        choices["class"] = "Handed in"
    has_work = address.get("book") or boxes.my_shelf().all()
    stale = ["book", "pile", "part", "step", "whose", "work", "at", "names"]
    default = "mine" if has_work else "lessons"
    return address.choice(
        "Show", "view", choices, default, clears=stale, label_visibility="collapsed"
    )


def turn_to(notebook_id: str) -> None:
    address.write(view="mine", book=notebook_id)
    address.redraw()


def open_file(file: Stored) -> Notebook:
    pages = [name for group in site.MENU.values() for name in group if name != "home"]
    notebook, pins = opening.read(file, ["", *pages])
    for step in notebook.steps:  # a link from Share may stand for a long view that will expire
        page, parameters = split_view(step.view)
        step.view = join_view(page, views.expanded(parameters))
    if visitor.is_teacher():  # or a student's answers would be the copy that the class is shown
        notebook.lesson = None
    return editing.adopt(boxes.my_shelf(), notebook, pins)


def ways_to_begin() -> None:
    if address.button("New notebook", icon=":material/add:"):
        turn_to(editing.create(boxes.my_shelf()).id)
    with st.popover("Open a file", icon=":material/upload:"), show.errors():
        label = "A saved notebook, or a lesson as text"
        for file in uploads.files(label, max_upload_size=limits.NOTEBOOK_FILE_MB):
            notebook = open_file(file)
            uploads.empty(label)
            turn_to(notebook.id)


def all_lessons(bar: DeltaGenerator) -> None:
    with bar:
        ways_to_begin()
    lessons.offer()
    markup.subheading("Make your own")
    guide = lessons.manual_link("Notebooks and lessons", f"{manual.PATH}/docs/notebooks.md")
    markup.paragraph(
        "Press Pin on any page, and it becomes a step in your notebook. Add a sentence or a "
        "question, and the notebook is a lesson, a set of slides or a record of what you found. ",
        markup.tag("span", "See ", guide, ".", css="ws-manual"),
    )


def my_notebooks(bar: DeltaGenerator) -> None:
    shelf = boxes.my_shelf()
    notebooks, removed = shelf.all(), shelf.desk().removed
    chosen = address.get("book") or next((notebook.id for notebook in notebooks), "")
    address.write(book=chosen or None)  # or typing in another tab would change which is shown
    with bar:
        if notebooks:
            titles = boxes.titles(notebooks)
            address.bind(
                st.selectbox,
                "Notebook",
                "book",
                chosen if chosen in titles else None,
                options=list(titles),
                format_func=titles.get,
                width=260,
                label_visibility="collapsed",
            )
        ways_to_begin()
    if removed and removed.step is None:
        editor.offer_undo(removed)
    if chosen:
        editor.notebook(shelf.get(chosen))
    else:
        markup.paragraph("You have no notebooks yet. Start a lesson, or press Pin on any page.")


def main() -> None:
    frame.heading(
        "Notebook", "Lessons to follow, and the views that you have pinned.", uses_model=False
    )
    if address.get("work"):
        marking.handed_in()  # on the projector, the answer has the whole screen
        return
    if address.get("lesson"):
        lessons.cover(address.get("lesson"))
        return
    with (bar := layout.toolbar()):
        view = choose_view()
    if view == "class":
        marking.handed_in()
    elif view == "mine":
        my_notebooks(bar)
    else:
        all_lessons(bar)


main()
