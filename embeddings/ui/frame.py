"""What surrounds every page: its heading, the choice of model, and sharing the view."""

import logging
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st

from embeddings.core.errors import OUR_FAULT, InputError, quoted
from embeddings.library import store
from embeddings.server.hosting import is_loopback, local_address
from embeddings.server.routes import STATIC
from embeddings.space.card import Card
from embeddings.space.space import Space
from embeddings.ui import address, markup, show, visitor

_SHEETS = [path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css"))]
_STYLE = f"<style>{''.join(_SHEETS)}</style>"
_LOGO = (STATIC / "logo.svg").read_text(encoding="utf-8")
_LONGEST_QR = 1_200  # bytes; a denser code will not scan from across a room


def run(page: st.Page, pages: list[st.Page]) -> None:
    st.set_page_config(f"{page.title} · Wordscope", _LOGO, "wide")
    st.logo(_LOGO, size="large")
    st.html(_STYLE)
    st.session_state["notices"] = 0
    address.begin(page.url_path, {each.url_path: each for each in pages})
    try:
        with show.errors():
            page.run()
    except Exception:
        logging.getLogger(__name__).exception("A page failed")
        markup.notice(OUR_FAULT)


def heading(title: str, explanation: str) -> str:
    """Start a page, and return the name of the model that its address asks for."""
    known = store.listing()
    remembered = st.session_state.get("model")
    name = address.get("model") or (
        remembered if remembered in known.cards else store.default_name()
    )
    address.write(model=name)
    st.session_state["model"] = name
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.html(markup.html(markup.tag("h1", title), markup.tag("p", explanation)))
        model_menu(
            "Model", "model", name, model_titles(name), width=215, label_visibility="collapsed"
        )
        with st.popover(
            "Share", icon=":material/qr_code_2:", key="share", on_change=address.put
        ) as box:
            if box.open:
                _share(known.cards.get(name))
    return name


def start(title: str, explanation: str) -> Space:
    """Start a page that needs its model."""
    return model_named(heading(title, explanation))


def model_named(name: str) -> Space:
    known = store.listing()
    if name not in known.cards and name not in known.broken:
        raise InputError(
            f"This link is to a model called {quoted([name])}, which is not here. Choose another "
            "above, or add that one on the Models page."
        )
    return store.open_model(name)


def model_titles(*linked: str) -> dict[str, str]:
    """What this visitor can choose: shared models, their own, and any they were linked to."""
    known = store.listing()
    cards = known.visible_to(visitor.identity()) + [
        known.cards[name] for name in linked if name in known.cards
    ]
    titles: dict[str, str] = {}
    for card in {card.name: card for card in cards}.values():
        numbered = (card.title + f" ({n})" * (n > 1) for n in range(1, len(cards) + 1))
        titles[card.name] = next(title for title in numbered if title not in titles.values())
    return titles


def model_menu(label: str, key: str, name: str, titles: dict[str, str], **options: Any) -> None:
    """It is left empty if the model is not here, so that no other seems to stand in for it."""
    options |= {"options": list(titles), "format_func": titles.get, "placeholder": "Choose a model"}
    address.bind(st.selectbox, label, key, name if name in titles else None, **options)


def full_link(page: str, params: dict[str, str]) -> str:
    """An address that works from another device, if the server can be reached from one."""
    url = urlsplit(st.context.url or "http://localhost")
    host = url.netloc
    if visitor.is_classroom() and is_loopback(url.hostname):
        host = f"{local_address()}:{url.port or 80}"
    here = st.session_state["page"]
    base = url.path.rstrip("/").removesuffix(f"/{here}" if here else "")
    return f"{url.scheme}://{host}{base}/{page}" + f"?{urlencode(params)}" * bool(params)


def qr_code(link: str, width: str) -> None:
    import segno

    if len(link) > _LONGEST_QR:
        markup.caption("This view is too long for a QR code. Send the link instead.")
        return
    image = segno.make_qr(link, error="L").png_data_uri(scale=1, border=3)
    st.html(
        markup.tag(
            "img", src=image, alt=f"QR code for {link}", css="ws-qr", style=f"width: {width}"
        )
    )


def _share(card: Card | None) -> None:
    link = full_link(st.session_state["page"], address.view())
    if is_loopback(urlsplit(link).hostname):
        how = markup.command("wordscope --classroom")
        markup.caption("This link works only on this machine. For others to join, start with ", how)
    if card and card.owner:
        sentences = " and the sentences they came from" * card.shares_sentences
        markup.caption(
            f"Whoever has this link can read this model's vectors{sentences}, but cannot change it."
        )
    st.code(link, language=None)
    qr_code(link, "min(44vh, 80vw)")
