"""Geometry: a relation as a bundle of arrows, and how parallel they truly are."""

import streamlit as st

from embeddings import data
from embeddings.analysis import examples, relations
from embeddings.core.caching import shared
from embeddings.core.errors import InputError
from embeddings.figures import explore
from embeddings.text import word_lists
from embeddings.ui import address, asking, components, frame, layout, markup, show
from embeddings.ui.markup import tag

OWN = "Your own pairs"
MOST_ADDED = 10
GUESS = "The model's guess: a rare partner often loses to a commoner word. Next come:"

space = frame.start(
    "Geometry",
    "If a model has learnt a relation, the arrow from each word to its partner points much the "
    "same way.",
)


def follow_the_arrow(words: list[str]) -> list[data.Pair]:
    """Say where the mean arrow leads from each word, and return the pairs that it makes."""
    if len(words) > MOST_ADDED:
        raise InputError(f"Add at most {MOST_ADDED} words at a time.")
    found = [shared(relations.predict)(space, pairs, word, n=4) for word in words]
    if not found:
        return []
    *earlier, (word, best) = made = [(each.word, each.answers[0][0]) for each in found]
    components.linked(
        "prediction",
        markup.answer(word, "→", show.onward(best).html),
        tag("p", GUESS, css="ws-caption"),
        show.words(other for other, _ in found[-1].answers[1:]),
        markup.joined((tag("bdi", f"{a} → {b}") for a, b in earlier), ", "),
    )
    top.html(markup.answer(word, "→", tag("strong", best)))
    return made


top = layout.phone_only()
with (bar := layout.toolbar()):
    usual = OWN if address.get("pairs") else examples.relation(space) or OWN
    choices, stale = [*data.RELATIONS, OWN], ["pairs", "group", "new"]
    relation = address.menu("Relation", "relation", choices, usual, clears=stale, width=185)
    groups = data.RELATIONS.get(relation) or {"All": examples.pairs(space)}
    group = "All"
    if len(groups) > 1:
        group = address.menu("Where", "group", list(groups), clears=["pairs"], width=165)
    new = address.text("Add a country" if "Country" in relation else "Add a word", "new", width=200)

picture, side = layout.split()
with side:
    findings = st.container()
    pairs = asking.pairs(space, "Pairs", groups[group], height=190)
measures = shared(relations.measure)(space, pairs) if len(pairs) > 1 else None
is_noise = measures is not None and not measures.is_learnt
with bar:
    view = address.choice("View", "view", relations.VIEWS, "pca" if is_noise else "offset")

guessed: list[data.Pair] = []
with findings, show.errors():
    guessed = follow_the_arrow(asking.known(space, word_lists.read_groups(new, space.find)))

with picture:
    drawn = relations.arrows(space, pairs, view, also=guessed)
    show.figure("arrows", explore.relation(drawn, predicted=len(guessed)))
    turned = "Across is the mean arrow, which flatters the arrows; up is chosen to space them out. "
    markup.caption(
        turned * (view == "offset"),
        f"This plane shows {drawn.variance:.0%} of the words' variance; the cosines use "
        f"all {space.dimensions} dimensions.",
    )

if measures:
    found = f"{sum(measures.right)} of {len(pairs)}"
    with findings:
        markup.facts(
            {
                "mean cosine between arrows; 1 is parallel": f"{measures.parallel:.2f}",
                "the same with the partners shuffled": f"{measures.shuffled:.2f}",
                "partners are found from the other pairs' mean arrow": found,
            }
        )
        if is_noise:
            markup.paragraph("That is little better than shuffled: this is not one direction here.")
    columns = zip(pairs, measures.answers, measures.right, measures.agreement, strict=True)
    rows = [
        [*map(show.onward, (*pair, answer)), "yes" if right else "no", cosine]
        for pair, answer, right, cosine in columns
    ]
    header = ["From", "To", "Answer when left out", "Right?", "Cosine with the others' mean"]
    show.table("pairs", header, rows, bars=4, digits=2, height="28rem")
    show.python(
        space, "from embeddings.analysis.relations import measure", f"measure(space, {pairs!r})"
    )
