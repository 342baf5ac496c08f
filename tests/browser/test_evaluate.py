from playwright.sync_api import expect

from embeddings import data


def test_evaluate(visitor):
    visitor.open("evaluate")
    assert [row[1][:5] for row in visitor.rows()[:3]] == ["0.462", "0.503", "0.265"]
    assert len(visitor.rows(2)) == 105  # every miss among the 506 common capitals
    assert visitor.click("family").rows(2)[0][0].count(" :: ") == 1
    visitor.click("Your own file").upload(
        ("mine.csv", b"man,king,woman,queen\nman,king,zzqq,queen\n")
    )
    assert visitor.rows()[0] == ["mine.csv", "1.000 (0.21 to 1.00)", "1 of 2"]
    assert "Cells are divided by commas" in visitor.text
    visitor.page.keyboard.press("Escape")
    visitor.click("How it is read").choose("The first row", "Names the columns")
    assert visitor.rows()[0][-1] == "0 of 1"
    visitor.page.keyboard.press("Escape")
    visitor.click("Your own file").click("×")
    assert (
        visitor.go("evaluate?model=starter&with=basque").rows()[0][1:3]
        == ["too few of its words are known"] * 2
    )


def test_pairs_in_two_models(visitor):
    visitor.open(
        "evaluate?view=pairs&model=glove&with=starter&pairs=banana,coconut;silberbauer,tea"
    )
    first, second = visitor.rows()
    assert (first[:3], second[3]) == (["banana", "coconut", "0.79"], "")
    assert "lacks a word in 1 of the 2 pairs" in visitor.text


def test_on_a_phone_intervals_stay_whole_and_a_sections_misses_come_into_view(phone):
    phone.open("evaluate?model=starter")
    intervals = phone.page.locator(".ws-table small")
    expect(intervals.first).to_have_text("(0.81 to 0.88)")
    assert set(intervals.evaluate_all("all => all.map(each => each.getClientRects().length)")) == {
        1
    }
    phone.click("family")
    expect(phone.page.get_by_text("covered in family")).to_be_in_viewport()


def test_a_classifier_and_a_tagger_from_uploads(visitor):
    rows = (
        f"I like {word};{topic};{'wide' if len(word) > 5 else 'slim'}\n"
        for topic in ("Food", "Music")
        for word in data.TOPICS[topic]
    )
    visitor.open("evaluate?view=classify").click("Your own file").upload(
        ("mine.csv", ("text;label;size\n" + "".join(rows)).encode())
    )
    visitor.page.keyboard.press("Escape")
    visitor.type("Try a sentence", "an oboe")
    assert "music, " in visitor.text
    assert visitor.rows()[1][::2] == ["oboe", "unseen in training"]
    assert "music, " not in visitor.choose("Labels", "size").text
    visitor.click("Benchmarks").click("Classify texts").page.reload()
    assert "music, " not in visitor.settle().text
    assert "by embeddings" in visitor.text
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
