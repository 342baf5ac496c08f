"""Home: one relation and one analogy, computed live, and the ways in."""

import streamlit as st

from embeddings.analysis import analogies, examples, relations
from embeddings.core.caching import shared
from embeddings.figures import explore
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

WAYS_IN = {
    "Explore": {
        "map": "A map of the words",
        "neighbours": "A word's neighbours",
        "analogies": "Analogies",
        "geometry": "Relations as arrows",
    },
    "Build": {"train": "Train on your own text", "models": "Get or upload a model"},
    "Examine": {"evaluate": "How good is it?", "bias": "How biased?", "compare": "Two models"},
    "Learn": {
        "one-hot": "Words as numbers",
        "counting": "Vectors by counting",
        "predicting": "Vectors by predicting",
        "context": "Words in context",
    },
}
JOIN = "Show the class how to join"
LEARNT = ", turned so that the mean arrow points right and the pairs are spaced out."
NOT_LEARNT = (
    ", by plain PCA. The arrows are hardly more parallel than chance: relations and analogies "
    "take far more text to learn than neighbours do."
)


@st.dialog("Join the class", width="medium")
def show_how_to_join() -> None:
    st.html(tag("p", link := frame.full_link("", {}), css="ws-join"))
    frame.qr_code(link, "min(60vh, 75vw)")


def way(title: str, page: str) -> markup.Html:
    return tag("p", markup.link(title, address.link(page)))


space = frame.start(
    "Wordscope",
    "A word embedding gives each word a place in space. Similar words lie close together, and "
    "relations become directions.",
)
with st.container():
    waiting.adopt("download")
picture, side = layout.split()

with picture, show.errors():
    pairs = examples.pairs(space)
    is_learnt = len(pairs) > 1 and shared(relations.measure)(space, pairs).is_learnt
    drawn = relations.arrows(space, pairs, "offset" if is_learnt else "pca")
    show.figure("relation", explore.relation(drawn))
    relation = examples.relation(space) or "Pairs of this model's words"
    markup.caption(
        relation, LEARNT if is_learnt else NOT_LEARNT, " Click a word for its neighbours."
    )

with side, show.errors():
    a, b, c = examples.analogy(space)
    query = space.add_up([(1, b), (-1, a), (1, c)])
    (answer, similarity), *others = analogies.solve(space, query, n=4).answers
    remark = f"Similarity {similarity:.2f}, leaving out those three words. Next come:"
    components.linked(
        "analogy",
        markup.answer(query, "≈", show.onward(answer).html),
        tag("p", remark, css="ws-caption"),
        show.words(word for word, _ in others),
        way("Try your own analogy →", "analogies"),
        way("Add to the figure →", "geometry"),
    )

with side:
    size = f" has {len(space):,} words, each a list of {space.dimensions} numbers."
    markup.paragraph(markup.word(space.card.title), size)
    uploads.offer_glove()
    if visitor.is_classroom() and address.button(JOIN, icon=":material/groups:"):
        show_how_to_join()

cards = (
    tag("div", tag("h2", group), *(way(title, page) for page, title in pages.items()))
    for group, pages in WAYS_IN.items()
)
components.linked("ways in", tag("nav", *cards, css="ws-cards", aria_label="Pages"))
