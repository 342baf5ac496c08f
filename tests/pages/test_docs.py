"""The manual's links. Its Python examples run as doctests."""

import re

import pytest

from tests.support import ROOT
from tests.support.client import view
from tests.support.views import parts

LESSON = re.findall(
    r"\(http://localhost:8501/(.*?)\)", (ROOT / "docs" / "lesson.md").read_text("utf-8")
)


@pytest.mark.parametrize("address", LESSON)
def test_each_link_of_the_lesson_opens_its_view(server, address):
    page, params = parts(address)
    screen = view(server.url, page, **params)
    assert f"<h1>{page.capitalize()}</h1>" in screen.html
    assert not screen.failed
    assert not [notice for notice in screen.notices if "ambiguous" not in notice]


def test_every_link_to_a_file_leads_to_one():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)(.*?)\)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
