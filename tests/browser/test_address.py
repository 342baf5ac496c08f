TOPICS = "map?model=glove&source=topics&topics=Drinks,Countries"


def stage(visitor):
    return visitor.page.locator(".ws-stage").first.bounding_box()


def test_words_lead_onward_and_the_model_follows(visitor):
    visitor.open("?model=starter").page.mouse.click(*visitor.middle_of("paris"))
    assert visitor.settle().params == {"model": "starter", "q": "paris"}
    word = visitor.rows()[0][0]
    assert visitor.click(word).params["q"] == word
    visitor.page.go_back()
    assert visitor.settle().field("Word or expression").input_value() == "paris"
    visitor.click("Explore").click("Geometry")
    assert visitor.params == {"model": "starter"}


def test_naming_the_model_does_not_trap_the_back_button(visitor):
    visitor.open("geometry?model=starter").open("neighbours")
    visitor.page.go_back()  # to the address as it was typed
    visitor.settle().page.go_back()
    assert "Geometry" in visitor.settle().text


def test_a_correction_leaves_longer_words_alone(visitor):
    visitor.open("neighbours").type("Word or expression", "kign - kign_size").click("king")
    assert visitor.params["q"] == "king - kign_size"


def test_a_misspelling_is_put_right_with_a_click(visitor):
    visitor.open("neighbours").type("Word or expression", "kign - man + woman").click("king")
    assert visitor.params == {"model": "glove", "q": "king - man + woman"}
    assert visitor.rows()[:2] == [["queen", "0.8524"], ["throne", "0.7664"]]


def test_two_quick_changes_both_count(visitor):
    visitor.open("neighbours").field("Word or expression").fill("apple")
    visitor.click("Senses")
    assert visitor.params == {"model": "glove", "q": "apple", "view": "senses"}
    assert "iphone" in visitor.words_drawn()


def test_a_link_gives_the_same_picture(visitor, arrive, server):
    visitor.open(TOPICS).click("t-SNE").click("3D").click("Settings").type("Seed", "3")
    visitor.page.keyboard.press("Escape")
    link = visitor.click("Share").page.locator("pre code").inner_text()
    assert "perplexity" not in link  # opening the settings changes none of them
    other = arrive(server).open(link.removeprefix(server.url))
    assert other.labels() == visitor.labels()
    box, before = stage(other), other.labels()
    other.page.mouse.move(box["x"] + 50, box["y"] + 90), other.page.mouse.down()
    other.page.mouse.move(box["x"] + 200, box["y"] + 90, steps=3), other.page.mouse.up()
    assert other.settle().labels() != before  # it turns, and with no WebGL
