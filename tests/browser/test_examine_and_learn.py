from embeddings import data


def test_evaluate(visitor):
    visitor.open("evaluate")
    assert [row[1][:5] for row in visitor.rows()[:3]] == ["0.462", "0.503", "0.265"]
    assert visitor.click("family").rows(2)[0][0].count(" :: ") == 1
    visitor.click("Your own test").upload(
        ("mine.csv", b"man,king,woman,queen\nman,king,zzqq,queen\n")
    )
    assert visitor.rows()[0] == ["mine.csv", "1.000 (0.21 to 1.00)", "1 of 2"]
    assert (
        visitor.open("evaluate?model=starter&with=basque").rows()[0][1:3]
        == ["too few of its words are known"] * 2
    )


def test_a_classifier_and_a_tagger_from_uploads(visitor):
    rows = (
        f"I like {word};{topic}\n" for topic in ("Food", "Music") for word in data.TOPICS[topic]
    )
    visitor.open("evaluate?view=classify").click("Your own table").upload(
        ("mine.csv", ("text;kind\n" + "".join(rows)).encode())
    )
    visitor.page.keyboard.press("Escape")
    visitor.type("Try a sentence", "an oboe")
    assert "music, " in visitor.text
    assert visitor.rows()[1][::2] == ["oboe", "unseen in training"]
    tagged = (
        f"the D\n{word} N\nran V\n\n" for word in data.TOPICS["Animals"] + data.TOPICS["Food"]
    )
    visitor.click("Tag words").click("Your own file").upload(
        ("mine.conll", "".join(tagged).encode())
    )
    visitor.page.keyboard.press("Escape")
    assert [row[1] for row in visitor.type("Try a sentence", "the goat ran").rows()] == [
        "D",
        "N",
        "V",
    ]


def test_bias(visitor):
    assert visitor.open("bias").rows()[1][0] == "nurse"
    assert "1.495" in visitor.click("WEAT").text
    assert "p = 0.00023" in visitor.text
    visitor.open("bias?model=starter&view=debias").click("Make the debiased model")
    _, before, after = visitor.rows()[0]
    assert abs(float(before) - float(after)) < 0.01
    assert (
        visitor.click("Starter (from BERT), debiased")
        .params["model"]
        .startswith("starter-from-bert-de")
    )


def test_compare(visitor):
    visitor.open("compare").type("Word", "banana")
    assert [visitor.rows(table)[0][0] for table in (0, 1)] == ["bananas", "bananas"]
    visitor.open("compare?model=starter&other=glove&view=languages").type("Translate", "river")
    assert "river → river" in visitor.text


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
