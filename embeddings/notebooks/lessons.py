"""Lessons: those that come with Wordscope, those a teacher has given, and following one."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec

from embeddings.core.errors import InputError, quoted
from embeddings.library import staging, store
from embeddings.notebooks import lesson_text
from embeddings.notebooks.pins import Pin, packed
from embeddings.notebooks.shelves import Shelf
from embeddings.notebooks.steps import GoneError, Notebook, Step, new_id, split_view

FOLDER = Path(__file__).parents[1] / "data" / "lessons"
SHIPPED = ("embeddings", "training", "bias")


@cache
def shipped() -> dict[str, Notebook]:
    """They are shared by all visitors, so nobody may change them."""
    return {
        name: msgspec.structs.replace(
            lesson_text.read((FOLDER / f"{name}.txt").read_text("utf-8")), id=name
        )
        for name in SHIPPED
    }


def given() -> Shelf:
    """The lessons that a teacher has given, which anyone with the link may follow."""
    return Shelf(staging.home() / "lessons")


def find(lesson_id: str) -> Notebook:
    if lesson := shipped().get(lesson_id) or given().find(lesson_id):
        return lesson
    raise GoneError("This link is to a lesson that is not here. Ask your teacher for a new one.")


def as_lesson(notebook: Notebook) -> Notebook:
    """A notebook without its author's answers."""
    steps = [msgspec.structs.replace(step, answer="", finding=None) for step in notebook.steps]
    return Notebook(id=notebook.id, title=notebook.title, about=notebook.about, steps=steps)


def give(shelf: Shelf, notebook_id: str) -> None:
    """Giving a lesson again changes it under the same link."""
    with shelf.lock:
        notebook = shelf.get(notebook_id)
        if not notebook.steps:
            raise InputError("This lesson has no steps yet. Pin some views first.")
        lesson = as_lesson(notebook)
        for step in lesson.steps:
            if _is_authors_own_picture(shelf, step):
                step.pin = None
        pins = shelf.pins_of(lesson)
    public = {digest: msgspec.structs.replace(pin, private=[]) for digest, pin in pins.items()}
    for step in lesson.steps:
        step.pin = step.pin and packed(public[step.pin])[0]
    given().put(lesson, public.values())


def _is_authors_own_picture(shelf: Shelf, step: Step) -> bool:
    """A step that names no model is for anyone's, and was illustrated with its author's own."""
    names_a_model = "model" in split_view(step.view)[1]
    return bool(step.pin and not names_a_model and shelf.pin(step.pin).private)


def obstacles(shelf: Shelf, lesson: Notebook) -> Iterator[str]:
    """Each step that will not show a student what its author saw, and how to put that right."""
    cards = store.listing().cards
    for number, step in enumerate(lesson.steps, 1):
        page, parameters = split_view(step.view)
        card = cards.get(name := parameters.get("model", ""))
        if name and card is None:
            yield (
                f"Step {number} uses a model that is not here. Add it on the Models page, or pin "
                "the step again with another."
            )
        elif card and page == "text" and card.training and not card.shares_sentences:
            remedy = "On the Models page, turn on “Share the sentences too”."
            if card.owner is None:
                remedy = "Train or add it again with --share-sentences."
            if step.pin:
                remedy += " Either way, they get the lines that the step's pin quotes."
            yield (
                f"Step {number} will show students a made-up example, because the text of "
                f"{quoted([card.title])} is private. {remedy}"
            )
        if step.pin and (files := shelf.pin(step.pin).uploads):
            yield (
                f"Step {number} uses your upload {quoted(files)}, which students will not have. "
                "Send them a copy, and ask them in the step's notes to upload it."
            )


def copy_of(shelf: Shelf, lesson_id: str) -> Notebook | None:
    return next((notebook for notebook in shelf.all() if notebook.lesson == lesson_id), None)


def start(shelf: Shelf, lesson_id: str) -> Notebook:
    """The visitor's copy of a lesson: a new one, or theirs with the teacher's latest changes."""
    lesson = find(lesson_id)
    pins = given().pins_of(lesson)
    with shelf.lock:
        copy = copy_of(shelf, lesson_id) or Notebook(id=new_id(), title="", lesson=lesson_id)
        copy.title, copy.about = lesson.title, lesson.about
        reached = current_step(copy).id if copy.steps else ""
        copy.steps = _with_answers(lesson.steps, copy.steps)
        places = {step.id: at for at, step in enumerate(copy.steps)}
        copy.place = places.get(reached, copy.place)
        shelf.put(copy, pins.values())
    return copy


def _with_answers(steps: list[Step], earlier: list[Step]) -> list[Step]:
    """An answered step that the lesson no longer has is kept, at the end."""
    left = {step.id: step for step in earlier}
    merged = []
    for step in steps:
        old = left.pop(step.id, step)
        pin = step.pin or (old.pin if old.view == step.view else None)
        is_reworded = old.is_answered and old.question_answered.split() != step.question.split()
        earlier_question = old.question_answered if is_reworded else ""
        merged.append(
            msgspec.structs.replace(
                step,
                answer=old.answer,
                finding=old.finding,
                pin=pin,
                earlier_question=earlier_question,
            )
        )
    return merged + [step for step in left.values() if step.is_answered]


def go_to(shelf: Shelf, notebook_id: str, step_id: str) -> Step:
    """Follow a notebook from one of its steps."""
    with shelf.editing(notebook_id) as notebook:
        notebook.place = notebook.index_of(step_id)
    if shelf.desk().following != notebook_id:
        with shelf.at_desk() as desk:
            desk.following = notebook_id
    return notebook.steps[notebook.place]


def stop(shelf: Shelf) -> None:
    with shelf.at_desk() as desk:
        desk.following = None


def followed(shelf: Shelf) -> tuple[Notebook, Step] | None:
    notebook = shelf.find(shelf.desk().following)
    if notebook is None or not notebook.steps:
        return None
    return notebook, current_step(notebook)


def current_step(notebook: Notebook) -> Step:
    return notebook.steps[min(notebook.place, len(notebook.steps) - 1)]


def illustrate(shelf: Shelf, notebook_id: str, step_id: str, pin: Pin) -> None:
    """Give a step that was written as text the picture of its view, to take home."""
    with shelf.editing(notebook_id) as notebook:
        step = notebook.step(step_id)
        step.pin = step.pin or shelf.keep(pin)
