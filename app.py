"""Wordscope's navigation. Run it with `wordscope` or `streamlit run app.py`."""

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
from embeddings.ui import frame, state
from embeddings.ui.site import MENU
from embeddings.ui.state import Key


def page(path: str, title: str) -> st.Page:
    return st.Page(
        f"pages/{path.replace('-', '_')}.py", title=title, url_path=path, default=path == "home"
    )


def main() -> None:
    menu = state.get(Key.MENU)
    if menu is None:  # making a page touches the disk, so only do it once
        menu = {group: [page(*each) for each in pages.items()] for group, pages in MENU.items()}
        state.put(Key.MENU, menu)
    frame.run(st.navigation(menu, position="top"))


app = st.App(
    main,
    routes=[*routes.ROUTES, *upload_routes.ROUTES, *notebooks.ROUTES, *manual.ROUTES],
    middleware=[*cookie.MIDDLEWARE, *host_config.MIDDLEWARE],
    lifespan=lifespan.lifespan,
)
