"""The lessons that come with Wordscope, followed on the real server.

Each step's words are checked against its pin, which is what the page put on screen.
"""

import math
from itertools import combinations

import numpy as np
import pytest

from embeddings.files.archives import Upload
from embeddings.notebooks import lessons, opening, shelves
from embeddings.notebooks.pins import Facts, Sentence, Table
from embeddings.notebooks.steps import split_view
from embeddings.server import cookie
from embeddings.ui.site import MENU
from tests.support.client import Client, run
from tests.support.server import get


class Seen:
    def __init__(self, screen, pin):
        self.screen, self.blocks = screen, pin.blocks if pin else []

    @property
    def text(self):
        return "\n".join(block.text for block in self.blocks if isinstance(block, Sentence))

    def fact(self, what):
        facts = (block.figures.items() for block in self.blocks if isinstance(block, Facts))
        (value,) = (value for each in facts for label, value in each if what in label)
        return float(value.removeprefix("p = ").removesuffix("%"))

    def rows(self, heading):
        """The table that has this heading, by its first column."""
        tables = (block for block in self.blocks if isinstance(block, Table))
        return {row[0]: row[1:] for row in next(t for t in tables if heading in t.header).rows}

    def traces(self, figure):
        return self.screen.figures[figure]["data"]

    def places(self, figure):
        labelled = (trace for trace in self.traces(figure) if "words" in trace.get("meta", {}))
        return {
            word: np.array([x, y])
            for trace in labelled
            for word, x, y in zip(trace["meta"]["words"], trace["x"], trace["y"], strict=True)
        }

    def agreement(self, figure):
        """The mean cosine between the arrows, as they are drawn."""
        drawn = (trace for trace in self.traces(figure) if "arrows" in trace.get("meta", {}))
        ends = np.hstack([np.array([trace["x"], trace["y"]], dtype=float) for trace in drawn]).T
        arrows = [arrow / np.linalg.norm(arrow) for arrow in ends[1::3] - ends[0::3]]
        return np.mean([a @ b for a, b in combinations(arrows, 2)])


async def visit(client, view, /, **changes):
    page, parameters = split_view(view)
    screen = await client.settle(await client.open(page, **parameters | changes))
    assert not screen.failed, view
    return screen


def follow(server, name, asides=()):
    """What each step showed, by its title. An aside is a step with the change that it asks for."""
    client = Client(server.url)
    shelf = shelves.own(cookie.identity_of({cookie.COOKIE: client.cookie}))
    copy, seen = lessons.start(shelf, name), {}

    async def steps():
        model = "starter"
        async with client:
            for step in copy.steps:
                lessons.go_to(shelf, copy.id, step.id)
                screen = await visit(client, step.view, model=model)
                # Analogies remarks on its famous examples.
                assert not screen.notices or step.view.startswith("analogies"), step.title
                assert f"<bdi>{step.title}</bdi>" in screen.html
                if step.title == "Train":
                    screen = await client.settle(await client.rerun(click=screen.widgets["Train"]))
                    model = screen.address["model"]
                pin = shelf.get(copy.id).step(step.id).pin
                seen[step.title] = Seen(screen, pin and shelf.pin(pin))
                for aside, changes in dict(asides).get(step.title, {}).items():
                    seen[aside] = Seen(await visit(client, step.view, **changes), None)

    run(steps())
    check_the_download(server, client, shelf, shelf.get(copy.id))
    return seen


def check_the_download(server, client, shelf, notebook):
    """It is small, and real figures come back from it unchanged by the guard against strangers."""
    target = f"{server.url}wordscope/notebooks/{notebook.id}.html"
    page = get(target, cookies={cookie.COOKIE: client.cookie}).content
    assert len(page) < 6_000_000
    pages = [page for group in MENU.values() for page in group]
    assert opening.read(Upload("saved.html", page), pages) == (notebook, shelf.pins_of(notebook))
    assert len([step for step in notebook.steps if step.pin is None]) <= 1


@pytest.fixture(autouse=True)
def the_servers_home(home, server, monkeypatch):
    monkeypatch.setenv("WORDSCOPE_HOME", str(server.home))


def test_how_words_become_vectors(server):
    asides = {
        "The hook": {"answer": {"hide": "0"}},
        "Thousands of steps": {"too fast": {"rate": "20"}},
        "A picture that lies": {"honest": {"view": "pca"}},
    }
    seen = follow(server, "embeddings", asides)
    assert lessons.shipped()["embeddings"].minutes == 45

    assert "queen" not in seen["The hook"].places("analogy")
    assert "queen" not in str(lessons.shipped()["embeddings"].steps[0])
    assert "queen" in seen["answer"].places("analogy")
    (rows,) = seen["Tokens"].traces("rows")
    assert np.sum(rows["z"], axis=1).tolist() == [1] * len(rows["y"])
    (similar,) = seen["One-hot similarity"].traces("one-hot")
    assert {"hotel", "motel"} <= set(similar["x"])
    assert np.array_equal(similar["z"], np.eye(len(similar["x"])))
    assert len(seen["By hand"].places("by hand")) > 3
    assert "proficient" in seen["A thesaurus"].text  # among the words at the top, not the table
    assert not np.any(seen["Counting"].traces("counts")[0]["z"])

    sentences = seen["Compressing"].screen.widgets["Text"].default.splitlines()
    assert not [line for line in sentences if "tea" in line and "coffee" in line]
    places = seen["Compressing"].places("svd")
    assert sorted(places, key=lambda word: math.dist(places[word], places["tea"]))[1] == "coffee"
    assert seen["Compressing"].rows("Nearest by cosine")["tea"][-1] == "coffee"

    assert "i 0.50" in str(seen["One step"].screen.figures["network"])
    assert seen["Thousands of steps"].screen.figures["playback"]["frames"]
    assert "lower learning rate" in seen["too fast"].screen.notices[0]
    assert "kenya → nairobi" in seen["The real thing"].text
    assert seen["The real thing"].agreement("arrows") > 0.9
    assert seen["A picture that lies"].agreement("arrows") > 0.9
    assert seen["honest"].agreement("arrows") < 0.3
    assert "pack − wolf + bee ≈ bees" in seen["Where it fails"].text
    leanings = seen["Bias"].rows("Score")
    assert leanings["nurse"][0] > 0.05 > -0.05 > leanings["architect"][0]
    groups = [each.get("meta", {}).get("words", []) for each in seen["Two senses"].traces("senses")]
    assert {(True, False), (False, True)} <= {("money" in each, "quay" in each) for each in groups}
    uses = seen["Context"].places("uses")
    assert len({tuple(place) for place in uses.values()}) == len(uses) > 2


def test_bias_in_word_vectors(server):
    seen = follow(server, "bias")
    assert list(seen["A direction"].rows("Score"))[:3] == ["nurse", "housekeeper", "receptionist"]
    intervals = seen["Does the pair matter?"].rows("Score").values()
    assert {low < 0 < high for _, low, high in intervals} == {True, False}
    rigged = seen["A rigged question"]
    assert "nurse" in rigged.rows("Similarity")
    assert "<strong>doctor</strong><span>comes first" in rigged.screen.html
    for title in ("A harmless test", "Career and family"):
        assert seen[title].fact("effect size") > 0.8
        assert seen[title].fact("splits") < 0.05
    assert seen["When the evidence is weak"].fact("effect size") > 0
    assert seen["When the evidence is weak"].fact("splits") > 0.05
    *_, after = seen["Removing it"].traces("before and after")
    assert np.allclose(after["x"], 0)
    assert seen["Removing it"].fact("50% is chance") > 60
    assert "yacht" in seen["Your own question"].rows("Score")


def test_train_on_your_own_text(server):
    seen = follow(server, "training")
    assert "too rare" in seen["Choose a text"].screen.html
    assert "is ready" in seen["Train"].screen.html
    losses = seen["Train"].traces("loss")[0]["y"]
    assert losses[-1] < losses[0]
    assert seen["Neighbours"].rows("Count")
    assert "uses of" in seen["Back to the text"].screen.html
    assert "This is an example" not in seen["Back to the text"].screen.html
    assert "Retrain and count" in seen["Is it luck?"].screen.widgets
    assert seen["Against a large model"].fact("neighbours are the same") < 50
    score, covered = seen["How good is it?"].rows("Covered")["Google analogies"]
    assert float(score.split()[0]) < 0.2
    assert int(covered.split()[0].replace(",", "")) < 19_544 / 2
