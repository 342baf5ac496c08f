"""Retake the pictures in docs/images from the running app, as a new user would see it."""

import tempfile

from tests.support import ROOT
from tests.support.browser import Visitor, chromium
from tests.support.server import Server

VIEWS = {"home": "", "map": "map", "geometry": "geometry?new=kenya", "train": "train"}


def main():
    with tempfile.TemporaryDirectory() as home, Server(home) as server, chromium() as browser:
        visitor = Visitor(browser, server.url, device_scale_factor=1.25)
        for name, address in VIEWS.items():
            visitor.open(address)
            if name == "train":
                visitor.train().page.mouse.move(0, 0)
            visitor.page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


if __name__ == "__main__":
    main()
