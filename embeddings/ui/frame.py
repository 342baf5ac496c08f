"""What surrounds every page: its heading, the choice of model, and the visitor's jobs."""

import logging
import secrets
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from embeddings.core.errors import OUR_FAULT, InputError, quoted
from embeddings.core.names import told_apart
from embeddings.library import store
from embeddings.server import views
from embeddings.server.assets import STATIC
from embeddings.space.space import Space
from embeddings.ui import (
    address,
    binding,
    components,
    errands,
    layout,
    markup,
    navigation,
    sharing,
    show,
    shown,
    state,
    teaching,
    visitor,
    waiting,
)
from embeddings.ui.notebooks import pin, strip
from embeddings.ui.site import MENU, PAGES
from embeddings.ui.state import Key

_SHEETS = "".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css")))
_LOGO = (STATIC / "logo.svg").read_text(encoding="utf-8")


def run(page: st.Page) -> None:
    st.set_page_config(f"{page.title} · Wordscope", _LOGO, "wide")
    st.logo(_LOGO, size="large")
    st.html(f"<style>{_SHEETS}{_section_mark(page)}</style>")
    # These have places of their own, so that their coming and going moves nothing on the page.
    unseen, tray = st.container(key="unseen"), st.container(key="tray")
    state.put(Key.RUN, shown.Run(page.title, unseen))
    if target := state.take(Key.LEAVING):
        with unseen:
            components.script("page", "leave", "leave", {"to": target, "once": secrets.token_hex()})
        return
    if navigation.is_up_to_date():
        binding.forget_replaced()
    script_place = unseen.container()
    _draw(page)
    waiting.give_up_the_rest()
    with tray:
        errands.tray()
    with script_place:
        addresses = {"told": state.get(Key.TOLD), "whole": views.shortened(address.view())}
        news = addresses | {"once": secrets.token_hex(4)}  # or an equal address would go unheard
        components.script("page", "arrive", "arrive", news, on_event=lambda: None)


def _section_mark(page: st.Page) -> str:
    """A rule that underlines the page's section in the top menu, which Streamlit leaves plain."""
    name = page.url_path or "home"
    place = next(at for at, pages in enumerate(MENU.values(), 1) if name in pages)
    return f'[data-testid="stTopNav"] > :nth-child({place}) {{ --ws-here: var(--ws-blue); }}'


def _draw(page: st.Page) -> None:
    try:
        with show.errors(), suppress(layout.StopPage):
            _begin(page)
            strip.draw()
            page.run()
        with show.errors():
            pin.remember()
    except Exception:
        logging.getLogger(__name__).exception("A page failed")
        markup.notice(OUR_FAULT)


def _begin(page: st.Page) -> None:
    try:
        navigation.begin(page.url_path)
    except InputError as error:
        heading(page.title, "", uses_model=False)
        afresh = markup.link("Start afresh →", address.link(None, **{views.KEPT: None}))
        components.linked("gone", markup.notice_box(error, " ", afresh))
        layout.stop()
    asked = urlsplit(st.context.url or "").path.rstrip("/").rpartition("/")[2]
    is_the_root = st.get_option("server.baseUrlPath").rstrip("/").endswith(asked)
    if not page.url_path and not is_the_root and asked not in PAGES:
        markup.notice(f"There is no page called {quoted([asked])}, so this is Home.")


def heading(title: str, explanation: str, *, uses_model: bool = True) -> str:
    """Start a page, and return the name of the model that its address asks for.

    A page on which only some views use a model leaves it out here, and they call `model_chooser`.
    """
    known, remembered = store.listing(), state.get(Key.MODEL)
    name = address.get("model")
    if not name:
        name = remembered if remembered in known.cards else store.default_name()
    address.write(model=name)
    state.put(Key.MODEL, name)
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.html(markup.html(markup.tag("h1", title), markup.tag("p", explanation)))
        shown.run().model_menu = st.container(width="content", key="model")
        pin.button()
        sharing.button(known.cards.get(name))
        if visitor.is_teacher():
            teaching.button()
    if uses_model:
        _offer_models(name)
    return name


def start(title: str, explanation: str) -> Space:
    """Start a page that needs its model."""
    return model_named(heading(title, explanation))


def model_chooser() -> Space:
    """Put the menu of models in the heading, and open the one that is chosen."""
    _offer_models(name := address.get("model"))
    return model_named(name)


def _offer_models(name: str) -> None:
    titles = model_titles(name)
    shown.run().model_title = titles.get(name, "")
    with shown.run().model_menu or st.container():
        model_menu("Model", "model", name, titles, width=215, label_visibility="collapsed")


def model_named(name: str) -> Space:
    known = store.listing()
    if name not in known.cards and name not in known.broken:
        where = "below" if address.page() == "models" else "on the Models page"
        raise InputError(
            f"This link is to a model called {quoted([name])}, which is not here. Choose another "
            f"above, or add that one {where}."
        )
    return store.open_model(name)


def model_titles(*linked: str) -> dict[str, str]:
    """What this visitor can choose: shared models, their own, and any they were linked to."""
    known = store.listing()
    cards = {card.name: card for card in known.visible_to(visitor.identity())}
    cards |= {name: known.cards[name] for name in linked if name in known.cards}
    by_age = sorted(cards, key=lambda name: cards[name].created)  # so the numbers stay put
    titles = dict(zip(by_age, told_apart(cards[name].title for name in by_age), strict=True))
    return {name: titles[name] for name in cards}


def titles_of(*spaces: Space) -> list[str]:
    """As the menus give them, so that two models with one title can be told apart."""
    titles = model_titles(*(each.card.name for each in spaces))
    return [titles.get(each.card.name, each.card.title) for each in spaces]


def model_menu(label: str, key: str, name: str, titles: dict[str, str], **options: Any) -> None:
    """It is left empty if the model is not here, so that no other seems to stand in for it."""
    options |= {"options": list(titles), "format_func": titles.get, "placeholder": "Choose a model"}
    address.bind(st.selectbox, label, key, name if name in titles else None, **options)
