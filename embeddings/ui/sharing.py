"""Handing a view to someone else: a link that works from their device, and its QR code."""

from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import streamlit as st

from embeddings.server import views
from embeddings.server.hosting import is_loopback, local_address
from embeddings.space.card import Card
from embeddings.ui import address, markup, shown, visitor
from embeddings.ui.markup import tag

_LONGEST_QR = 1_200  # bytes; a denser code will not scan from across a room


def button(card: Card | None) -> None:
    box = st.popover("Share", icon=":material/qr_code_2:", key="share", on_change=address.put)
    if not box.open:
        return
    link = full_link(address.page(), address.view())
    with box, shown.aside():
        if card and card.owner:
            readable = "vectors and the text they came from" if card.shares_sentences else "vectors"
            markup.caption(
                f"Whoever has this link can read this model's {readable}, but cannot change it."
            )
        hand_over(link)


def hand_over(link: str) -> None:
    if is_loopback(urlsplit(link).hostname):
        how = markup.command("wordscope --classroom")
        markup.caption("This link works only on this machine. For others to join, start with ", how)
    st.code(link, language=None)
    qr_code(link, "min(44vh, 75vw)")


def full_link(page: str, view: Mapping[str, str]) -> str:
    """A short address that works from another device, if the server can be reached from one."""
    url = urlsplit(st.context.url or "http://localhost")
    host = url.netloc
    if visitor.is_classroom() and is_loopback(url.hostname):
        host = f"{local_address()}:{url.port or 80}"
    base = url.path.rstrip("/").removesuffix(f"/{address.page()}")
    query = urlencode(views.shortened(view, views.LONGEST_FOR_QR))
    return f"{url.scheme}://{host}{base}/{page}?{query}".removesuffix("?")


def qr_code(link: str, width: str) -> None:
    import segno

    if len(link) > _LONGEST_QR:  # which it is only if the view could not be kept
        markup.caption("This view is too long for a QR code. Send the link instead.")
        return
    image = segno.make_qr(link, error="L").png_data_uri(scale=1, border=3)
    st.html(tag("img", src=image, alt=f"QR code for {link}", css="ws-qr", style=f"width: {width}"))
