"""A model's card on the Models page: what it is, how it was made, and taking it away."""

import streamlit as st

from embeddings.core import limits
from embeddings.library import export
from embeddings.space.card import Card
from embeddings.space.history import Training
from embeddings.training.settings import label, used
from embeddings.ui import components, markup
from embeddings.ui.markup import Html, tag
from embeddings.ui.panels import reading, training
from embeddings.ui.visitor import identity


def describe(card: Card, title: str) -> None:
    card = card.seen_by(identity())
    details: dict[str, object] = {
        "Size": f"{card.words:,} words × {card.dimensions} dimensions, {limits.size(card.bytes)}",
        "Source": card.source,
        "Licence": card.licence or "Not stated",
        "Notes": " ".join(card.notes),
        "Name in Python": card.name,
    }
    recipe = card.training or card.recipe
    if recipe is None:
        components.linked("card", tag("h2", title), _lines(details))
        return
    details |= {"Text": _text(card, recipe), "Settings": _settings(card, recipe)}
    read = tag("summary", "How its text was read"), _lines(dict(reading.describe(recipe.reading)))
    components.linked("card", tag("h2", title), _lines(details), tag("details", *read))


def _lines(details: dict[str, object]) -> Html:
    return markup.html(
        *(tag("p", tag("strong", f"{name}: "), text) for name, text in details.items() if text)
    )


def _text(card: Card, recipe: Training) -> str:
    extent = f"{recipe.corpus.tokens:,} words in {recipe.corpus.sentences:,} sentences"
    return extent if card.training else f"{extent}, which did not come with the model"


def _settings(card: Card, recipe: Training) -> Html:
    named = used(recipe.settings).items()
    listed = ", ".join(f"{label(name)} {value}" for name, value in named)
    again = markup.link("Use them again →", training.refill_link(card, recipe))
    return markup.html(listed, ". ", again)


def offer_exports(card: Card, visitor: str) -> None:
    wholes = {"wordscope": "For another Wordscope"}
    if card.shows_sentences_to(visitor):
        wholes = {"wordscope": "With its text", "wordscope?text=no": "Without its text"}
    formats = {key: each.title for key, each in export.FORMATS.items()}
    _links(card, "Export as a .wordscope file", wholes)
    if card.training and not card.shows_sentences_to(visitor):
        markup.caption("Its text is not shared, so the file holds its vectors and settings only.")
    _links(card, "Export the vectors as", formats)
    how = markup.command("KeyedVectors.load_word2vec_format(path)")
    markup.caption("gensim opens word2vec text with ", how, ". A space in a word becomes _ there.")


def _links(card: Card, heading: str, titles: dict[str, str]) -> None:
    links = (
        tag("a", title, href=f"./wordscope/export/{card.name}/{key}", download="")
        for key, title in titles.items()
    )
    st.html(tag("div", tag("strong", heading), markup.chips(links), css="ws-links"))
