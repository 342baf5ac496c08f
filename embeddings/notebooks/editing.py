"""What a visitor does to their own notebooks: write, pin, reorder, delete and undo."""

import msgspec

from embeddings.core import limits
from embeddings.core.errors import InputError, quoted
from embeddings.notebooks.pins import Pin, packed
from embeddings.notebooks.shelves import Removed, Shelf
from embeddings.notebooks.steps import Notebook, Step, new_id

FIRST_TITLE = "My notebook"
LONGEST = {
    "title": limits.NOTEBOOK_TITLE,
    "author": limits.NOTEBOOK_TITLE,
    "about": limits.NOTEBOOK_TEXT,
    "words": limits.NOTEBOOK_TEXT,
    "question": limits.NOTEBOOK_TEXT,
    "answer": limits.NOTEBOOK_TEXT,
    "minutes": limits.NOTEBOOK_TITLE,
}


def create(shelf: Shelf, title: str = FIRST_TITLE) -> Notebook:
    """A new notebook, which becomes the one that Pin adds to."""
    notebook = Notebook(title=title)
    with shelf.at_desk() as desk:
        shelf.save(notebook)
        desk.pinning_to = notebook.id
    return notebook


def write(shelf: Shelf, notebook_id: str, step_id: str | None, field: str, text: str) -> int:
    """Save what is in one box, of a step or of the notebook itself. Return the new revision."""
    with shelf.editing(notebook_id) as notebook:
        if field not in writable(notebook, of_step=step_id is not None):
            raise InputError(f"{quoted([field])} cannot be changed here.")
        if len(text) > LONGEST[field]:
            raise InputError(f"This box holds {LONGEST[field]:,} characters, not {len(text):,}.")
        target = notebook if step_id is None else notebook.step(step_id)
        setattr(target, field, minutes_in(text) if field == "minutes" else text)
        if isinstance(target, Step) and field == "answer":
            target.earlier_question = ""
    return notebook.revision


def writable(notebook: Notebook, *, of_step: bool) -> set[str]:
    """In a copy of a lesson, the lesson's own words stay as the teacher wrote them."""
    if notebook.lesson:
        return {"answer"} if of_step else {"author"}
    if of_step:
        return {"title", "words", "question", "minutes", "answer"}
    return {"title", "about", "author"}


def minutes_in(text: str) -> int:
    digits = text.strip() or "0"
    if (
        not digits.isdecimal()
        or len(digits) > len(str(limits.STEP_MINUTES))
        or int(digits) > limits.STEP_MINUTES
    ):
        raise InputError(
            f"Minutes is a whole number up to {limits.STEP_MINUTES}, not {quoted([text])}."
        )
    return int(digits)


def add_step(shelf: Shelf, notebook_id: str | None, pin: Pin, title: str, words: str) -> Notebook:
    """Pin a view at the end of a notebook: the usual one if none is named, or else a new one.

    The same pin and words twice running make one step, since that is a double click.
    """
    with shelf.lock:
        usual = shelf.find(shelf.desk().pinning_to) or Notebook(title=FIRST_TITLE)
        notebook = shelf.get(notebook_id) if notebook_id else usual
        digest = shelf.keep(pin)
        if any((last.pin, last.words) == (digest, words) for last in notebook.steps[-1:]):
            return notebook
        title = title[: limits.NOTEBOOK_TITLE]
        notebook.steps.append(
            Step(id=new_id(), view=pin.view, title=title, words=words, pin=digest)
        )
        shelf.put(notebook)
        with shelf.at_desk() as desk:
            desk.pinning_to = notebook.id
    return notebook


def set_finding(shelf: Shelf, notebook_id: str, step_id: str, pin: Pin | None) -> None:
    """Pin a view as the answer to a step, or with None take it off."""
    with shelf.editing(notebook_id) as notebook:
        step = notebook.step(step_id)
        step.finding = shelf.keep(pin) if pin else None
        if not step.answer.strip():
            step.earlier_question = ""


def move(shelf: Shelf, notebook_id: str, step_id: str, by: int) -> None:
    with shelf.editing(notebook_id) as notebook:
        index = notebook.index_of(step_id)
        notebook.steps.insert(max(0, index + by), notebook.steps.pop(index))


def delete_step(shelf: Shelf, notebook_id: str, step_id: str) -> None:
    with shelf.editing(notebook_id) as notebook:
        index = notebook.index_of(step_id)
        stub = Notebook(id=notebook.id, title=notebook.title)
        with shelf.at_desk() as desk:
            desk.removed = Removed(stub, notebook.steps.pop(index), index)


def delete(shelf: Shelf, notebook_id: str) -> None:
    with shelf.lock:
        with shelf.at_desk() as desk:
            desk.removed = Removed(shelf.get(notebook_id))
        shelf.remove(notebook_id)


def undo(shelf: Shelf) -> None:
    """Put back what was last deleted."""
    with shelf.at_desk() as desk:
        removed, desk.removed = desk.removed, None
        if removed and removed.step:
            with shelf.editing(removed.notebook.id) as notebook:
                notebook.steps.insert(removed.index, removed.step)
        elif removed:
            shelf.put(removed.notebook)


def forget_deleted(shelf: Shelf) -> None:
    with shelf.at_desk() as desk:
        desk.removed = None
    shelf.sweep()


def adopt(shelf: Shelf, notebook: Notebook, pins: dict[str, Pin]) -> Notebook:
    """Keep a notebook from elsewhere as a new one, so that it replaces nothing."""
    digests: dict[str | None, str] = {name: packed(pin)[0] for name, pin in pins.items()}
    steps = [
        msgspec.structs.replace(step, pin=digests.get(step.pin), finding=digests.get(step.finding))
        for step in notebook.steps
    ]
    adopted = msgspec.structs.replace(notebook, id=new_id(), steps=steps, place=0, revision=0)
    shelf.put(adopted, pins.values())
    return adopted
