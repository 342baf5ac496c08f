"""The Text page, on a model that belongs to one visitor."""

import json
import secrets
from dataclasses import replace

import pytest

import embeddings
from embeddings.analysis.usage import example
from embeddings.library import store
from embeddings.notebooks import editing, lesson_text, lessons, shelves
from embeddings.server.cookie import COOKIE, identity_of
from embeddings.text import samples
from tests.analysis.usage.texts import table_of
from tests.conftest import HOSTILE
from tests.support.client import Client, run
from tests.support.server import get

OWNER = secrets.token_urlsafe(32)
SECRETS = ["Informer", "hush", "rows.jsonl", "onerror"]
ONE_LEFT_OUT = {"by": "desk", "groups": "news\nsport"}
VIEWS = [
    {"view": "words"},
    {"view": "context"},
    *({"view": "parts", "more": more} for more in ("sentences", "similarity", "differences")),
]


@pytest.fixture(scope="module")
def private(server):
    """The model, and its name. Its text has a rare word, and markup in its columns."""
    rows = [json.loads(line) for line in samples.sample(samples.DATED).data.splitlines()]
    for at, row in enumerate(rows):
        row["desk"] = ["news", "sport", "arts"][at // 2 % 3]
        paper = row.pop("paper")
        row[HOSTILE[0]] = "Informer" if paper == "City Herald" else HOSTILE[0]
    rows[0]["text"] = "A hushword mouse <script>. " + rows[0]["text"]
    lists = {"ignore": "hushed", "merge": "hushes = hush", "join": "hush money"}
    only = {HOSTILE[0]: ["Informer", HOSTILE[0]]}
    space = embeddings.train([table_of(rows)], "svd", language="en", only=only, **lists)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDSCOPE_HOME", str(server.home))
        card = store.new_card("papers", owner=identity_of({COOKIE: OWNER}))
        yield space, store.save_space(space, replace(card, shares_sentences=False)).name


def seen(server, cookie, model, *views, page="text"):
    async def visit():
        async with Client(server.url, cookie) as client:
            opened = (client.open(page, model=model, **view) for view in views)
            return [await client.settle(await screen) for screen in opened]

    screens = run(visit())
    assert not any(screen.failed for screen in screens)
    return screens


def test_its_owner_sees_what_python_gives(server, private):
    space, name = private
    views = [{**view, "q": "mouse", "by": HOSTILE[0]} for view in VIEWS]
    *screens, rare = seen(server, OWNER, name, *views, {"view": "context", "q": "hushword"})
    words, context, parts, similarity, ranking = screens
    uses = embeddings.concordance(space, "mouse")
    assert f"{len(uses)} uses" in words.html
    assert f"1–50 of {len(uses)}" in context.html
    assert "1 use of" in rare.html
    first = embeddings.differences(space, by=HOSTILE[0]).iloc[0]
    assert first.word == "bank"
    assert f"{first.distance:.4f}" in ranking.html
    assert "likeness" in similarity.figures
    assert "differs no more than by chance" in parts.html
    for screen in screens:
        assert "Informer" in screen.html
        assert "This is an example" not in screen.html
        assert "<img" not in screen.html
        assert "<script" not in screen.html


def test_anyone_else_is_shown_the_example_and_nothing_of_the_text(server, private):
    for screen in seen(server, None, private[1], *VIEWS):
        assert "This is an example" in screen.html
        assert "keeps its text private" in screen.html
        assert example.WORD in screen.html
        everything = f"{screen.html}{screen.figures}{screen.widgets}"
        assert not [secret for secret in SECRETS if secret in everything]


def test_only_its_owner_finds_anything_of_the_text_on_its_card_or_in_its_file(server, private):
    def found_by(cookie):
        card = seen(server, cookie, private[1], {}, page="models")[0].html
        place = f"{server.url}wordscope/export/{private[1]}/wordscope"
        data = get(place, cookies={COOKIE: cookie}).raise_for_status().content
        return [[each for each in SECRETS if each in given] for given in (card, repr(data))]

    assert found_by(OWNER) == [SECRETS, SECRETS]
    assert found_by(secrets.token_urlsafe(32)) == [[], []]


def test_what_cannot_be_shown_is_explained(server, private):
    cases = {
        "no use of “mousse”": {"view": "context", "q": "mousse"},
        "too rare to compare": {"view": "parts", "q": "hushword"},
        "Give one word": {"view": "parts", "q": "a mouse"},
        "leave a part with no documents": {"view": "parts", "cuts": "1066"},
        "a number from 1 to": {"view": "context", "q": "mouse", "line": "9999"},
        "In no part, and so only under All": {"view": "context", "q": "mouse", **ONE_LEFT_OUT},
        "is a stop word that was not tested": {"view": "parts", "q": "the", "stop_words": "false"},
        "Too few to say": {"view": "parts", "q": "mouse", "cuts": "1961"},
    }
    for said, screen in zip(cases, seen(server, OWNER, private[1], *cases.values()), strict=True):
        assert said in screen.html


def test_a_pin_of_neighbours_has_sentences_and_file_names_only_for_their_owner(
    server, private, monkeypatch
):
    monkeypatch.setenv("WORDSCOPE_HOME", str(server.home))
    space, name = private

    def pinned_by(cookie):
        shelf = shelves.own(identity_of({COOKIE: cookie}))
        notebook = editing.adopt(shelf, lesson_text.read("# A\n## B\nView: neighbours?q=mouse"), {})
        lessons.go_to(shelf, notebook.id, notebook.steps[0].id)
        seen(server, cookie, name, {"q": "mouse"}, page="neighbours")
        lessons.stop(shelf)
        pin = repr(shelf.pin(shelf.get(notebook.id).steps[0].pin))
        return [each in pin for each in ("hushword", space.card.training.corpus.name)]

    assert pinned_by(OWNER) == [True, True]
    assert pinned_by(secrets.token_urlsafe(32)) == [False, False]
