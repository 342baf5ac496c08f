"""What Streamlit lacks: a plot whose words can be clicked, and links that stay in the app."""

from typing import Any

import streamlit as st

from embeddings.figures.marks import Figure
from embeddings.server.routes import SCRIPTS_PATH
from embeddings.ui import address
from embeddings.ui.markup import Html, html

# Every page is one level deep, so a relative address works under any proxy's sub-path.
_LOADER = f"""export default (component) => {{
  const loaded = import(new URL("{SCRIPTS_PATH}/plot.js", document.baseURI));
  loaded.then((module) => module.show(component));
  return () => loaded.then((module) => module.forget(component));
}}"""
_LINKS = """export default ({ parentElement, data, setTriggerValue }) => {
  const box = parentElement.querySelector(".ws-links");
  box.innerHTML = data.html;
  box.onclick = (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    setTriggerValue("event", { link: link.getAttribute("href") });
  };
}"""
_REVEAL = """export default ({ parentElement, data }) => {
  const seen = (window.wordscopeRevealed ??= new Map());
  const isNews = seen.has(data.key) && seen.get(data.key) !== data.token;
  seen.set(data.key, data.token);
  const block = parentElement.closest('[data-testid="stVerticalBlock"]');
  if (isNews) setTimeout(() => block.scrollIntoView({ block: "nearest" }), 100);
}"""


def _mount(name: str, markup: str, script: str, key: str, data: dict[str, Any]) -> dict[str, Any]:
    component = st.components.v2.component(name, html=markup, js=script, isolate_styles=False)
    event = component(
        key=f"{st.session_state['page']}-{key}", data=data, on_event_change=address.put
    ).get("event")
    return event if isinstance(event, dict) else {}


def linked(key: str, *parts: object) -> None:
    """Markup with links made by `address.link`."""
    content: Html = html(*parts)
    event = _mount("links", '<div class="ws-links"></div>', _LINKS, key, {"html": content})
    if "link" in event:
        address.follow(str(event["link"]))


def reveal(key: str, token: object) -> None:
    """Scroll the container that this is in into view, each time that `token` changes."""
    _mount("reveal", "<div></div>", _REVEAL, f"reveal {key}", {"key": key, "token": str(token)})


def plot(key: str, figure: Figure) -> dict[str, Any]:
    """Draw a figure, and return what the visitor did to it: a word, a lasso or a point."""
    return _mount(
        "plot", '<div class="ws-plot"></div>', _LOADER, key, {"figure": figure, "name": key}
    )
