"""Each page at both sizes and in both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE, PROJECTOR
from tests.support.views import VIEWS, parts

PAGES = [address for address in VIEWS if "?" not in address]
PAGES += ["map?source=topics", "counting?view=ppmi"]
# Streamlit's own menu and uploader have faults that only Streamlit can mend.
OURS = {"include": ['[data-testid="stMain"]'], "exclude": ['[data-testid="stFileUploader"]']}
RULES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
RUN_AXE = """async ([within, rules]) =>
  (await axe.run(within, { ...rules, resultTypes: ["violations"] })).violations"""


def right(box):
    return box["x"] + box["width"]


def bottom(box):
    return box["y"] + box["height"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("viewport", [PROJECTOR, PHONE], ids=["projector", "phone"])
def test_every_page_fits_has_no_overlaps_and_passes_axe(visitor, viewport, scheme):
    visitor.page.set_viewport_size(viewport)
    visitor.page.emulate_media(color_scheme=scheme)
    visitor.open("?model=starter")
    visitor.page.evaluate(Axe().axe_script)
    for page in PAGES:
        if page:
            visitor.go(page)
        main = visitor.page.locator('[data-testid="stMain"]')
        assert main.locator("h1").inner_text() == (parts(page)[0].capitalize() or "Wordscope")
        assert main.evaluate("main => main.scrollWidth <= main.clientWidth"), page
        assert not visitor.overlaps(), page
        violations = visitor.page.evaluate(RUN_AXE, [OURS, RULES[scheme]])
        assert not [(each["id"], each["nodes"][0]["html"]) for each in violations], page


@pytest.mark.parametrize("viewport", [PROJECTOR, PHONE], ids=["projector", "phone"])
def test_settings_is_above_the_figure_at_the_right(visitor, viewport):
    visitor.page.set_viewport_size(viewport)
    visitor.open("neighbours?model=starter")
    for page in ("neighbours", "analogies", "map"):
        visitor.go(f"{page}?model=starter")
        expect(visitor.page.locator("h1")).to_have_text(page.capitalize())
        button, heading, figure = (
            visitor.page.locator(each).first.bounding_box()
            for each in (".st-key-settings button", ".st-key-heading", ".ws-plot")
        )
        assert right(button) == pytest.approx(right(heading), abs=1), page
        assert 0 < figure["y"] - bottom(button) < 60, page


def test_a_heat_maps_buttons_are_top_right_and_clear_of_its_headings(visitor):
    plot = visitor.open("neighbours?model=starter&view=vectors").page.locator(".ws-plot")
    frame, tools = plot.bounding_box(), plot.locator(".ws-tools").bounding_box()
    assert (right(tools), tools["y"]) == pytest.approx((right(frame), frame["y"]), abs=8)
    assert bottom(tools) <= plot.locator(".xtick text").last.bounding_box()["y"] + 2


def test_by_keyboard_alone(visitor):
    visitor.open("map?model=starter").field("Find a word").focus()
    before = visitor.words_drawn()
    while not visitor.page.evaluate("document.activeElement.matches('.ws-stage, body')"):
        visitor.page.keyboard.press("Tab")
    for key in ("+", "+", "ArrowLeft"):
        visitor.page.keyboard.press(key)
    assert visitor.settle().words_drawn() - before
    visitor.go("neighbours?model=glove").page.get_by_role("link", name="bananas").press("Enter")
    assert visitor.settle().params["q"] == "bananas"
