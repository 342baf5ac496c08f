"""Pages in Chromium, against the bare page; then every view on two models, at the server."""

import sys
import time
from functools import partial
from statistics import median

from benchmarks import inputs
from benchmarks.measure import HOME, Row, timed
from tests.support import ROOT
from tests.support.browser import Visitor, chromium
from tests.support.client import view
from tests.support.server import Server
from tests.support.views import VIEWS, parts

WORDS = [
    "apple",
    "river",
    "guitar",
    "doctor",
    "winter",
    "castle",
    "coffee",
    "tiger",
    "planet",
    "engine",
    "violin",
]
# Milliseconds from the next key or wheel event until the first figure's words have changed and
# been painted.
REDRAW = """() => { window.redrawn = new Promise((done, fail) => {
  setTimeout(() => fail(new Error("Nothing was redrawn.")), 20000);
  const drawn = () => [...document.querySelectorAll(".ws-labels, .scatterlayer, .ws-concordance")];
  const now = () => drawn().map((each) => each.innerHTML).join();
  const begin = () => {
    const [start, before] = [performance.now(), now()];
    const finish = () => done(performance.now() - start);
    const look = () => (now() !== before ? setTimeout(finish) : requestAnimationFrame(look));
    look();
  };
  for (const kind of ["keydown", "wheel"])
    addEventListener(kind, begin, { once: true, capture: true });
}); }"""


def bare_server():
    """With our Streamlit settings, and like us with one BLAS thread, without which it chokes."""
    script = ROOT / "benchmarks" / "bare.py"
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        script,
        "--server.headless=true",
        "--server.port={port}",
    ]
    return Server(HOME, command=command, OPENBLAS_NUM_THREADS="1")


def our_server():
    inputs.glove()
    return Server(HOME)


def warm(server):
    view(server.url, "map", model="glove", count=50)  # waits until UMAP has started


def first_visit(browser, url, address, drawn=".ws-label"):
    """With an empty browser cache."""
    visitor = Visitor(browser, url)
    start = time.perf_counter()
    visitor.page.goto(url + address, wait_until="commit")
    visitor.page.wait_for_function(
        "drawn => document.querySelector(drawn)", arg=drawn, timeout=120_000
    )
    seconds = time.perf_counter() - start
    visitor.context.close()
    return seconds


def redraw(visitor, act):
    visitor.page.wait_for_timeout(400)
    visitor.page.evaluate(REDRAW)
    act()
    return visitor.page.evaluate("window.redrawn") / 1000


def typing(visitor, label, values):
    for value in values:
        if value == visitor.field(label).input_value():
            continue  # nothing would change
        visitor.field(label).fill(value)
        yield redraw(visitor, lambda: visitor.field(label).press("Enter"))


def in_the_browser(browser, ours, bare):
    visits = {
        "Home": ("", 2),
        "Neighbours": ("neighbours", 2),
        "the map of all GloVe by PCA": ("map?source=all", 3),
        "the map of all GloVe by own axes": ("map?source=all&method=axes", 3),
    }
    floor = median(first_visit(browser, bare.url, "", ".textpoint") for _ in range(5))
    for title, (address, times) in visits.items():
        seconds = [first_visit(browser, ours.url, address) for _ in range(3)]
        # The first asks the server for a map that it has never drawn, and that is the one to hold.
        yield Row(
            f"First visit to {title} (bare page)",
            "s",
            seconds[0] if "map" in address else median(seconds),
            floor,
            f"≤ {times}",
        )

    peer, visitor = Visitor(browser, bare.url), Visitor(browser, ours.url)
    peer.page.goto(bare.url)
    peer.page.wait_for_selector(".textpoint")
    floor = median(typing(peer, "Word", WORDS))
    seconds = median(typing(visitor.open("neighbours"), "Word or expression", WORDS))
    yield Row("Enter to redraw on Neighbours (bare page)", "s", seconds, floor, "≤ 2")
    seconds = median(typing(visitor.open("predicting"), "Example", map(str, range(2, 13))))
    yield Row("A step on Predicting (bare page's redraw)", "s", seconds, floor, "≤ 2")
    visitor.open("map?source=all").page.mouse.move(450, 400)
    zooms = [redraw(visitor, lambda: visitor.page.mouse.wheel(0, -120)) for _ in range(7)]
    yield Row(
        "Labels back after a zoom on all GloVe, the worst of 7", "s", max(zooms), target="≤ 0.2"
    )


def at_the_server(ours):
    """Each view's first answer, with any work that it waits for."""
    models = {"GloVe 50d": inputs.glove(), "2 million × 300": inputs.huge()}
    for title, space in models.items():
        times = {}
        for address in VIEWS:
            page, params = parts(address)
            times[address], _ = timed(
                partial(view, ours.url, page, model=space.card.name, **params)
            )
        slowest = max(times, key=times.get)
        yield Row(f"{len(VIEWS)} views on {title}: the median", "s", median(times.values()))
        yield Row(f"The slowest of them, `/{slowest}`", "s", times[slowest])


def rows():
    with our_server() as ours:
        warm(ours)
        with bare_server() as bare, chromium() as browser:
            yield from in_the_browser(browser, ours, bare)
        yield from at_the_server(ours)
