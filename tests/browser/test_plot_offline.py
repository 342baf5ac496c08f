"""The plot's scripts by themselves, on a page with no server."""

import base64
import csv
import json

import numpy as np
import pytest

from embeddings.analysis.maps import clusters
from embeddings.data import plotly
from embeddings.figures import look, maps, marks
from embeddings.files import spreadsheets
from tests.conftest import HOSTILE
from tests.support import ROOT
from tests.support.browser import PHONE, PROJECTOR, Visitor

STATIC = ROOT / "embeddings" / "ui" / "static"
DRAW = """async ([figure, cloud]) => {
  const { drawOffline } = await import("wordscope/plot.js");
  document.body.innerHTML = '<div class="ws-plot"></div><div style="height: 300vh"></div>';
  scrollTo(0, 0);
  await drawOffline(document.querySelector(".ws-plot"), figure, { cloud });
}"""


class Sheet(Visitor):
    def __init__(self, browser):
        super().__init__(browser, "", has_touch=True)
        modules = {
            f"wordscope/{path.name}": "data:text/javascript;base64,"
            + base64.b64encode(path.read_bytes().replace(b'from "./', b'from "wordscope/')).decode()
            for path in STATIC.glob("*.js")
        }
        imports = json.dumps({"imports": modules})
        self.page.set_content(f'<!doctype html><script type="importmap">{imports}</script>')
        self.page.add_style_tag(path=STATIC / "plot.css")
        self.page.add_script_tag(content=plotly.script().decode())

    def draw(self, figure, cloud=b"", viewport=PROJECTOR):
        self.page.set_viewport_size(viewport)
        self.page.evaluate(DRAW, [figure, base64.b64encode(cloud).decode()])
        return self.rest()

    def rest(self):
        frame = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
        for _ in range(3):
            self.page.evaluate(frame)
        return self

    def numbers(self):
        with self.download("CSV").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))


@pytest.fixture(scope="module")
def sheet(browser):
    opened = Sheet(browser)
    yield opened
    opened.context.close()
    assert not opened.problems


def a_map(points, words, groups, names):
    count, dimensions = points.shape
    about = {"digest": "any", "count": count, "dimensions": dimensions, "colours": look.PALETTE}
    about |= {"focus": None, "lit": [], "titles": [], "names": names}
    figure = marks.plane("A map", [marks.dots([])], around=[[0, 0], [1, 1]], meta={"cloud": about})
    return figure, points.astype("<f4").tobytes() + bytes(groups) + "\0".join(words).encode()


def test_plotlys_private_measures_say_where_it_really_drew(sheet):
    points = [[-3, 10], [5, 40], [1, 25]]
    sheet.draw(marks.plane("Three", [marks.words(points, "abc")], titles=["across", "up"]))
    ours = sheet.page.evaluate(
        """async (points) => {
          const { measureAxes } = await import("wordscope/internals.js");
          const { Scale } = await import("wordscope/scale.js");
          const graph = document.querySelector(".js-plotly-plot");
          const { ranges, box, paper } = measureAxes(graph);
          const corner = graph.getBoundingClientRect();
          return [box, paper].flatMap((within) => points
            .map((point) => new Scale(ranges, within).toPixels(point))
            .map(({ x, y }) => [x + corner.x, y + corner.y]));
        }""",
        points,
    )
    boxes = [dot.bounding_box() for dot in sheet.page.locator(".point").all()]
    drawn = [[box["x"] + box["width"] / 2, box["y"] + box["height"] / 2] for box in boxes]
    np.testing.assert_allclose(ours, drawn + drawn, atol=0.6)
    readers = [path.name for path in STATIC.glob("*.js") if "._" in path.read_text()]
    assert readers == ["internals.js"]


@pytest.mark.parametrize("viewport", [PROJECTOR, PHONE])
def test_a_map_in_3d_holds_every_point_however_it_is_turned(sheet, viewport):
    points = np.random.default_rng(0).normal(size=(30, 3))
    points = 7 + 40 * points / np.linalg.norm(points, axis=1, keepdims=True)
    words = [f"w{n}" for n in range(30)]
    sheet.draw(*a_map(points, words, [0] * 30, [""]), viewport)
    for key in ["ArrowUp", "ArrowLeft"] * 3:
        sheet.page.locator(".ws-stage").press(key)
        assert sheet.rest().words_drawn() == set(words)
    for _ in range(2):
        sheet.click("+", settle=False)
    assert sheet.rest().words_drawn() < set(words)
    assert sheet.click("Fit", settle=False).rest().words_drawn() == set(words)


def test_a_word_that_looks_like_a_template_is_drawn_and_saved(sheet):
    words = marks.words([[0, 0], [1, 1]], ["%{x}", "%{meta}"], name="%{name}")
    sheet.draw(marks.plane("Two", [words], titles=["%{across}", "up"]))
    assert sheet.page.locator(".legendtext, .xtitle").all_text_contents() == [
        "%{name}",
        "%{across}",
    ]
    picture = sheet.download("SVG").read_text()
    for text in ("%{x}", "%{meta}", "%{name}", "%{across}"):
        assert f">{text}<" in picture


def test_every_kind_of_figure_saves_its_numbers_and_no_formula(sheet):
    words = [*HOSTILE, "-ing", " @home", "'+1", "a,b;c", "\tx", "a\nb", "北京", "=1+1"]
    safe = [spreadsheets.guard(word) for word in words]
    points = np.arange(2.0 * len(words)).reshape(-1, 2) / 8 - 1
    written = [[f"{value:g}" for value in point] for point in points]
    expected = [[word, *point] for word, point in zip(safe, written, strict=True)]

    sheet.draw(marks.plane("Words", [marks.words(points, words)], titles=["=size", "age"]))
    assert sheet.numbers() == [["word", "'=size", "age"], *expected]
    sheet.draw(marks.heat_map("Cells", points, words, ["<a>", "b"]))
    assert sheet.numbers() == [["word", "<a>", "b"], *expected]
    sheet.draw(marks.bar_chart("Bars", [marks.bars(words, points[:, 0])], "Score"))
    assert sheet.numbers() == [["word", "Score"], *([word, x] for word, x, _ in expected)]
    sheet.draw(marks.plane("Own", [marks.words(points, words)], meta={"table": [words, [words]]}))
    assert sheet.numbers() == [safe, [",".join(words)]]
    names = [f"class {n}" for n in range(200)]
    sheet.draw(*a_map(points, words, [199] * len(words), names))
    assert sheet.numbers()[1:] == [[*row, "class 199"] for row in expected]


def test_an_arrow_is_saved_with_its_word_and_decoration_is_left_out(sheet):
    traces = [
        marks.words([[0, 1], [2, 3], [4, 5]], "abc"),
        marks.arrows([[0, 1], [2, 3]], [[2, 3], [6, 7]]),
        marks.arrows([4, 5], [0, 1], tip=0),
        marks.decoration(marks.line([0, 1], [0, 1])),
    ]
    assert sheet.draw(marks.plane("Arrows", traces)).numbers() == [
        ["word", "joined to", "x", "y", "x end", "y end"],
        ["a", "b", "0", "1", "", ""],
        ["b", "", "2", "3", "6", "7"],
        ["c", "", "4", "5", "", ""],
    ]


def test_a_tree_is_saved_as_where_each_word_joins_the_next(sheet, starter):
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    tree = clusters.tree(starter, ["tea", "coffee", "dog", "cat", "horse", "king", "queen", "red"])
    words, distances = zip(*sheet.draw(maps.dendrogram(tree)).numbers()[1:], strict=True)
    linkage = hierarchy.linkage(starter.unit(list(words)), "average", "cosine")
    expected = squareform(hierarchy.cophenet(linkage)).diagonal(1)
    np.testing.assert_allclose(np.array(distances[:-1], float), expected, atol=1e-4)


def test_a_neighbour_is_labelled_only_if_its_dot_is_in_view(sheet):
    points = np.array([[0.5, 0.5], [0.5, 0.9], [0.5, 1.1]])
    figure, cloud = a_map(points, ["chosen", "near", "beyond"], [0] * 3, [""])
    figure["layout"]["meta"]["cloud"] |= {"focus": 0, "lit": [1, 2]}
    assert sheet.draw(figure, cloud).words_drawn() == {"chosen", "near"}


def test_a_matrix_has_its_numbers_whenever_they_can_be_read(sheet):
    words = [f"w{n}" for n in range(24)]
    decimals = marks.heat_map("Decimals", np.full((24, 24), 1.2034), words, words)
    assert sheet.draw(decimals).page.locator(".heatmap-label text").all_text_contents() == (
        ["1.2"] * 24 * 24
    )
    assert sheet.draw(decimals, viewport=PHONE).page.locator(".heatmap-label").count() == 0
    counts = marks.heat_map("Counts", np.eye(24), words, words)
    assert sheet.draw(counts, viewport=PHONE).page.locator(".heatmap-label").count() == 24 * 24


def test_a_finger_scrolls_the_page_and_leaves_the_figure_alone_until_it_is_zoomed(sheet):
    touch = sheet.context.new_cdp_session(sheet.page)

    def swipe():
        for step in range(12):
            finger = {"x": 200 - step, "y": 300 - 8 * step}
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def places():
        return sheet.rest().page.locator(".ws-labels").inner_html()

    figure = marks.plane("Three", [marks.words([[0, 0], [1, 1], [2, 2]], "abc")])
    sheet.draw(figure, viewport=PHONE).click("+", settle=False)
    zoomed = places()
    swipe()
    assert places() != zoomed
    assert sheet.page.evaluate("scrollY") == 0

    sheet.click("Fit", settle=False)
    whole = places()
    swipe()
    sheet.page.wait_for_function("scrollY > 0")
    assert places() == whole
