"""The manual: its links, and its pages as the app serves them. Its examples run as doctests."""

import re
from urllib.parse import urljoin

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

from embeddings.notebooks import lesson_text, lessons
from embeddings.server import manual
from tests.support import PATIENCE, ROOT
from tests.support.client import view
from tests.support.views import parts

# The lesson plan of release 0.1 had these links, and teachers have them in their slides.
RELEASED = [
    "analogies?model=starter&hide=1",
    "one-hot?model=starter",
    "one-hot?model=starter&view=similarity",
    "one-hot?model=starter&view=hand",
    "one-hot?model=starter&view=thesaurus&q=good",
    "counting?model=starter&read=0",
    "counting?model=starter&view=svd",
    "predicting?model=starter&preset=One+sentence&network=cbow",
    "predicting?model=starter&view=many",
    "geometry?model=starter&new=kenya",
    "analogies?model=starter&q=pack+-+wolf+%2B+bee&expect=swarm",
    "bias?model=starter",
    "neighbours?model=starter&view=senses&q=bank",
    "context?model=starter",
    "train?model=starter",
]
# Those that are still steps of a lesson are opened by the tests of its claims.
STEPS = {step.view for lesson in lessons.shipped().values() for step in lesson.steps}
PLAN = (ROOT / "docs" / "lesson.md").read_text("utf-8")


@pytest.mark.parametrize("address", [each for each in RELEASED if each not in STEPS])
def test_each_released_link_opens_its_view(server, address):
    page, params = parts(address)
    screen = view(server.url, page, **params)
    assert f"<h1>{page.capitalize()}</h1>" in screen.html
    assert not screen.failed
    assert not screen.notices


def test_the_manual_names_each_lesson_with_its_length():
    for name, lesson in lessons.shipped().items():
        link = f"[{lesson.title}](http://localhost:8501/notebook?lesson={name})"
        assert f"| {link} | {lesson.minutes} |" in PLAN


def test_the_manuals_example_of_a_lesson_is_one():
    page = (ROOT / "docs" / "notebooks.md").read_text("utf-8")
    lesson = lesson_text.read(page.partition("```text")[2].partition("```")[0])
    assert lesson.length == "3 minutes · 1 step · 1 question"


def test_every_link_to_a_file_leads_to_one():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http|#)([^)#]*)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_app_serves_the_whole_manual_and_nothing_else(server):
    root = f"{server.url}{manual.PATH}/"
    wanted = [f"{root}docs/{page.name}" for page in ROOT.glob("docs/*.md")]
    served, outside = set(), set()
    with httpx.Client(timeout=PATIENCE) as http:
        while wanted:
            if (address := wanted.pop()) in served:
                continue
            served.add(address)
            response = http.get(address).raise_for_status()
            if address.endswith(".md"):
                for node in LexborHTMLParser(response.text).css("a, img"):
                    link = node.attributes.get("href") or node.attributes["src"]
                    target = urljoin(address, link).partition("#")[0]
                    if target.startswith(root):
                        wanted.append(target)
                    else:
                        outside.add(target)
        for name in ("app.py", "docs/%2E%2E/app.py", "docs/none.md"):
            assert http.get(root + name).is_client_error
    assert server.url + manual.FRONT_PAGE in served
    assert f"{server.url}notebook?lesson=bias" in outside
