"""Home: one relation and one analogy, computed live, and the ways in."""

import streamlit as st

from embeddings.analysis import analogies, examples, neighbours, relations
from embeddings.core.caching import shared
from embeddings.data import Pair
from embeddings.figures import explore
from embeddings.space.space import Space
from embeddings.ui import (
    address,
    components,
    errands,
    frame,
    getting,
    layout,
    markup,
    sharing,
    show,
    site,
    visitor,
)
from embeddings.ui.markup import Html, tag
from embeddings.ui.notebooks import lessons

PURPOSES = {
    "map": "thousands of words at once",
    "neighbours": "the words nearest to a word",
    "analogies": "king − man + woman",
    "geometry": "relations as arrows",
    "train": "a model of your own text",
    "text": "every use of a word",
    "models": "get, upload or export one",
    "evaluate": "how good is a model?",
    "bias": "what stereotypes has it learnt?",
    "compare": "two models side by side",
    "one-hot": "words as numbers",
    "counting": "vectors from counts",
    "predicting": "vectors from a network",
    "context": "a vector for each use",
    "notebook": "lessons, and your findings",
}
LEARNT = ", which is not told which word goes with which. Click a word for its neighbours."
NOT_LEARNT = (
    ". The arrows are hardly more parallel than chance: relations and analogies take far more text "
    "to learn than neighbours do."
)


def way(title: str, page: str, **params: str) -> Html:
    return tag("p", markup.link(title, address.link(page, **params)))


def show_relation(space: Space, pairs: list[Pair]) -> None:
    show.figure("relation", explore.relation(relations.arrows(space, pairs)))
    name, _ = examples.preset(space) or ("Words with and without an ending", "")
    is_learnt = shared(relations.measure)(space, pairs).is_learnt
    markup.caption(f"{name}, by plain PCA", LEARNT if is_learnt else NOT_LEARNT)


def show_neighbours(space: Space) -> None:
    """For a model in which no relation is known."""
    query = space.add_up([(1, word) for word in examples.words(space, "banana")])
    words = [word for word, _ in space.nearest(query.vector, 12, exclude=query.words)]
    points = neighbours.neighbourhood(space, query, words)
    show.figure("neighbourhood", explore.neighbourhood(query, words, points))
    markup.caption("A frequent word among its nearest, by plain PCA. Click a word to move on.")


def show_analogy(space: Space, a: str, b: str, c: str) -> None:
    query = space.add_up([(1, b), (-1, a), (1, c)])
    (answer, similarity), *others = analogies.solve(space, query, n=4).answers
    remark = f"Similarity {similarity:.2f}, leaving out those three words. Next come:"
    components.linked(
        "analogy",
        markup.answer(query, "≈", show.onward(answer).html),
        tag("p", remark, css="ws-caption"),
        show.words(word for word, _ in others),
    )


@st.dialog("Join the class", width="medium")
def show_how_to_join() -> None:
    st.html(tag("p", link := sharing.full_link("", {}), css="ws-join"))
    sharing.qr_code(link, "min(60vh, 75vw)")


def show_model(space: Space) -> None:
    size = f" has {len(space):,} words, each a list of {space.dimensions} numbers."
    markup.paragraph(markup.word(space.card.title), size)
    getting.offer_glove()
    join = "Show the class how to join"
    if visitor.is_classroom() and address.button(join, icon=":material/groups:"):
        show_how_to_join()


def card(group: str, pages: dict[str, str]) -> Html:
    lines = (
        tag("p", markup.link(title, address.link(page)), " ", tag("span", PURPOSES.get(page, "")))
        for page, title in pages.items()
    )
    return tag("div", tag("h2", group), *lines)


def main(space: Space) -> None:
    with st.container():
        errands.adopt("download")
    picture, side = layout.split()
    ways = [way("Try your own analogy →", "analogies")]
    with picture, show.errors():
        if pairs := examples.pairs(space):
            show_relation(space, pairs)
            ways.append(way("Add to the figure →", "geometry"))
            ways.append(way("Would random words look as neat? →", "geometry", **{"try": "random"}))
        else:
            show_neighbours(space)
            ways.append(way("Draw a relation of your own →", "geometry"))
    with side:
        with show.errors():
            if abc := examples.analogy(space):
                show_analogy(space, *abc)
        components.themed("onward", markup.html(*ways))
        show_model(space)
    markup.subheading("Lessons")
    lessons.offer()
    cards = (card(group, pages) for group, pages in site.MENU.items() if group)
    components.themed("ways in", tag("nav", *cards, css="ws-cards ws-ways", aria_label="Pages"))


main(frame.start("Wordscope", "Each word has a place in space, and relations become directions."))
