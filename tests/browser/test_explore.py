import csv
from urllib.parse import urlencode

import pytest

from embeddings import data
from embeddings.expressions import quote
from tests.conftest import HOSTILE
from tests.support.browser import PHONE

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


def test_examples_follow_the_model(visitor):
    assert visitor.open("neighbours").rows()[0] == ["bananas", "0.8152"]
    visitor.choose("Model", "basque")
    assert visitor.field("Word or expression").input_value() != "banana"
    assert len(visitor.rows()) == 12


def test_two_quick_changes_both_count(visitor):
    visitor.open("neighbours").field("Word or expression").fill("apple")
    visitor.click("Senses")
    assert visitor.params == {"model": "glove", "q": "apple", "view": "senses"}
    assert "iphone" in visitor.words_drawn()


def test_analogies_by_boxes_gallery_and_guessing(visitor):
    visitor.open("analogies").type("is to this", "doctor").type("You expect", "doctor")
    assert visitor.params["q"] == "doctor - man + woman"
    assert visitor.rows()[0] == ["nurse", "0.8405"]
    assert "No. 1\nis where doctor ranks" in visitor.text
    visitor.click("Hide the answer").click("japan : japanese :: australia : ?")
    assert "australian" not in visitor.text
    assert visitor.field("You expect").count() == 0
    assert visitor.click("Hide the answer").rows()[0] == ["australian", "0.9242"]


def test_geometry_predicts_a_capital_and_lists_what_it_lacks(visitor):
    visitor.open("geometry").type("Add a country", "Kenya")
    assert {"kenya", "nairobi"} <= visitor.words_drawn()
    heights = {word: box["y"] for word, box in visitor.labels()}
    visitor.type("Add a country", "India, Kenya")
    now = {word: box["y"] for word, box in visitor.labels()}
    assert now["india"] < now["spain"]
    assert (now["china"] < now["spain"]) == (heights["china"] < heights["spain"])
    visitor.type("Add a country", "Kenya")
    visitor.type("Pairs", "france, paris\nitaly rome\natlantiss, paris")
    assert "Left out: atlantiss → paris" in visitor.text
    assert visitor.words_drawn() == {"france", "paris", "italy", "rome", "kenya", "nairobi"}


def test_zooming_and_panning_bring_labels_with_no_word_to_the_server(visitor):
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    far = visitor.open("map?source=all").words_drawn()
    assert "the" in far
    sent.clear()
    box = stage(visitor)
    visitor.page.mouse.move(box["x"] + 400, box["y"] + 200)
    for _ in range(6):
        visitor.page.mouse.wheel(0, -120)
    near = visitor.settle().words_drawn()
    visitor.page.mouse.down(), visitor.page.mouse.move(box["x"] + 100, box["y"] + 100, steps=3)
    visitor.page.mouse.up()
    assert len(near - far) > 40
    assert len(visitor.settle().words_drawn() - near) > 20
    assert not visitor.overlaps()
    assert not sent


def test_a_click_and_a_search_light_up_true_neighbours(visitor, starter):
    word = visitor.open("map?model=starter").labels()[30][0]
    visitor.page.mouse.click(*visitor.middle_of(word))
    assert visitor.settle().params["word"] == word
    assert [row[0] for row in visitor.rows()] == list(starter.similar(word, 8, within=5000).word)
    assert "guitarist" not in visitor.words_drawn() or word == "guitar"
    visitor.type("Find a word", "Guitarist").page.wait_for_timeout(800)
    box = stage(visitor)
    assert visitor.middle_of("guitarist")[0] == pytest.approx(box["x"] + box["width"] / 2, abs=150)


def test_a_lasso_makes_a_list_that_can_be_redrawn_alone(visitor):
    visitor.open(TOPICS).click("Lasso")
    box = stage(visitor)
    middle = 0.3 * visitor.middle_of("tea")[0] + 0.7 * visitor.middle_of("spain")[0]
    edge = box["x"] + (2 if visitor.middle_of("tea")[0] < middle else box["width"] - 2)
    top, bottom = box["y"] + 3, box["y"] + box["height"] - 3
    visitor.page.mouse.move(middle, bottom), visitor.page.mouse.down()
    for corner in ((edge, bottom), (edge, top), (middle, top)):
        visitor.page.mouse.move(*corner, steps=4)
    visitor.page.mouse.up()
    visitor.settle().click("Redraw them alone →")
    assert visitor.words_drawn() == set(data.TOPICS["Drinks"])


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


def test_an_uploaded_list_is_drawn_in_its_groups(visitor):
    visitor.open("map?source=list").click("Upload a list")
    visitor.upload(
        (
            "mine.csv",
            "Word;Group\r\nParis;city\r\nrome;city\r\ntea;drink\r\nqqzx;drink\r\n".encode("utf-16"),
        )
    )
    assert visitor.words_drawn() == {"paris", "rome", "tea"}
    assert visitor.params["words"] == "city: Paris, rome\ndrink: tea, qqzx"
    assert "does not know “qqzx”" in visitor.text


def test_the_map_works_by_touch(arrive, server):
    phone = arrive(server, viewport=PHONE, has_touch=True, is_mobile=True).open("map?model=starter")
    phone.page.locator(".ws-stage").scroll_into_view_if_needed()
    box, before = stage(phone), phone.words_drawn()
    touch = phone.context.new_cdp_session(phone.page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 3
    for kind, gap in (("touchStart", 20), ("touchMove", 50), ("touchMove", 110), ("touchEnd", 0)):
        fingers = [{"x": x + side * gap, "y": y, "id": side + 1} for side in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    fresh = phone.settle().words_drawn() - before
    assert len(fresh) > 15
    phone.page.touchscreen.tap(*phone.middle_of(word := min(fresh)))
    assert phone.settle().params["word"] == word


@pytest.mark.parametrize(
    "address", ["map?method=pca", "map?source=around", "neighbours?n=100", "geometry"]
)
def test_labels_never_meet_in_chinese_korean_hindi_arabic_or_thai(visitor, address):
    visitor.open(f"{address}{'&' if '?' in address else '?'}model=scripts")
    assert len(visitor.labels()) >= 10
    assert not visitor.overlaps()


def test_words_stay_text_on_screen_and_in_downloads(visitor):
    visitor.open("neighbours?model=hostile&q=plain")
    assert set(HOSTILE) <= visitor.words_drawn() & {row[0] for row in visitor.rows()}
    with visitor.download("CSV").open(encoding="utf-8-sig") as file:
        assert "'=1+1" in [row[0] for row in csv.reader(file)]
    assert visitor.download("PNG").read_bytes().startswith(b"\x89PNG")
    picture = visitor.download("SVG").read_text()
    assert "&lt;/s&gt;" in picture or "&#60;/s&#62;" in picture
    assert "<img" not in picture
    visitor.open(
        "neighbours?" + urlencode({"model": "hostile", "view": "vectors", "q": quote(HOSTILE[0])})
    )
    assert set(HOSTILE) <= set(visitor.page.locator(".ytick text").all_text_contents())
    visitor.open("neighbours?" + urlencode({"q": quote(" ".join(HOSTILE[:5]))}))
    assert " ".join(HOSTILE[:5])[:55] in visitor.text
    assert visitor.page.locator('[data-testid="stMain"] img').count() == 0
