"""Chromium, and a visitor in it."""

import os
import shutil
import time
from contextlib import contextmanager
from itertools import combinations
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.support import PATIENCE
from tests.support.server import wait_for

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_NO_WEBGL = ["--disable-gpu", "--disable-webgl", "--disable-webgl2"]
_LESS_COLLECTING = ["--js-flags=--single-threaded-gc --min-semi-space-size=32"]
# Quiet is counted in looks, not by the clock, so a browser that was kept waiting has not rested.
_IDLE = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  const busy = `.ws-progress, [data-testid="stSkeleton"], [data-stale="true"],
    .ws-plot:not([data-drawn]), .ws-plot[aria-busy="true"], .ws-uploader:empty`;
  const isIdle = app?.dataset.testScriptState === "notRunning"
    && document.querySelector("h1") && !document.querySelector(busy);
  const draws = [...document.querySelectorAll(".ws-plot")].map(plot => plot.dataset.drawn).join();
  window.quietLooks = isIdle && draws === window.draws ? window.quietLooks + 1 : 0;
  window.draws = draws;
  return window.quietLooks > 6;
}"""
_NEWS_ENDS_THE_QUIET = """window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", () => (window.quietLooks = 0));
  }
}"""
_TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_NOTE_THE_NEXT_RUN = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  window.hasRun = false;
  new MutationObserver(() => (window.hasRun ||= app.dataset.testScriptState === "running"))
    .observe(app, { attributes: true });
}"""


def find_chromium(is_light=False):
    names = (
        os.environ.get("WORDSCOPE_CHROMIUM", ""),
        "chromium-headless-shell" if is_light else "",
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(is_light=False):
    """The light one spends nothing on windows, and little on garbage. It is not for benchmarks."""
    arguments = _QUIET + _NO_WEBGL + (_LESS_COLLECTING if is_light else [])
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(is_light), args=arguments
        )
        yield browser
        browser.close()


class Line:
    """A tab's socket. The page looks idle from asking for a run until the server starts it."""

    def __init__(self, socket):
        self.is_unanswered = False
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)
        socket.on("close", self._closed)

    def _sent(self, frame):
        message = BackMsg.FromString(frame)
        # A request for a fragment gets no answer if the fragment has gone meanwhile.
        if message.HasField("rerun_script") and not message.rerun_script.fragment_id:
            self.is_unanswered = True

    def _received(self, frame):
        if self.is_unanswered and ForwardMsg.FromString(frame).HasField("new_session"):
            self.is_unanswered = False

    def _closed(self, _):
        self.is_unanswered = False


class Visitor:
    """One browser profile with one tab. It notes script errors, and requests to other sites."""

    def __init__(self, browser, url, viewport=PROJECTOR, **options):
        self.url, self.problems, self.lines = url, [], {}
        self.context = browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(1000 * PATIENCE)
        self.context.add_init_script(_NEWS_ENDS_THE_QUIET)
        self.new_tab()

    def new_tab(self):
        self.page = page = self.context.new_page()
        self.page.on("websocket", lambda socket: self.lines.update({page: Line(socket)}))
        self.page.on("pageerror", lambda error: self.problems.append(error.stack))
        self.page.on("dialog", lambda dialog: self.problems.append(dialog.message))
        self.page.on("request", self._note_request)

    def start_afresh(self):
        """Become a new visitor in the same tab, and give the last one's problems."""
        self.page.goto(f"{self.url}_stcore/health")
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.context.clear_cookies()
        devtools = self.context.new_cdp_session(self.page)
        devtools.send("Page.resetNavigationHistory")
        devtools.detach()
        self.page.set_viewport_size(PROJECTOR)
        self.page.emulate_media(color_scheme="light")
        self.page.mouse.move(0, 0)
        self.lines.clear()
        problems, self.problems = self.problems, []
        return problems

    def _note_request(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            self.problems.append(request.url)

    def open(self, address=""):
        self.page.goto(self.url + address)
        return self.settle()

    def go(self, address):
        """As the Back button would, which is quicker than loading the app again."""
        script = "url => (history.pushState({}, '', url), dispatchEvent(new Event('popstate')))"
        self.page.evaluate(script, self.url + address)
        return self.settle()

    @property
    def is_unanswered(self):
        return self.page in self.lines and self.lines[self.page].is_unanswered

    def settle(self):
        """Until the server has answered all that was asked, and the page has stopped changing."""
        deadline = time.monotonic() + PATIENCE
        while True:
            self.page.evaluate("window.quietLooks = 0")
            self.page.wait_for_function(_IDLE, polling=40)
            # The second look is for an answer that came just after the first.
            if not self.is_unanswered and self.page.evaluate(_IDLE):
                return self
            assert time.monotonic() < deadline, "The server has not answered."

    def wait_until_asked(self):
        """Until a request has left the browser, on a network that keeps it from being answered."""
        wait_for(lambda: self.page.evaluate("true") and self.is_unanswered)  # a call brings news

    def field(self, label):
        return self.page.locator(f'input[aria-label="{label}"], textarea[aria-label="{label}"]')

    def type(self, label, text):
        self.field(label).fill(text)
        is_box = self.field(label).evaluate("field => field.tagName") == "TEXTAREA"
        self.field(label).press("Control+Enter" if is_box else "Enter")
        return self.settle()

    def click(self, name, settle=True):
        self.page.locator("button:visible, a:visible, label:visible, summary:visible").filter(
            has=self.page.get_by_text(name, exact=True)
        ).or_(self.page.get_by_role("link", name=name, exact=True)).first.click()
        return self.settle() if settle else self

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label)
        menu.scroll_into_view_if_needed()
        self.page.evaluate(_TWO_FRAMES)  # a scroll that is heard of after the click closes the menu
        menu.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def upload(self, *files, settle=True):
        """Each file is (name, bytes)."""
        given = [
            {"name": name, "mimeType": "application/octet-stream", "buffer": data}
            for name, data in files
        ]
        with self.page.expect_response(lambda response: response.request.method == "PUT"):
            self.page.locator(".ws-drop input").first.set_input_files(given)
        return self.settle() if settle else self

    def train(self):
        self.page.get_by_test_id("stBaseButton-primary").get_by_text("Train", exact=True).click()
        return self.settle()

    def reconnect(self, network):
        """Mend the network, and wait until the server has drawn the page again."""
        self.page.evaluate(_NOTE_THE_NEXT_RUN)
        network.mend()
        self.page.wait_for_function("window.hasRun")
        return self.settle()

    def wait_for_parameters(self, values):
        """Until the address holds all these values."""
        held = "[...new URLSearchParams(location.search).values()]"
        holds = f"all => all.every(one => {held}.includes(one))"
        self.page.wait_for_function(holds, arg=list(values))

    def download(self, name):
        with self.page.expect_download() as event:
            self.page.get_by_text(name, exact=True).first.click()
        return event.value.path()

    @property
    def text(self):
        return self.page.locator('[data-testid="stMain"]').inner_text()

    @property
    def params(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def rows(self, table=0):
        rows = self.page.locator(".ws-table").nth(table).locator("tbody tr")
        return rows.evaluate_all(
            "rows => rows.map(row => [...row.cells].map(cell => cell.innerText))"
        )

    def labels(self):
        """Each label's text and box, as the browser really laid it out."""
        return self.page.locator(".ws-label").evaluate_all(
            "all => all.map(label => [label.textContent, label.getBoundingClientRect().toJSON()])"
        )

    def words_drawn(self):
        return {word for word, _ in self.labels()}

    def middle_of(self, word):
        box = dict(self.labels())[word]
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def overlaps(self):
        def meet(a, b):
            return (
                a["left"] < b["right"]
                and b["left"] < a["right"]
                and a["top"] < b["bottom"]
                and b["top"] < a["bottom"]
            )

        return [
            (one, other) for (one, a), (other, b) in combinations(self.labels(), 2) if meet(a, b)
        ]
