"""Wordscope's navigation. Run it with `wordscope` or `streamlit run app.py`."""

import streamlit as st

from embeddings.server import cookie, lifespan, routes
from embeddings.ui import frame

MENU = {
    "": {"home": "Home"},
    "Explore": {
        "map": "Map",
        "neighbours": "Neighbours",
        "analogies": "Analogies",
        "geometry": "Geometry",
    },
    "Build": {"train": "Train", "text": "Text", "models": "Models"},
    "Examine": {"evaluate": "Evaluate", "bias": "Bias", "compare": "Compare"},
    "Learn": {
        "one-hot": "One-hot",
        "counting": "Counting",
        "predicting": "Predicting",
        "context": "Context",
        "notebook": "Notebook",
    },
}


def page(path: str, title: str) -> st.Page:
    return st.Page(
        f"pages/{path.replace('-', '_')}.py", title=title, url_path=path, default=path == "home"
    )


def main() -> None:
    if "menu" not in st.session_state:  # making a page touches the disk, so only do it once
        st.session_state["menu"] = {
            group: [page(*entry) for entry in entries.items()] for group, entries in MENU.items()
        }
    menu = st.session_state["menu"]
    frame.run(
        st.navigation(menu, position="top"), [each for group in menu.values() for each in group]
    )


app = st.App(main, routes=routes.ROUTES, middleware=cookie.MIDDLEWARE, lifespan=lifespan.lifespan)
