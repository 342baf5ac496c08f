"""The two files that hold a notebook: a lesson as text, and a saved web page."""

import json
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from embeddings.core.errors import InputError
from embeddings.files.archives import Upload
from embeddings.notebooks import editing, lesson_text, opening, shelves, strangers, web_page
from embeddings.notebooks.pins import Figure
from embeddings.notebooks.steps import Notebook, Step, View, join_view
from tests.notebooks.examples import ADA, BEN, PAGES, WORDS, a_map, a_notebook, a_pin

LESSON = """# Café talk
Words for drinks.

## Tea
View: http://192.168.1.7:8501/words/neighbours?model=starter&q=thé
Minutes: 3
Look: here it is.
Question: What is nearest?
And why?

## Home
View: /
"""


def opened(data):
    return opening.read(Upload("file", data), PAGES)


def content(notebook):
    return notebook.title, notebook.about, notebook.steps


def test_a_lesson_is_read_from_text():
    lesson, _ = opened(LESSON.encode())
    tea, home = lesson.steps
    assert (lesson.title, lesson.about) == ("Café talk", "Words for drinks.")
    assert lesson.length == "3 minutes · 2 steps · 1 question"
    assert (tea.view, home.view) == ("neighbours?model=starter&q=th%C3%A9", "")
    assert (tea.words, tea.question) == ("Look: here it is.", "What is nearest?\nAnd why?")


@pytest.mark.parametrize(
    "data",
    [
        LESSON.replace("\n", "\r\n").encode("utf-8-sig"),
        LESSON.encode("utf-16"),
        LESSON.encode("cp1252"),
        ("\n\n" + LESSON.replace("View:", "  VIEW :").replace("## ", "##")).encode(),
        LESSON.replace("http://192.168.1.7:8501/words", "localhost:8501").encode(),
    ],
)
def test_a_lesson_is_the_same_however_it_was_saved(data):
    assert content(opened(data)[0]) == content(lesson_text.read(LESSON))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear class", "first line is its title"),
        ("# A\nNo steps.", "no steps"),
        ("# A\nFormat: 2\n## B\nView: map", "format “2”"),
        ("# A\nView: map\n## B\nView: map", "belongs in a step"),
        ("# A\n## B\nView: map\nView: map", "Line 4 is a second"),
        ("# A\n## B\nView: javascript:alert(1)", "not the address of a Wordscope page"),
        ("# A\n## B\nView: https://example.org/news", "page called “news”"),
        ("# A\n## B\nView: map\nMinutes: soon", "whole number"),
        ("# A\n" + "## B\nView: map\n" * 101, "100 steps"),
        ("# A\n## B\nView: map\n" + "word " * 1100, "more text"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_lesson_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        opened(text.encode())


PIECES = st.sampled_from(["## ", "#", "\\", "View:", "question: ", "\n", "a", "é", " ", ":"])
PROSE = st.lists(PIECES, max_size=12).map(
    lambda pieces: "\n".join(line.strip() for line in "".join(pieces).splitlines()).strip()
)


@settings(max_examples=60)
@given(PROSE, PROSE, PROSE, st.dictionaries(st.text(min_size=1), st.text(), max_size=2))
def test_any_words_and_view_survive_being_written_as_text(about, words, question, parameters):
    step = Step(id="a", view=join_view("map", parameters), words=words, question=question)
    lesson = lesson_text.read(lesson_text.write(Notebook(title="A", about=about, steps=[step])))
    assert lesson.about == about
    assert msgspec.structs.replace(lesson.steps[0], id="a") == step


@settings(max_examples=60)
@given(st.text() | st.text("/\\:.?@#ajx[ "))
def test_no_view_leads_out_of_the_app(link):
    with suppress(InputError):
        view = lesson_text.read(f"# A\n## B\nView: {link}").steps[0].view
        assert not set(view.partition("?")[0]) & set("/\\:.")
        assert msgspec.convert(view, View) == view


@pytest.fixture
def saved():
    shelf, notebook = a_notebook(ADA)
    editing.add_step(shelf, notebook.id, a_pin(WORDS), WORDS[0], "\n".join(WORDS))
    notebook = editing.add_step(shelf, notebook.id, a_map(), "Map", "")
    notebook.title = notebook.author = notebook.about = notebook.steps[0].answer = WORDS[-3]
    return notebook, shelf.pins_of(notebook)


def test_a_saved_notebook_is_read_back_whole_and_its_words_stay_text(saved):
    notebook, pins = saved
    page = web_page.write(notebook, pins)
    assert opened(page) == saved
    adopted = editing.adopt(shelves.own(BEN), *opened(page))
    assert (content(adopted), shelves.own(BEN).pins_of(adopted)) == (content(notebook), pins)
    tree = LexborHTMLParser(page)
    assert (len(tree.css("script")), tree.css("img, a, link, iframe")) == (4, [])
    assert tree.css_first("h1").text() == notebook.title
    assert [cell.text() for cell in tree.css("td bdi")] == WORDS


def tampered(saved, change):
    data = json.loads(msgspec.json.encode({"format": 1, "notebook": saved[0], "pins": saved[1]}))
    words, cloud = (data["pins"][step.pin]["blocks"] for step in saved[0].steps)
    change(data, words[1]["figure"], cloud[0])
    return f'<html><script id="{web_page.DATA_ID}">'.encode() + (
        json.dumps(data).replace("<", "\\u003c").encode() + b"</script>"
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data, *_: data.update(format=2), "format 2"),
        (lambda data, *_: data["pins"].popitem(), "pinned views is missing"),
        (lambda data, *_: data["notebook"].update(id="../x"), r"\$.notebook.id"),
        (lambda data, *_: data["notebook"].update(title=7), r"\$.notebook.title"),
        (lambda data, *_: data["notebook"]["steps"][0].update(view="//x.test"), r"\[0\].view"),
        (lambda data, *_: data["notebook"]["steps"][0].update(view="nowhere"), "“nowhere”"),
        (lambda data, *_: data["notebook"]["steps"].extend(data["notebook"]["steps"]), "same name"),
        (lambda _, figure, __: figure["layout"].update(images=[{}]), "“images”"),
        (lambda _, figure, __: figure["data"][0].update(type="scattergeo"), "never draws"),
        (lambda _, figure, __: figure["layout"]["meta"].update(narrow={"__proto__": {}}), "proto"),
        (lambda _, figure, __: figure.pop("layout"), "no layout"),
        (lambda _, __, block: block.update(cloud="AAAA" + block["cloud"][4:]), "points of one"),
    ],
)
def test_a_tampered_notebook_is_refused_with_its_cause(saved, change, cause):
    assert opened(tampered(saved, lambda *_: None)) == saved
    with pytest.raises(InputError, match=cause):
        opened(tampered(saved, change))


def test_a_damaged_file_is_refused_with_its_cause(saved):
    page = web_page.write(*saved)
    start = page.index(b'{"format"')
    for data, cause in [
        (page[: start + 500], "cut short"),
        (page[: start - 500], "cut short"),
        (page[:start] + b"[" * 100_000 + page[start:], "damaged"),
        (page[:start] + b"\xff" + page[start:], "not UTF-8"),
        (b"<html>" + b"<div>" * 200_000, "not a notebook"),
    ]:
        with pytest.raises(InputError, match=cause):
            opened(data)


def test_links_and_styles_in_a_strangers_figure_become_text():
    link = '<a href="https://x.test">go</a>'
    trace = {"name": '<b style="fill:url(//x.test)">', "hovertemplate": "%{meta[0]} %{x}<br>"}
    meta = {"alt": link, "narrow": {"xaxis": {"title": {"text": link}}}}
    block = Figure("a", {"data": [trace | {"meta": [link]}], "layout": {"meta": meta}})
    strangers.make_safe(block)
    assert block.figure["data"] == [
        {
            "name": '&lt;b style="fill:url(//x.test)">',
            "hovertemplate": "%&#123;meta[0]} %{x}<br>",
            "meta": [link],
        }
    ]
    assert "<" not in str(block.figure["layout"]["meta"]["narrow"])
