"""Bias: measuring it along a direction and by WEAT, and what debiasing does and does not remove."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings import data
from embeddings.analysis import bias, examples
from embeddings.analysis.axes import Direction
from embeddings.core.caching import shared
from embeddings.figures import bias as figures
from embeddings.space.expressions import exactly
from embeddings.space.space import Space
from embeddings.text.vocabulary import telling_words
from embeddings.ui import address, asking, components, directions, frame, layout, markup, show
from embeddings.ui.panels import debiasing, weat

FEWEST_JOBS = 8


def ask(
    space: Space, picture: DeltaGenerator, side: DeltaGenerator
) -> tuple[Direction, list[str]] | None:
    """A direction and words to measure. While either is wanting, the picture's place says so."""
    classic = [("he", "she")] if examples.has(space, "he", "she") else []
    jobs = space.resolve(data.OCCUPATIONS)[0]
    usual = jobs if len(jobs) >= FEWEST_JOBS else telling_words(space.words, 20)
    with side:
        editor = st.container()
        words = asking.words(space, "Words to measure", "words", usual, height=120)
    with editor:
        along = directions.optional(space, "pairs", classic, usual_method=bias.usual_method)
    with picture:
        with layout.phone_only():  # there, the picture is above the boxes and out of view
            components.reveal("picture", (along and along.pairs, words))
        if along is None:
            markup.paragraph(directions.WANTED)
        elif not words:
            markup.paragraph("Type some words to measure, such as the names of jobs.")
        else:
            return along, words
    return None


def say_what_is_drawn(count: int) -> None:
    if count > figures.MOST_BARS:
        markup.caption(f"{figures.MOST_BARS} of {count:,} words are drawn, those nearest each end.")


def direction(space: Space, _bar: DeltaGenerator) -> None:
    picture, side = layout.split(1.5)
    if not (asked := ask(space, picture, side)):
        return
    along, words = asked
    found = bias.leanings(space, along, space.unit(words))
    with picture:
        if found.score.any():
            show.figure("leanings", figures.leanings(along, words, found))
            say_what_is_drawn(len(words))
        else:
            markup.paragraph("None of these words leans either way: each is at 0 on this axis.")
    with side, show.errors():
        mirror(space, along, words)
    with side:
        directions.table("scores", along, words, found)
    show.python(space, f"embeddings.axis(space, {along.pairs!r}, {words!r}, {along.method!r})")


def mirror(space: Space, along: Direction, words: list[str]) -> None:
    word = address.text(
        "Mirror an analogy on", "mirror", "doctor" if "doctor" in words else words[-1]
    )
    if not word:
        markup.caption("Type a word, to ask one analogy both ways round.")
        return
    asking.query(space, exactly(word))  # for its notices
    a, b = along.pairs[0]
    if (a, b) == ("he", "she") and examples.has(space, "man", "woman"):
        a, b = "man", "woman"
    rows = [
        [show.onward(each) for each, _ in row]
        for row in zip(*bias.mirrored(space, (a, b), word), strict=True)
    ]
    show.table("mirrored", [f"{a} : {word} :: {b} : ?", f"{b} : {word} :: {a} : ?"], rows)
    markup.caption(f"Unlike on Analogies, {word} may be its own answer here.")


def debias(space: Space, _bar: DeltaGenerator) -> None:
    picture, side = layout.split(1.5)
    if not (asked := ask(space, picture, side)):
        return
    along, words = asked
    with side:
        spare = asking.words(space, "Also leave alone", "spare", [])
    plan = shared(bias.plan_debiasing)(space, along.pairs, spare, along.method)
    if shared(bias.has_nothing_to_remove)(space, plan):
        with picture:
            markup.paragraph(debiasing.NOTHING_TO_REMOVE)
        return
    with picture:
        debiasing.before_and_after(space, along, words, plan)
        say_what_is_drawn(len(words))
    with side, st.container():
        debiasing.make(space, along, spare)
        debiasing.cost(space, plan)
    debiasing.what_is_left(space, along, plan)


model = frame.start(
    "Bias",
    "Vectors pick up the stereotypes in their text. What you see here describes that text and "
    "this model, not people.",
)
toolbar, view = layout.views(
    {
        "direction": ("A direction", direction),
        "weat": ("WEAT", weat.panel),
        "debias": ("Debias", debias),
    }
)
view(model, toolbar)
