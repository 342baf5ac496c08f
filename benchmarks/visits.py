"""A first visit on a phone's share of a classroom's Wi-Fi, against the bare page."""

import time

from benchmarks.measure import Row, faster
from benchmarks.pages import bare_server, our_server, warm
from tests.support.browser import Visitor, chromium

BITS_A_SECOND = 2_000_000
ROUND_TRIP_MS = 50


def slow_visit(browser, url, address, drawn):
    """The seconds until a figure's words are drawn, and the megabytes of the whole visit.

    The browser has nothing cached.
    """
    visitor = Visitor(browser, url)
    sizes = []
    tools = visitor.context.new_cdp_session(visitor.page)
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tools.on(
        "Network.webSocketFrameReceived",  # whose bytes are given in Base64
        lambda event: sizes.append(len(event["response"]["payloadData"]) * 3 / 4),
    )
    tools.send("Network.enable")
    rate = BITS_A_SECOND / 8
    link = {"latency": ROUND_TRIP_MS, "downloadThroughput": rate, "uploadThroughput": rate}
    tools.send("Network.emulateNetworkConditions", {"offline": False, **link})
    start = time.perf_counter()
    visitor.page.goto(url + address, wait_until="commit")
    visitor.page.wait_for_selector(drawn, state="attached", timeout=180_000)
    seconds = time.perf_counter() - start
    visitor.page.wait_for_load_state("networkidle")
    visitor.page.evaluate("document.fonts.ready")
    visitor.context.close()
    return seconds, sum(sizes) / 1e6


def rows():
    with our_server() as ours, bare_server() as bare, chromium() as browser:
        warm(ours)
        floor, _ = slow_visit(browser, bare.url, "", ".textpoint")
        for title, address in {"Home": "", "Neighbours": "neighbours"}.items():
            seconds, megabytes = slow_visit(browser, ours.url, address, ".ws-label")
            yield Row(f"A first visit to {title}", "MB", megabytes, target="≤ 2.5")
            yield faster(f"{title} at 2 Mbit/s, until it is drawn (bare page)", seconds, floor, 2)
