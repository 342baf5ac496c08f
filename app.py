"""Wordscope's navigation. Run it with `wordscope` or `streamlit run app.py`."""

from copy import copy
from functools import cache

import streamlit as st

from embeddings.server import (
    cookie,
    host_config,
    lifespan,
    manual,
    notebooks,
    routes,
    upload_routes,
)
from embeddings.ui import frame
from embeddings.ui.site import MENU


@cache  # making a page touches the disk
def page(path: str, title: str) -> st.Page:
    return st.Page(
        f"pages/{path.replace('-', '_')}.py", title=title, url_path=path, default=path == "home"
    )


def main() -> None:
    # Streamlit marks the page that may run, so runs cannot share the pages themselves.
    menu = {group: [copy(page(*each)) for each in pages.items()] for group, pages in MENU.items()}
    frame.run(st.navigation(menu, position="top"))


app = st.App(
    main,
    routes=[*routes.ROUTES, *upload_routes.ROUTES, *notebooks.ROUTES, *manual.ROUTES],
    middleware=[*cookie.MIDDLEWARE, *host_config.MIDDLEWARE],
    lifespan=lifespan.lifespan,
)
