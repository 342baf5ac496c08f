"""What a pin keeps, and what the teacher is shown and told."""

import re

import msgspec
import pytest

from embeddings.figures import marks
from embeddings.library import store
from embeddings.notebooks import editing, handing_in, lesson_text, lessons, shelves, web_page
from embeddings.notebooks.names import HIDDEN, Names
from embeddings.notebooks.pins import Facts, Figure, Pin, Sentence, Table
from embeddings.notebooks.steps import split_view
from embeddings.server import cookie
from tests.notebooks.examples import ADA, TEACHER, a_notebook, a_pin
from tests.support.client import Client, run


def test_a_double_click_makes_one_step():
    shelf = shelves.own(ADA)
    for note in ("Mine", "Mine", "Another thought"):
        editing.add_step(shelf, None, a_pin(), "Tea", note)
    (notebook,) = shelf.all()
    assert [step.words for step in notebook.steps] == ["Mine", "Another thought"]


def test_a_table_stored_with_no_digits_keeps_its_digest_and_shows_four():
    stored = b'{"type":"table","header":["a"],"rows":[[0.5]],"count":1}'
    table = msgspec.json.decode(stored, type=Table)
    assert msgspec.json.encode(table) == stored
    pin = Pin(view="map", page="Map", blocks=[table, Table(["b"], [[-0.001]], 1, digits=2)])
    page = web_page.write_alone(Names(["Ada"]).hide_in(pin), "Two tables").decode()
    assert re.findall(r'<td class="ws-number">(.*?)<', page) == ["0.5000", "0.00"]


def test_an_answer_remembers_a_question_that_has_been_rewritten():
    teacher, lesson = a_notebook(TEACHER, "a")
    student, step = shelves.own(ADA), lesson.steps[0].id

    def ask(question):
        editing.write(teacher, lesson.id, step, "question", question)
        lessons.give(teacher, lesson.id)
        return lessons.start(student, lesson.id)

    copy = ask("Why?")
    editing.write(student, copy.id, step, "answer", "Because")
    earlier = [ask(new).steps[0].earlier_question for new in ("How?", "Why? ", "When?", "Who?")]
    assert earlier == ["Why?", "", "Why? ", "Why? "]
    editing.write(student, copy.id, step, "answer", "Me")
    assert student.get(copy.id).steps[0].question_answered == "Who?"


def test_a_step_with_no_view_stays_on_the_one_before():
    lesson = lesson_text.read("# A\n## Welcome\n## B\nView: map\n## Discuss\nQuestion: Why?")
    assert [step.view for step in lesson.steps] == ["", "map", "map"]


@pytest.mark.parametrize("name", ["Bo Jones essay", "Bo's <b> & co", "bar"])
def test_a_name_is_hidden_in_every_part_of_a_pin(name):
    pin = a_pin([name, "other"])
    bars = marks.bar_chart(name, [marks.bars([name], [1.0], name=name)])
    pin.blocks += [Figure("bars", bars), Facts({f"in {name}": "1", "in Ada": "2"})]
    *blocks, drawn, facts = Names([name, "Ada"]).hide_in(pin).blocks
    assert not re.search(r"\b(Bo|bar)\b", msgspec.json.encode(blocks).decode())
    (trace,) = drawn.figure["data"]
    assert (trace["type"], trace["name"]) == ("bar", HIDDEN)
    assert list(facts.figures.values()) == ["1", "2"]


def test_a_teacher_is_told_of_steps_that_students_cannot_see(trained):
    card = store.save_space(trained["svd"], store.new_card("Mine", TEACHER))
    shelf = shelves.own(TEACHER)
    for view, uploads in [
        (f"text?model={card.name}", []),
        (f"map?model={card.name}", []),
        ("evaluate?model=starter", ["pairs.csv"]),
        ("map?model=gone", []),
    ]:
        pin = Pin(view=view, page="", blocks=[], uploads=uploads)
        lesson = editing.add_step(shelf, None, pin, "", "")
    private, upload, gone = lessons.obstacles(shelf, lesson)
    assert private.startswith("Step 1 will show students a made-up example")
    assert upload.startswith("Step 3 uses your upload “pairs.csv”")
    assert gone.startswith("Step 4 uses a model that is not here")
    store.update(card.name, TEACHER, title="Mine", shares_sentences=True)
    assert list(lessons.obstacles(shelf, lesson)) == [upload, gone]


def test_a_lesson_and_a_single_view_hold_no_private_names(trained):
    card = store.save_space(trained["svd"], store.new_card("Mine", TEACHER))
    view = f"compare?model=starter&other={card.name}"
    said = [Sentence("Using your pairs.csv.")]
    pin = Pin(view=view, page="", blocks=said, uploads=["pairs.csv"], private=["diary.txt"])
    alone = web_page.write_alone(pin, "A view").decode()
    assert not [secret for secret in (card.name, "pairs.csv", "diary.txt") if secret in alone]
    shelf = shelves.own(TEACHER)
    lessons.give(shelf, (lesson := editing.add_step(shelf, None, pin, "", "")).id)
    copy = lessons.start(shelves.own(ADA), lesson.id)
    (given,) = shelves.own(ADA).pins_of(copy).values()
    assert (given.view, given.private) == (view, [])


def test_a_students_pins_are_tidy_and_reach_the_projector_without_their_name(server, monkeypatch):
    monkeypatch.setenv("WORDSCOPE_HOME", str(server.home))
    student = Client(server.url)
    teacher = Client(server.url, teacher_secret=server.teacher_secret)
    visitor = cookie.identity_of({cookie.COOKIE: student.cookie})
    shelf = shelves.own(visitor)
    text = "# A\n## Train\nView: train\n## Compare\nView: compare?other=starter\n## C\nView: models"
    notebook = editing.adopt(shelf, lesson_text.read(text), {})

    async def pin_each_step():
        async with student:
            screen = await student.settle(await student.open("train"))
            screen = await student.set(screen.widgets["Name"], string_value="Bo Jones essay")
            screen = await student.settle(await student.rerun(click=screen.widgets["Train"]))
            model = screen.address["model"]
            for step in notebook.steps:
                lessons.go_to(shelf, notebook.id, step.id)
                page, parameters = split_view(step.view)
                await student.settle(await student.open(page, model=model, **parameters))
        return model

    async def project(**more):
        async with teacher:
            views = ({"work": notebook.id, "at": step.id} | more for step in notebook.steps)
            screens = [await teacher.open("notebook", **view) for view in views]
        return [f"{screen.html} {screen.figures}".lower() for screen in screens]

    store.remove(run(pin_each_step()))
    pins = [shelf.pin(step.pin) for step in shelf.get(notebook.id).steps if step.pin]
    for clutter in ("→", "seconds.", "for good"):
        assert clutter not in str([pin.blocks for pin in pins])
    assert not [b for b in pins[0].blocks if isinstance(b, Table) and "passage" in b.header]

    editing.write(shelf, notebook.id, None, "author", "B. J.")
    handing_in.hand_in(visitor, notebook.id)
    unnamed, named = run(project()), run(project(names="1"))
    handing_in.tray(visitor).remove(notebook.id)
    assert all(HIDDEN in page for page in unnamed[:2])
    assert not any("jones" in page for page in unnamed)
    assert all("bo jones essay" in page for page in named[:2])


def test_a_pin_speaks_of_stability_only_once_it_has_been_tested(server, trained, monkeypatch):
    monkeypatch.setenv("WORDSCOPE_HOME", str(server.home))
    student = Client(server.url)
    visitor = cookie.identity_of({cookie.COOKIE: student.cookie})
    shelf = shelves.own(visitor)
    card = store.save_space(trained["svd"], store.new_card("Mine", visitor))
    text = "# A\n## Before\nView: neighbours\n## After\nView: neighbours"
    notebook = editing.adopt(shelf, lesson_text.read(text), {})
    before, after = notebook.steps

    async def pin_both():
        async with student:
            lessons.go_to(shelf, notebook.id, before.id)
            screen = await student.open("neighbours", model=card.name)
            assert "How stable is this?" in screen.html
            await student.settle(await student.rerun(click=screen.widgets["Retrain and count"]))
            lessons.go_to(shelf, notebook.id, after.id)
            await student.settle(await student.open("neighbours", model=card.name))

    run(pin_both())
    store.remove(card.name)
    untested, tested = (str(shelf.pin(step.pin).blocks) for step in shelf.get(notebook.id).steps)
    for words in ("How stable is this?", "resampled sentences"):
        assert words not in untested
        assert words in tested


def test_a_step_for_anyones_model_is_given_without_its_picture_of_the_teachers_text():
    shelf = shelves.own(TEACHER)
    pin = Pin(view="text?view=context", page="", blocks=[], private=["diary.txt"])
    lesson = editing.add_step(shelf, None, pin, "", "")
    lessons.give(shelf, lesson.id)
    assert not lessons.start(shelves.own(ADA), lesson.id).pins
    assert shelf.get(lesson.id).pins


def test_clear_leaves_work_that_has_come_since_the_page_was_drawn(server, monkeypatch):
    monkeypatch.setenv("WORDSCOPE_HOME", str(server.home))

    def hand_in(student):
        shelf, notebook = a_notebook(student, "a")
        editing.write(shelf, notebook.id, None, "author", "Sam")
        handing_in.hand_in(student, notebook.id)

    async def clear_twice():
        async with Client(server.url, teacher_secret=server.teacher_secret) as teacher:
            hand_in("d" * 64)
            screen = await teacher.open("notebook", view="class", pile="own", part="who")
            hand_in("e" * 64)
            screen = await teacher.rerun(click=screen.widgets["Delete them"])
            assert [work.shelf.owner for work in handing_in.everything()["own"]] == ["e" * 64]
            await teacher.rerun(click=screen.widgets["Delete them"])

    run(clear_twice())
    assert "own" not in handing_in.everything()
