"""Chromium, and a visitor in it."""

import os
import shutil
from contextlib import contextmanager
from itertools import combinations
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import sync_playwright

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_NO_WEBGL = ["--disable-gpu", "--disable-webgl", "--disable-webgl2"]
_IDLE = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  const busy = `.ws-progress, [data-testid="stSkeleton"], [data-stale="true"],
    .ws-plot:not([data-drawn]), .ws-uploader:empty`;
  const isIdle = app?.dataset.testScriptState === "notRunning"
    && document.querySelector("h1") && !document.querySelector(busy);
  window.idleSince = isIdle ? window.idleSince ?? performance.now() : null;
  return isIdle && performance.now() - window.idleSince > 250;
}"""
_TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_NOTE_THE_NEXT_RUN = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  window.hasRun = false;
  new MutationObserver(() => (window.hasRun ||= app.dataset.testScriptState === "running"))
    .observe(app, { attributes: true });
}"""


def find_chromium():
    names = (
        os.environ.get("WORDSCOPE_CHROMIUM", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=_QUIET + _NO_WEBGL
        )
        yield browser
        browser.close()


class Visitor:
    """One browser profile with one tab. It notes script errors, and requests to other sites."""

    def __init__(self, browser, url, viewport=PROJECTOR, **options):
        self.url, self.problems = url, []
        self.context = browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(30_000)
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(error.stack))
        self.page.on("dialog", lambda dialog: self.problems.append(dialog.message))
        self.page.on("request", self._note_request)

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

    def settle(self, seconds=240):
        self.page.evaluate("window.idleSince = null")
        self.page.wait_for_function(_IDLE, timeout=1000 * seconds, polling=40)
        return self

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
        self.page.wait_for_timeout(300)
        return self.settle() if settle else self

    def train(self):
        self.page.get_by_test_id("stBaseButton-primary").get_by_text("Train", exact=True).click()
        return self.settle()

    def reconnect(self, network):
        """Mend the network, and wait until the server has drawn the page again."""
        self.page.evaluate(_NOTE_THE_NEXT_RUN)
        network.mend()
        self.page.wait_for_function("window.hasRun", timeout=90_000)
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
