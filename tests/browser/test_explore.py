import csv

import pytest
from playwright.sync_api import expect

from embeddings import data
from tests.support.browser import PHONE

TOPICS = "map?model=glove&source=topics&topics=Drinks,Countries"


def stage(visitor):
    return visitor.page.locator(".ws-stage").first.bounding_box()


def test_examples_follow_the_model(visitor):
    assert visitor.open("neighbours").rows()[0] == ["bananas", "0.82"]
    visitor.choose("Model", "basque")
    assert visitor.field("Word or expression").input_value() != "banana"
    assert len(visitor.rows()) == 12


def test_analogies_by_boxes_gallery_and_guessing(visitor):
    visitor.open("analogies").type("is to this", "doctor").type("You expect", "doctor")
    assert visitor.params["q"] == "doctor - man + woman"
    assert visitor.rows()[0] == ["nurse", "0.84"]
    assert "No. 1\nis where doctor ranks" in visitor.text
    assert "expect" not in visitor.click("Hide the answer").params
    assert "is where doctor ranks" in visitor.click("Hide the answer").text
    assert visitor.field("You expect").input_value() == "doctor"
    visitor.click("Hide the answer").click("japan : japanese :: australia : ?")
    assert "australian" not in visitor.text + visitor.page.url
    assert visitor.field("This").bounding_box()["y"] > 50  # back in view, below the menu
    assert visitor.field("You expect").count() == 0
    assert visitor.click("Hide the answer").rows()[0] == ["australian", "0.92"]
    assert "expect" not in visitor.params  # that was for another question


def test_geometry_predicts_a_capital_and_lists_what_it_lacks(visitor):
    visitor.open("geometry").type("Add a country", "Kenya")
    assert {"kenya", "nairobi"} <= visitor.words_drawn()
    heights = {word: box["y"] for word, box in visitor.labels()}
    visitor.type("Add a country", "India, Kenya")
    now = {word: box["y"] for word, box in visitor.labels()}
    assert "india" in now
    assert (now["japan"] < now["spain"]) == (heights["japan"] < heights["spain"])
    visitor.type("Add a country", "Kenya")
    visitor.type("Pairs", "france, paris\nitaly rome\natlantiss, paris")
    assert "left out: atlantiss → paris" in visitor.text
    assert visitor.words_drawn() == {"france", "paris", "italy", "rome", "kenya", "nairobi"}


def test_a_click_and_a_search_light_up_true_neighbours(visitor, starter):
    word = visitor.open("map?model=starter").labels()[30][0]
    visitor.page.mouse.click(*visitor.middle_of(word))
    assert visitor.settle().params["word"] == word
    assert [row[0] for row in visitor.rows()] == list(starter.similar(word, 8, within=5000).word)
    assert "guitarist" not in visitor.words_drawn() or word == "guitar"
    visitor.type("Find a word", "Guitarist")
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
    outline = visitor.settle().page.locator(".ws-map polygon")
    assert outline.bounding_box()["width"] == pytest.approx(abs(edge - middle), abs=12)
    visitor.click("Redraw them alone →")
    assert outline.get_attribute("points") == ""
    assert visitor.words_drawn() == set(data.TOPICS["Drinks"])
    assert visitor.params["words"].startswith("Drinks: coffee, tea")


def test_an_uploaded_list_is_drawn_in_its_groups(visitor):
    visitor.open("map?source=list").click("Upload a list")
    visitor.upload(
        (
            "mine.csv",
            "Word;Group\r\nParis;city\r\nrome;city\r\ntea;drink\r\nqqzx;drink\r\n".encode("utf-16"),
        )
    )
    assert visitor.words_drawn() == {"paris", "rome", "tea"}
    assert visitor.params["words"].startswith("city: Paris, rome\ndrink: tea, qqzx\n# Of the file")
    assert "divided by semicolons" in visitor.text
    assert "does not know “qqzx”" in visitor.text


def test_figures_start_in_the_top_half_of_a_phone_with_every_label(visitor):
    visitor.page.set_viewport_size(PHONE)
    visitor.open("?model=starter")
    for address in ("", "analogies", "neighbours", "map", "text", "geometry"):
        visitor.go(f"{address}?model=starter")
        assert stage(visitor)["y"] < PHONE["height"] / 2, address
    assert len(visitor.labels()) == 20
    assert not visitor.overlaps()


def test_an_uploaded_table_keeps_its_numbers(visitor):
    table = "word;size\nant;1,5\nmouse;2\ncat;4\nbee;\nhorse;8\nwhale;10\n"
    visitor.open("map?model=glove&source=list&classes=2").click("Upload a list")
    visitor.upload(("sizes.csv", table.encode()))
    visitor.choose("Colour by", "size")
    assert visitor.page.locator(".legendtext").last.text_content() == "No number"
    expect(visitor.page.locator(".st-key-fuller-csv button:visible", has_text="CSV")).to_have_count(
        1
    )
    expect(visitor.page.get_by_text("Every number").first).to_be_hidden()
    with visitor.download("CSV").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["size"] for row in rows] == ["1.5", "2.0", "4.0", "", "8.0", "10.0"]
    assert {row["class"] for row in rows} == {"1", "2"}
    visitor.click("Own axes").choose("y axis", "Your column: size")
    assert "no number for size: “bee”" in visitor.text
    assert "Pearson's r" in visitor.text
