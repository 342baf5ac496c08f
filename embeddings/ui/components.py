"""What Streamlit lacks, drawn by the scripts in static/: plots, links that stay in the app."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from embeddings.figures.marks import Figure
from embeddings.server.assets import SCRIPTS_PATH
from embeddings.ui import navigation, shown
from embeddings.ui.markup import Html, html

# Every page is one level deep, so a relative address works under any proxy's sub-path.
_LOADER = """export default (component) => {{
  const loaded = import(new URL("{scripts}/{module}.js", document.baseURI));
  loaded.then((module) => module.{function}(component));
  return () => loaded.then((module) => module.forget?.(component));
}}"""
# Streamlit's own HTML element knows nothing of the theme's colours.
_MARKUP = """export default ({ parentElement, data }) => {
  const box = parentElement.querySelector(".ws-links");
  if (box.written !== data.html) box.innerHTML = box.written = data.html;
}"""


def script(
    module: str,
    function: str,
    key: str,
    data: dict[str, Any],
    on_event: Callable[[], None] = navigation.put,
) -> dict[str, Any]:
    """Have a function of static/MODULE.js draw `data` in a div, and return any event it sent."""
    loader = _LOADER.format(scripts=SCRIPTS_PATH, module=module, function=function)
    component = st.components.v2.component(
        f"{module}-{function}",
        html=f'<div class="ws-{module}"></div>',
        js=loader,
        isolate_styles=False,
    )
    result = component(key=_on_this_page(key), data=data, on_event_change=on_event)
    event = result.get("event")
    return event if isinstance(event, dict) else {}


def plot(key: str, figure: Figure) -> dict[str, Any]:
    """Draw a figure, and return what the visitor did to it: a word, a lasso or a point."""
    shown.record(shown.Figure(key, figure))
    return script("plot", "show", key, {"figure": figure, "name": key})


def linked(key: str, *parts: object) -> None:
    """Words with links made by `address.link`."""
    content = html(*parts)
    shown.record(shown.Words("links", content))
    themed(key, content)


def themed(key: str, content: Html) -> None:
    """Markup in the theme's colours, which is no part of what the view has found."""
    component = st.components.v2.component(
        "markup", html='<div class="ws-links"></div>', js=_MARKUP, isolate_styles=False
    )
    component(key=_on_this_page(key), data={"html": content})


def reveal(key: str, token: object) -> None:
    """Scroll the container that this is in into view, each time that `token` changes."""
    script("page", "reveal", f"reveal {key}", {"key": _on_this_page(key), "token": str(token)})


def _on_this_page(key: str) -> str:
    return f"{navigation.page()}-{key}"
