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


def test_predicting(visitor):
    visitor.open("predicting?preset=One+sentence&network=cbow")
    assert "am 0.25, because 0.25, i 0.5;" in visitor.text
    assert "All 3 training examples" in visitor.text
    visitor.open("predicting?view=many")
    ended = visitor.labels()
    visitor.click("Play", settle=False).page.wait_for_timeout(500)
    visitor.click("Pause")
    assert "Step 3,000" not in visitor.text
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
