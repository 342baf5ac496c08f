"""Models: the library, the download catalogue, and uploading vectors."""

import streamlit as st

from embeddings.core import limits
from embeddings.library import catalogue, export, store
from embeddings.space.card import Card
from embeddings.training.settings import used
from embeddings.ui import (
    address,
    components,
    frame,
    layout,
    markup,
    show,
    uploads,
    visitor,
    waiting,
)
from embeddings.ui.markup import tag
from embeddings.ui.panels import importing, training

name = frame.heading(
    "Models",
    "Everyone here can use the shared models. Those that you upload or train are yours alone, "
    "unless you pass on a link.",
)
me, known = visitor.identity(), store.listing()


def unbroken(size: int) -> str:
    return limits.size(size).replace(" ", "\N{NO-BREAK SPACE}")


def library() -> None:
    rows = []
    for card in known.visible_to(me):
        link = show.Link(card.title, address.link(model=card.name))
        whose = "yours" if card.owner else "shared"
        rows.append([link, card.words, card.dimensions, unbroken(card.bytes), whose])
    show.table("library", ["Model", "Words", "Dimensions", "Size", "Whose"], rows, height="20rem")
    for reason in known.broken_shared():
        markup.notice(reason)


def describe(card: Card) -> None:
    details: dict[str, object] = {
        "Size": f"{card.words:,} words × {card.dimensions} dimensions, {limits.size(card.bytes)}",
        "Source": card.source,
        "Licence": card.licence or "Not stated",
        "Notes": " ".join(card.notes),
        "Name in Python": card.name,
    }
    if card.training:
        corpus, settings = card.training.corpus, used(card.training.settings)
        listed = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in settings.items())
        details["Text"] = f"{corpus.tokens:,} words in {corpus.sentences:,} sentences"
        details["Settings"] = markup.html(
            listed, ". ", markup.link("Use them again →", training.refill_link(card, card.training))
        )
    lines = (tag("p", tag("strong", f"{label}: "), text) for label, text in details.items() if text)
    components.linked("card", tag("h2", card.title), *lines)
    links = (
        tag("a", each.title, href=f"./wordscope/export/{card.name}/{key}", download="")
        for key, each in export.FORMATS.items()
    )
    st.html(tag("div", tag("strong", "Export as"), markup.chips(links), css="ws-links"))
    how = markup.command("KeyedVectors.load_word2vec_format(path)")
    markup.caption("gensim opens word2vec text with ", how, ". A space in a word becomes _ there.")


def manage(card: Card) -> None:
    # A change made in another tab makes new widgets here, or the old ones would undo it.
    version = card.name, card.title, card.shares_sentences
    with layout.toolbar():
        title = address.private(st.text_input, "Rename", card.title, key=f"t {version}")
        with st.popover("Delete", icon=":material/delete:"):
            markup.paragraph(
                "Delete ", markup.word(card.title), " for good? Links to it will stop working."
            )
            if address.button("Yes, delete it", type="primary"):
                store.remove(card.name, me)
                address.follow(address.link(model=store.default_name()))
    shares = card.shares_sentences
    if card.training:
        shares = address.private(st.toggle, "Share the sentences too", shares, key=f"s {version}")
    if (store.tidy_title(title), shares) != (card.title, card.shares_sentences):
        store.update(card.name, me, title=title, shares_sentences=shares)
        st.rerun()


def published() -> None:
    table, side = layout.split(1.3)
    with side:
        entries = catalogue.MODELS | {entry.name: entry for entry in catalogue.languages().values()}
        titles = {key: entry.title for key, entry in entries.items()}
        key = address.menu("Model to get", "get", titles, catalogue.RECOMMENDED, clears=["first"])
        entry = entries[key]
        first = address.number(
            "Take only the first words", "first", entry.words, (1000, entry.words), step=50_000
        )
        markup.caption(f"{entry.source}. Licence: {entry.licence}.")
        uploads.get_model(entry, first)
    with table:
        rows = []
        for each in catalogue.MODELS.values():
            size = "~" * (not each.checksum) + unbroken(each.bytes)
            here = " (here)" * (each.name in known.cards)
            rows.append([each.title + here, each.words, each.dimensions, size, each.licence])
        show.table("catalogue", ["Model", "Words", "Dimensions", "Download", "Licence"], rows)


with st.container():
    waiting.adopt("download")
listing, chosen = layout.split(1.3)
with listing, show.errors():
    library()
    importing.upload_vectors()
    uploads.offer_glove()
with chosen, st.container(border=True), show.errors():
    describe(current := frame.model_named(name).card)
    if current.owner == me:
        manage(current)
markup.subheading("Published models")
published()
