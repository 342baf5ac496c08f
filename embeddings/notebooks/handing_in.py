"""Work that students have handed in: a copy of a notebook as it stood, which the teacher may read.

Each copy lies in its student's folder and counts towards their quota. Nothing here checks who is
asking: only the teacher's pages and routes may call `everything`.
"""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePath

from embeddings.core.errors import InputError
from embeddings.core.names import told_apart
from embeddings.files import spreadsheets
from embeddings.library import staging, store, streams
from embeddings.notebooks import lessons, shelves, web_page
from embeddings.notebooks.names import Names
from embeddings.notebooks.pins import Pin
from embeddings.notebooks.shelves import Shelf
from embeddings.notebooks.steps import GoneError, Notebook, Step
from embeddings.text.samples import SAMPLES

OWN_NOTEBOOKS = "own"  # the pile for work that follows no lesson


@dataclass(frozen=True)
class Work:
    """`name` is its author's, numbered if someone else in the pile typed the same."""

    name: str
    notebook: Notebook
    shelf: Shelf

    def step(self, step_id: str) -> Step | None:
        return next((step for step in self.notebook.steps if step.id == step_id), None)

    def giveaways(self, pin: Pin | None = None) -> Names:
        """What would say whose this is: their name, and what they call their models and files."""
        own = [card for card in store.listing().cards.values() if card.owner == self.shelf.owner]
        texts = {card.training.corpus.name for card in own if card.training} - set(SAMPLES)
        files = [name for text in texts for name in text.split(", ")]
        if pin:
            files += [*pin.private, *pin.uploads]
        stems = (PurePath(name).stem for name in files)
        return Names([self.notebook.author, *(card.title for card in own), *files, *stems])


def tray(visitor: str) -> Shelf:
    return Shelf(store.visitor_folder(visitor) / "handed-in", visitor)


def hand_in(visitor: str, notebook_id: str) -> None:
    """Handing in again replaces the earlier copy."""
    shelf = shelves.own(visitor)
    with shelf.lock:
        notebook = shelf.get(notebook_id)
        for step in notebook.steps:
            if step.finding:  # the student sees only that, and so hands in only that
                step.pin = None
        pins = shelf.pins_of(notebook)
    notebook.author = " ".join(notebook.author.split())
    if not notebook.author:
        raise InputError("Type your name, so that the teacher knows whose work this is.")
    if not notebook.steps:
        raise InputError("This notebook is empty. Pin something first.")
    tray(visitor).put(notebook, pins.values())


def has_changed(notebook: Notebook, handed_in: Notebook) -> bool:
    def content(each: Notebook) -> object:
        steps = [(step.title, step.words, step.answer, step.finding) for step in each.steps]
        return each.title, each.about, each.author.split(), steps

    return content(notebook) != content(handed_in)


def everything() -> dict[str, list[Work]]:
    """A pile for each lesson, the latest first. Within a pile, work is in order of name."""
    trays = [tray(folder.parent.name) for folder in staging.home().glob("visitors/*/handed-in")]
    found = [(notebook, shelf) for shelf in trays for notebook in shelf.all()]
    piles: dict[str, list[Work]] = {}
    for notebook, _ in sorted(found, key=lambda each: -each[0].saved):
        piles.setdefault(notebook.lesson or OWN_NOTEBOOKS, [])
    for notebook, shelf in sorted(found, key=lambda each: (each[0].author.casefold(), each[0].id)):
        piles[notebook.lesson or OWN_NOTEBOOKS].append(Work(notebook.author, notebook, shelf))
    return {lesson: _named_apart(pile) for lesson, pile in piles.items()}


def _named_apart(pile: list[Work]) -> list[Work]:
    names = told_apart(work.name for work in pile)
    return [Work(name, work.notebook, work.shelf) for name, work in zip(names, pile, strict=True)]


def lesson_of(pile: list[Work]) -> Notebook:
    """As the teacher gave it or, if it has been withdrawn, as the latest copy has it."""
    latest = max((work.notebook for work in pile), key=lambda notebook: notebook.saved)
    try:
        return lessons.find(latest.lesson or "")
    except GoneError:
        return latest


def steps_of(pile: list[Work]) -> list[Step]:
    """The lesson's steps, and then any that only an older copy has."""
    steps: dict[str, Step] = {}
    for notebook in [lesson_of(pile), *(work.notebook for work in pile)]:
        for step in notebook.steps:
            steps.setdefault(step.id, step)
    return list(steps.values())


def when(notebook: Notebook) -> str:
    """By the server's clock."""
    return f"{datetime.fromtimestamp(notebook.saved):%Y-%m-%d %H:%M}"


def answers_csv(pile: list[Work]) -> bytes:
    header = ["Name", "Handed in", "Notebook", "Step", "Title", "Words", "Question", "Answer"]
    rows = [
        [
            *(work.name, when(work.notebook), work.notebook.title),
            *(number, step.title, step.words, step.question_answered, step.answer),
            work.shelf.pin(step.finding).view if step.finding else "",
        ]
        for work in pile
        for number, step in enumerate(work.notebook.steps, 1)
    ]
    return spreadsheets.to_csv([*header, "Pinned as the answer"], rows)


def zipped(pile: list[Work]) -> Iterator[bytes]:
    """Everyone's answers as one CSV, and each notebook as a web page, made as it is sent."""

    def page(work: Work) -> Iterator[bytes]:
        yield web_page.write(work.notebook, work.shelf.pins_of(work.notebook))

    members = {"answers.csv": iter([answers_csv(pile)])}
    for number, work in enumerate(pile, 1):
        members[f"{number:03} {web_page.file_stem(work.name)}.html"] = page(work)
    return streams.zipped(members, zipfile.ZIP_STORED)
