"""Models: the library, the download catalogue, and uploading vectors."""

import streamlit as st

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.library import catalogue, store
from embeddings.library.store import Listing
from embeddings.space.card import Card
from embeddings.ui import address, errands, frame, getting, layout, markup, show, visitor
from embeddings.ui.panels import card as card_panel
from embeddings.ui.panels import importing


def unbroken(size: int) -> str:
    return limits.size(size).replace(" ", "\N{NO-BREAK SPACE}")


def library(known: Listing, me: str) -> None:
    rows, titles = [], frame.model_titles()
    for card in reversed(known.visible_to(me)):  # the newest first
        link = show.Link(titles.get(card.name, card.title), address.link(model=card.name))
        whose = "yours" if card.owner else "shared"
        rows.append([link, card.words, card.dimensions, unbroken(card.bytes), whose])
    show.table("library", ["Model", "Words", "Dimensions", "Size", "Whose"], rows, height="15rem")
    for reason in known.broken_shared():
        markup.notice(reason)
    for name in known.broken_of(me):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            markup.notice(known.broken[name])
            if address.button("Remove it", key=f"remove {name}"):
                store.remove(name, me)
                if name == address.get("model"):
                    address.write(model=store.default_name())
                address.follow(address.link())


def manage(card: Card, me: str) -> None:
    # A change made in another tab makes new widgets here, or the old ones would undo it.
    version = card.name, card.title, card.shares_sentences
    with layout.toolbar():
        title = address.private(st.text_input, "Rename", card.title, key=f"t {version}")
        with st.popover("Delete", icon=":material/delete:"):
            name = frame.model_titles().get(card.name, card.title)
            markup.paragraph(
                "Delete ", markup.word(name), " for good? Links to it will stop working."
            )
            if address.button("Yes, delete it", type="primary"):
                store.remove(card.name, me)
                address.follow(address.link(model=store.default_name()))
    try:
        store.check_title(title)
    except InputError as error:
        markup.notice(error, " This one is still ", markup.word(card.title), ".")
        title = card.title
    shares = card.shares_sentences
    if card.training:
        shares = address.private(st.toggle, "Share the sentences too", shares, key=f"s {version}")
    if (store.tidy_title(title), shares) != (card.title, card.shares_sentences):
        store.update(card.name, me, title=title, shares_sentences=shares)
        st.rerun()


def get_one() -> None:
    entries = catalogue.MODELS | {entry.name: entry for entry in catalogue.languages().values()}
    titles = {key: entry.title for key, entry in entries.items()}
    with layout.toolbar():
        key = address.menu("Model to get", "get", titles, catalogue.RECOMMENDED, clears=["first"])
        entry = entries[key]
        first = address.number(
            "Take only the first words", "first", entry.words, (1000, entry.words), step=50_000
        )
        getting.get_model(entry, first)
    errands.adopt("download")
    markup.caption(f"{entry.source}. {download_size(entry)}. Licence: {entry.licence}.")


def download_size(entry: catalogue.Entry) -> str:
    return unbroken(entry.bytes) if entry.checksum else f"~{unbroken(entry.bytes)}"


def published(known: Listing) -> None:
    markup.subheading("Published models")
    rows = []
    for each in catalogue.MODELS.values():
        title = f"{each.title} (here)" if each.name in known.cards else each.title
        rows.append([title, each.words, each.dimensions, download_size(each), each.licence])
    show.table("catalogue", ["Model", "Words", "Dimensions", "Download", "Licence"], rows)


def main() -> None:
    name = frame.heading(
        "Models",
        "Everyone here can use the shared models. Those that you upload or train are yours alone, "
        "unless you pass on a link.",
    )
    me, known = visitor.identity(), store.listing()
    listing, chosen = layout.split(1.3)
    with listing:
        library(known, me)
        with st.container(), show.errors():
            importing.upload_vectors()
        with st.container(), show.errors():
            get_one()
    with chosen, st.container(border=True), show.errors():
        space = frame.model_named(name)
        card = space.card
        card_panel.describe(card, *frame.titles_of(space))
        if card.owner == me:
            manage(card, me)
        card_panel.offer_exports(card, me)
    published(known)


main()
