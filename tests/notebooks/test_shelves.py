"""A visitor's notebooks on disk, lessons, and handing in."""

import csv
import io
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.library import staging
from embeddings.notebooks import editing, handing_in, lessons, shelves, web_page
from embeddings.notebooks.steps import GoneError
from tests.notebooks.examples import ADA, BEN, TEACHER, a_map, a_notebook, a_pin


def titles(shelf, notebook):
    return "".join(step.title for step in shelf.get(notebook.id).steps)


def pins_on_disk(shelf):
    return len(list(shelf.folder.glob("pins/*")))


def test_steps_move_and_a_deleted_one_comes_back_in_its_place_with_its_pin():
    shelf, notebook = a_notebook(ADA, *"abc")
    a, b, c = notebook.steps
    editing.move(shelf, notebook.id, c.id, -1)
    editing.move(shelf, notebook.id, a.id, -1)
    editing.move(shelf, notebook.id, b.id, 1)
    assert titles(shelf, notebook) == "acb"
    editing.delete_step(shelf, notebook.id, c.id)
    assert titles(shelf, notebook) == "ab"
    editing.undo(shelf)
    editing.undo(shelf)
    assert titles(shelf, notebook) == "acb"
    assert shelf.pin(c.pin) == a_pin(["c", "other"])


def test_a_deleted_notebook_comes_back_until_it_is_deleted_for_good():
    shelf, notebook = a_notebook(ADA, *"ab")
    editing.delete(shelf, notebook.id)
    assert shelf.all() == []
    editing.undo(shelf)
    assert len(shelf.pins_of(shelf.get(notebook.id))) == 2
    editing.delete(shelf, notebook.id)
    editing.forget_deleted(shelf)
    assert pins_on_disk(shelf) == 0


def test_boxes_saved_at_once_are_all_kept():
    shelf, notebook = a_notebook(ADA, *"abcdefgh")

    def write(step):
        return editing.write(shelf, notebook.id, step.id, "words", step.title * 3)

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(write, notebook.steps))) == 8
    assert [step.words for step in shelf.get(notebook.id).steps] == [3 * c for c in "abcdefgh"]


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("view", "//elsewhere.test", "cannot be changed"),
        ("pin", "../../x", "cannot be changed"),
        ("words", "x" * 5001, "5,000 characters"),
        ("minutes", "2.5", "whole number"),
        ("minutes", "601", "whole number"),
    ],
)
def test_a_box_refuses_what_it_cannot_hold(field, text, cause):
    shelf, notebook = a_notebook(ADA, "a")
    with pytest.raises(InputError, match=cause):
        editing.write(shelf, notebook.id, notebook.steps[0].id, field, text)
    assert shelf.get(notebook.id) == notebook


def test_nobody_reaches_a_notebook_that_is_not_theirs():
    _, notebook = a_notebook(ADA, "a")
    a_notebook(BEN, "b")
    for name in (notebook.id, f"../../{ADA}/notebooks/{notebook.id}"):
        with pytest.raises(GoneError):
            shelves.own(BEN).get(name)


def test_a_write_that_fails_or_does_not_fit_changes_nothing(monkeypatch):
    shelf, notebook = a_notebook(ADA, "a")
    step = notebook.steps[0]
    with monkeypatch.context() as patch, pytest.raises(InputError, match="cannot be written"):
        patch.setattr(os, "fsync", lambda _: os.close(-1))
        editing.write(shelf, notebook.id, step.id, "words", "half")
    with monkeypatch.context() as patch, pytest.raises(InputError, match="pins may take"):
        patch.setattr(limits, "NOTEBOOK_PIN_BYTES", 8_000)
        editing.add_step(shelf, notebook.id, a_map(1000), "map", "")
    monkeypatch.setattr(limits, "VISITOR_BYTES", staging.bytes_in(shelf.folder) + 100)
    with pytest.raises(InputError, match="does not fit"):
        editing.add_step(shelf, notebook.id, a_map(), "map", "")
    with pytest.raises(InputError, match="does not fit"):
        editing.write(shelf, notebook.id, step.id, "words", "x" * 5000)
    assert (shelf.get(notebook.id), pins_on_disk(shelf)) == (notebook, 1)
    editing.delete(shelf, notebook.id)  # which must work with no room left


def test_a_lesson_given_again_keeps_its_link_and_everyones_answers():
    desk, lesson = a_notebook(TEACHER, *"abc")
    a, b, c = lesson.steps
    editing.write(desk, lesson.id, a.id, "answer", "The model answer")
    editing.set_finding(desk, lesson.id, a.id, a_map())
    lessons.give(desk, lesson.id)
    shelf = shelves.own(ADA)
    copy = lessons.start(shelf, lesson.id)
    assert not any(step.is_answered for step in copy.steps)
    with pytest.raises(InputError, match="cannot be changed"):
        editing.write(shelf, copy.id, a.id, "question", "An easier one?")
    editing.write(shelf, copy.id, a.id, "answer", "first")
    editing.write(shelf, copy.id, b.id, "answer", "second")

    editing.write(desk, lesson.id, b.id, "question", "Why?")
    for step in (a, c):
        editing.delete_step(desk, lesson.id, step.id)
    lessons.give(desk, lesson.id)
    editing.delete(desk, lesson.id)
    editing.forget_deleted(desk)
    again = lessons.start(shelf, lesson.id)
    assert again.id == copy.id
    assert [(step.question, step.answer) for step in again.steps] == [
        ("Why?", "second"),
        ("", "first"),
    ]
    assert len(shelf.pins_of(again)) == pins_on_disk(shelf) == 2


def test_the_teacher_gets_work_as_it_was_handed_in_and_nothing_else():
    desk, lesson = a_notebook(TEACHER, "a")
    lessons.give(desk, lesson.id)
    step = lesson.steps[0].id
    for visitor, answer in [(ADA, "=1+1"), (BEN, "two")]:
        shelf, _ = a_notebook(visitor, "private")
        copy = lessons.start(shelf, lesson.id)
        editing.write(shelf, copy.id, step, "answer", answer)
        editing.set_finding(shelf, copy.id, step, a_map())
        with pytest.raises(InputError, match="Type your name"):
            handing_in.hand_in(visitor, copy.id)
        editing.write(shelf, copy.id, None, "author", " ../Sam ")
        for _ in range(2):
            handing_in.hand_in(visitor, copy.id)
        editing.write(shelf, copy.id, step, "answer", "afterwards")
        editing.delete(shelf, copy.id)
        editing.forget_deleted(shelf)

    (pile,) = handing_in.everything().values()
    assert [work.name for work in pile] == ["../Sam", "../Sam (2)"]
    archive = zipfile.ZipFile(io.BytesIO(b"".join(handing_in.zipped(pile))))
    assert archive.namelist() == ["answers.csv", "001 Sam.html", "002 Sam-2.html"]
    rows = csv.DictReader(io.StringIO(archive.read("answers.csv").decode("utf-8-sig")))
    assert sorted(row["Answer"] for row in rows) == ["'=1+1", "two"]
    notebook, pins = web_page.read(archive.read("001 Sam.html").decode())
    assert list(pins.values()) == [a_map()]  # and not the picture that the answer's has replaced
    assert notebook.steps[0].finding in pins


def test_a_student_stays_on_their_step_when_an_earlier_one_is_taken_out():
    shelf, lesson = a_notebook(TEACHER, *"abc")
    lessons.give(shelf, lesson.id)
    copy = lessons.start(adas := shelves.own(ADA), lesson.id)
    lessons.go_to(adas, copy.id, copy.steps[1].id)
    editing.delete_step(shelf, lesson.id, lesson.steps[0].id)
    lessons.give(shelf, lesson.id)
    assert lessons.current_step(lessons.start(adas, lesson.id)).title == "b"
