"""Lessons on offer, and the cover of one, which is where its link leads."""

import streamlit as st

from embeddings.core.errors import counted
from embeddings.notebooks import editing, lessons
from embeddings.notebooks.steps import Notebook
from embeddings.server import manual
from embeddings.ui import address, components, layout, markup, sharing, visitor
from embeddings.ui.markup import Html, tag
from embeddings.ui.notebooks import boxes, links, strip


def offer() -> None:
    """A card for each lesson, the teacher's first, and the way to the manual."""
    mine = {notebook.lesson: notebook for notebook in reversed(boxes.my_shelf().all())}
    on_offer = [*lessons.given().all(), *lessons.shipped().values()]
    cards = (_card(lesson, mine.get(lesson.id)) for lesson in on_offer)
    components.themed("lessons", tag("nav", *cards, css="ws-lessons", aria_label="Lessons"))
    st.html(tag("p", manual_link("Read the manual →"), css="ws-text ws-manual"))


def manual_link(text: str, page: str = manual.FRONT_PAGE) -> Html:
    return tag("a", text, href=f"./{page}")


def _card(lesson: Notebook, copy: Notebook | None) -> Html:
    summary = lesson.about.strip().partition("\n")[0]
    if copy and copy.steps:
        summary = f"You are at step {copy.index_of(lessons.current_step(copy).id) + 1}. Carry on →"
    return tag(
        "a",
        tag("strong", lesson.title, dir="auto"),
        tag("small", lesson.length),
        tag("span", summary if len(summary) <= 160 else f"{summary[:160]}…", dir="auto"),
        href=links.to_lesson(lesson.id),
    )


def cover(lesson_id: str) -> None:
    lesson = lessons.find(lesson_id)
    front, side = layout.split(1.4)
    with front:
        back = address.link(None, lesson=None, view="lessons")
        components.themed("back", markup.link("← All the lessons", back))
        markup.subheading(lesson.title)
        markup.caption(lesson.length)
        if about := boxes.prose(lesson.about, "ws-text"):
            st.html(about)
        _ways_in(lesson)
        _outline(lesson)
    with side:
        if visitor.is_teacher():
            _for_the_class(lesson)


def _ways_in(lesson: Notebook) -> None:
    shelf = boxes.my_shelf()
    copy = lessons.copy_of(shelf, lesson.id)
    with layout.toolbar():
        if address.button("Carry on" if copy else "Start", type="primary"):
            copy = lessons.start(shelf, lesson.id)
            strip.open_step(copy.id, lessons.current_step(copy).id)
        if copy and address.button("My answers"):
            address.follow(links.to_notebook(copy.id))
        if address.button("Adapt a copy", type="tertiary", icon=":material/edit:"):
            mine = editing.adopt(shelf, lesson, lessons.given().pins_of(lesson))
            address.follow(links.to_notebook(mine.id))


def _outline(lesson: Notebook) -> None:
    items = (
        tag(
            "li",
            tag("span", number, css="ws-number-badge"),
            tag("bdi", step.title),
            tag("span", counted(step.minutes, "minute") if step.minutes else "", css="ws-caption"),
        )
        for number, step in enumerate(lesson.steps, 1)
    )
    st.html(tag("ol", *items, css="ws-outline"))


def _for_the_class(lesson: Notebook) -> None:
    link = sharing.full_link(links.NOTEBOOK_PAGE, {"lesson": lesson.id})
    markup.subheading("For the class")
    for obstacle in lessons.obstacles(lessons.given(), lesson):
        markup.notice(obstacle)
    sharing.hand_over(link)
    is_given = lesson.id not in lessons.shipped()
    if is_given and address.button("Withdraw it", help="Whoever has started keeps their copy."):
        lessons.given().remove(lesson.id)
        address.write(lesson=None, view="lessons")
        address.redraw()
