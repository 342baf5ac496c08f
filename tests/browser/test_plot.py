import csv
import math
from urllib.parse import urlencode

from embeddings.library.model_format import open_space
from embeddings.space.expressions import quote
from tests.conftest import HOSTILE
from tests.support.browser import PHONE
from tests.support.client import view


def stage(visitor):
    return visitor.page.locator(".ws-stage").first.bounding_box()


def test_zooming_and_panning_bring_labels_with_no_word_to_the_server(arrive, server):
    visitor = arrive(server)
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    far = visitor.open("map?source=all").words_drawn()
    assert "the" in far
    assert sent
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


def test_labels_never_meet_in_chinese_korean_hindi_arabic_or_thai(visitor, stocked):
    words = open_space(stocked / "models" / "scripts").words[:20]
    pairs = (f"{a}, {b}" for a, b in zip(words[::2], words[1::2], strict=True))
    geometry = "geometry?" + urlencode({"pairs": "\n".join(pairs)})  # it invents none of its own
    visitor.open("?model=scripts")
    for address in ("map?method=pca", "map?source=around", "neighbours?n=100", geometry):
        assert len(visitor.go(f"{address}&model=scripts").labels()) >= 10, address
        assert not visitor.overlaps(), address


def test_on_a_phone_no_label_lies_by_another_words_dot_or_comes_twice(phone, server):
    def gap(label, dot):
        x, y = dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2
        return math.hypot(
            max(label["left"] - x, 0, x - label["right"]),
            max(label["top"] - y, 0, y - label["bottom"]),
        )

    phone.open("geometry?model=glove")
    for added in ("peru, south africa, france", "soviet, danish, kenya"):
        phone.go(f"geometry?model=glove&new={added}")
        traces = view(server.url, "geometry", model="glove", new=added).figures["arrows"]["data"]
        words = [word for trace in traces for word in trace["meta"].get("words", [])]
        drawn = phone.page.locator(".trace:not(:has(.js-line)) .point").all()
        dots = list(zip(words, (each.bounding_box() for each in drawn), strict=True))
        labels = phone.labels()
        assert sorted(word for word, _ in labels) == sorted({word for word, _ in dots})
        for word, label in labels:
            own = min(gap(label, dot) for each, dot in dots if each == word)
            nearer = [each for each, dot in dots if gap(label, dot) < min(own, 10) - 1]
            assert not nearer, word


def test_a_figures_csv_says_what_the_screen_says(visitor):
    def saved(address):
        visitor.go(f"{address}&model=starter")
        with visitor.page.expect_download() as event:
            visitor.page.get_by_title("Save the figure's numbers as CSV").first.click()
        with event.value.path().open(encoding="utf-8-sig") as file:
            rows = list(csv.reader(file))
        assert all(row[0] for row in rows), address
        return rows

    visitor.open("neighbours?model=starter")
    header, _, *senses = saved("neighbours?view=senses")
    assert header == ["word", "group", "x", "y"]
    assert {row[1] for row in senses} == {"Group 1", "Group 2"}
    _, (first, second, degrees, _) = saved("neighbours?view=pair")
    assert {first, second, f"{float(degrees):.0f}°"} == visitor.words_drawn()
    assert saved("neighbours?view=odd")[0] == ["word", "Similarity to the mean of the list"]
    assert saved("bias?view=weat")[0][:2] == ["word", "group"]
    assert saved("evaluate?view=pairs")[0] == ["pair", "Cosine similarity"]


def test_words_stay_text_on_screen_and_in_downloads(visitor):
    visitor.open("neighbours?model=hostile&q=plain")
    assert set(HOSTILE) <= visitor.words_drawn() & {row[0] for row in visitor.rows()}
    for button in visitor.page.get_by_text("CSV", exact=True).all():  # the figure's and the table's
        with visitor.page.expect_download() as saved:
            button.click()
        with saved.value.path().open(encoding="utf-8-sig") as file:
            assert "'=1+1" in [cell for row in csv.reader(file) for cell in row]
    assert visitor.download("PNG").read_bytes().startswith(b"\x89PNG")
    picture = visitor.download("SVG").read_text()
    assert "&lt;/s&gt;" in picture or "&#60;/s&#62;" in picture
    assert "<img" not in picture
    visitor.go(
        "neighbours?" + urlencode({"model": "hostile", "view": "vectors", "q": quote(HOSTILE[0])})
    )
    assert set(HOSTILE) <= set(visitor.page.locator(".ytick text").all_text_contents())
    visitor.open("neighbours?" + urlencode({"q": quote(" ".join(HOSTILE[:5]))}))
    assert " ".join(HOSTILE[:5])[:55] in visitor.text
    assert visitor.page.locator('[data-testid="stMain"] img').count() == 0
