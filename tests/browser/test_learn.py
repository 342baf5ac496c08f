import re

from playwright.sync_api import expect

from tests.support.browser import PHONE

TEXT_BOXES = {
    "one-hot": "Sentence",
    "counting": "Text",
    "predicting": "Text",
    "context": "Sentences",
}


def test_on_a_phone_settings_follow_the_text_and_each_figure_starts_in_the_top_half(phone):
    phone.open("one-hot")
    for address in ("one-hot?view=similarity", "one-hot", "counting", "predicting", "context"):
        box = phone.go(address).page.locator(".ws-stage").first.bounding_box()
        assert 0 < box["y"] < PHONE["height"] / 2, address
        if label := TEXT_BOXES.get(address):
            text = phone.field(label).bounding_box()
            settings = phone.page.get_by_role("button", name="Settings").bounding_box()
            assert abs(settings["y"] - text["y"]) < 4, address
            assert 0 < settings["x"] - text["x"] - text["width"] < 24, address
        if address == "counting":
            heading = phone.page.locator(".xtick text").first
            expect(heading).to_have_attribute("transform", re.compile(r"rotate\(90,"))


def test_one_hot(visitor):
    visitor.open("one-hot?view=hand")
    box = visitor.page.locator(".ws-stage").first.bounding_box()
    visitor.page.mouse.click(box["x"] + 0.3 * box["width"], box["y"] + 0.15 * box["height"])
    x, y = map(float, visitor.settle().params["@kitten"].split(","))
    assert x < -0.3 < 0.5 < y
    assert f"kitten ({x:.2f}, {y:.2f})" in visitor.text


def test_counting(visitor):
    def total():
        return visitor.page.locator(".js-plotly-plot").evaluate(
            "plot => plot.data[0].z.flat().reduce((a, b) => a + b)"
        )

    visitor.open("counting?read=2")
    assert total() == 2
    visitor.page.get_by_role("slider", name="Words read").press("ArrowRight")
    visitor.settle()
    assert total() == 6

    text, figure = visitor.field("Text"), visitor.page.locator(".ws-stage")
    before = figure.bounding_box()
    expect(visitor.page.get_by_text("+ 7 lines")).to_be_visible()
    text.click()
    expect(text).to_be_in_viewport(ratio=1)
    assert text.bounding_box()["height"] > 150
    assert figure.bounding_box() == before
    text.fill("Cats purr.\nDogs bark.")
    visitor.click("Settings", settle=False)
    expect(visitor.page.get_by_role("slider", name="Window")).to_be_visible()
    expect(visitor.page.locator(".ws-sentences li")).to_have_text(["cats purr", "dogs bark"])


def test_predicting(visitor):
    def card(formula):
        return visitor.page.locator(f'section:has(.ws-formula:text-is("{formula}")) table')

    visitor.open("predicting?preset=One+sentence&network=cbow")
    assert "All 3 training examples" in visitor.text
    first, updated = card("b₁").inner_text(), card("b₁′ = b₁ − η ∂L/∂b₁").inner_text()
    assert first != updated
    visitor.click("Take this step")
    assert card("b₁").inner_text() == updated
    assert "for the true word, because" in visitor.text
    visitor.click("Reset")
    assert card("b₁").inner_text() == first
    visitor.click("Starting weights").type("Hidden biases, b₁", "[1, 2, 3]")
    assert card("b₁").inner_text().split() == ["1", "2", "3"]

    visitor.go("predicting?view=many")
    ended = visitor.labels()
    # Both clicks are made inside the page, or the replay might end between them.
    visitor.page.get_by_role("button", name="Play", exact=True).evaluate(
        "async play => { play.click(); await new Promise(requestAnimationFrame); play.click(); }"
    )
    assert "Step 3,000" not in visitor.settle().text
    assert visitor.labels() != ended
    visitor.click("Keep as a model").type("Word or expression", "king - man + woman")
    assert visitor.rows()[0][0] == "queen"


def test_context(visitor):
    def spread():
        return visitor.page.locator(".js-plotly-plot").last.evaluate(
            "plot => Math.min(...plot.data[0].z.flat())"
        )

    assert len(visitor.open("context").labels()) == 6
    assert spread() < 0.8
    visitor.click("Static")
    assert spread() == 1
    visitor.type("Word to follow", "spring").type("Sentences", "A spring day.\nA steel spring.")
    assert "spring, in all 2 uses" in visitor.words_drawn()
    visitor.click("Settings").click("Use the example again")
    assert "bank, in all 6 uses" in visitor.words_drawn()
