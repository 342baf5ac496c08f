"""Analogies: the answer, its runners-up, and how much of it the arithmetic earned."""

from contextlib import suppress
from functools import partial

import streamlit as st

from embeddings.analysis import analogies, examples
from embeddings.analysis.analogies import Analogy
from embeddings.core.errors import InputError
from embeddings.data import GALLERY, Example
from embeddings.figures import explore
from embeddings.space import expressions
from embeddings.ui import address, asking, components, frame, layout, markup, show
from embeddings.ui.markup import tag

space = frame.start(
    "Analogies",
    "Take the arrow from one word to another, start it at a third, and see which word is nearest "
    "to where it lands.",
)


def ask(expression: str) -> None:
    address.put(q=expression, expect=None)


def change_box(at: int, word: str) -> None:
    words = list(boxes)
    words[at] = word.strip() or "…"
    ask(expressions.analogy(*words))


def beside_the_answer(solved: Analogy) -> None:
    facts = {"comes first if the question's own words are allowed": solved.first_of_all[0]}
    if solved.plain_neighbour:
        idle = ": the arrow added nothing" * (solved.plain_neighbour == solved.answers[0][0])
        facts[f"is the plain neighbour of {boxes[2]}{idle}"] = solved.plain_neighbour
    with show.errors():
        if expected:
            rank = analogies.rank_of(space, solved.query, expected, method)
            facts[f"is where {expected} ranks"] = f"No. {rank:,}"
    markup.facts(facts)
    for example in GALLERY["Trouble"]:
        if (example.a, example.b, example.c) == boxes:
            markup.notice(example.remark)
    show.ranking("answers", solved.answers, "Similarity" if method == "3CosAdd" else "Score")


def try_out(example: Example) -> markup.Html:
    target = address.link(
        q=expressions.analogy(example.a, example.b, example.c), expect=example.expected
    )
    return markup.link(f"{example.a} : {example.b} :: {example.c} : ?", target)


typed = address.get("q", expressions.analogy(*examples.analogy(space)))
boxes = "…", "…", "…"
with suppress(InputError):  # the boxes can hold only b - a + c; what is wrong is said further down
    boxes = analogies.roles(expressions.parse(typed, space.find)) or boxes

top = layout.phone_only()
with layout.toolbar():
    for at, label in enumerate(["This", "is to this", "as this is to…"]):
        address.bind(st.text_input, label, "abc"[at], boxes[at], partial(change_box, at), width=108)
    address.bind(st.text_input, "Or as one expression", "q", typed, ask, width=260)
    hidden = address.toggle("Hide the answer", "hide")
    expected = "" if hidden else address.text("You expect", "expect", width=125)
    with layout.settings():
        method = address.choice("Method", "method", analogies.METHODS)

with st.container(), show.errors():
    solved = analogies.solve(space, asking.query(space, typed), method, n=5)
    drawing = analogies.draw(space, solved)
    picture, side = layout.split(1.8)
    with picture:
        show.figure("analogy", explore.parallelogram(solved, drawing, hidden=hidden))
        markup.caption(
            f"In all {space.dimensions} dimensions the answer is {solved.miss:.2f} from the "
            f"computed point, where each word has length 1. Here it looks like {drawing.miss:.2f}."
        )
    with side:
        answer = tag("strong", "?") if hidden else show.onward(solved.answers[0][0]).html
        components.linked("answer", markup.answer(solved.query, "≈", answer))
        if not hidden:
            top.html(markup.answer(solved.query, "≈", tag("strong", solved.answers[0][0])))
            beside_the_answer(solved)
    show.python(
        space,
        "from embeddings.analysis.analogies import solve",
        f"solve(space, space.query({typed!r}), {method!r}).answers",
    )

cards = []
for title, group in GALLERY.items():
    if usable := [
        each for each in group if examples.has(space, each.a, each.b, each.c, each.expected)
    ]:
        cards.append(tag("div", tag("h2", title), markup.chips(map(try_out, usable))))
components.linked("gallery", tag("div", *cards, css="ws-cards"))
