"""Analogies: the answer, its runners-up, and how much of it the arithmetic earned."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis import analogies, examples
from embeddings.analysis.analogies import Analogy
from embeddings.data import GALLERY, Example
from embeddings.figures import explore
from embeddings.space import expressions
from embeddings.space.space import Space
from embeddings.ui import address, asking, components, frame, layout, markup, show, state
from embeddings.ui.markup import tag
from embeddings.ui.state import Key

BOXES = "This", "is to this", "as this is to…"


def question(space: Space) -> str:
    example = examples.analogy(space)
    return address.get("q", expressions.analogy(*example) if example else "")


def change_box(space: Space, at: int, word: str) -> None:
    """Other boxes may have changed since this one was drawn, so they are read from the address."""
    words = list(analogies.three_words(space, question(space)))
    words[at] = word.strip()
    address.put(q=expressions.analogy(*words))


def ask(space: Space, bar: DeltaGenerator) -> str | None:
    """The question, in three boxes and as an expression; or None, while a word is wanted."""
    typed = question(space)
    words = analogies.three_words(space, typed)
    with bar:
        for at, label in enumerate(BOXES):
            change = partial(change_box, space, at)
            address.bind(st.text_input, label, "abc"[at], words[at], change, width=108)
        address.text("Or as one expression", "q", typed, width=260)
    if typed.strip() in ("", expressions.analogy("", "", "")):
        markup.paragraph("Type three words: the first is to the second as the third is to what?")
    elif any(words) and not all(words):
        markup.paragraph(f"Type a word under “{BOXES[words.index('')]}”.")
    else:
        return typed
    return None


def hide_or_expect(space: Space) -> tuple[bool, str]:
    """Whether the answer is hidden and, if it is not, the word that the visitor expects."""
    asked, remembered = question(space), state.kept(Key.EXPECTED, dict[str, str])

    def switch(hide: bool) -> None:
        address.put(hide=hide)
        if not hide:
            address.put(expect=remembered.get(asked) or None)

    is_hidden = address.toggle("Hide the answer", "hide", change=switch)
    if not is_hidden or address.get("expect"):
        remembered[asked] = address.get("expect")
    if is_hidden:
        address.write(expect=None)  # a link that is handed round must not give it away
        return True, ""
    return False, address.text("You expect", "expect", width=110)


def beside_the_answer(space: Space, solved: Analogy, method: str, expected: str) -> None:
    abc = analogies.roles(solved.query.terms)
    facts = {"comes first if the question's own words are allowed": solved.first_of_all[0]}
    if abc and solved.plain_neighbour:
        what = f"is the plain neighbour of {abc[2]}"
        if solved.plain_neighbour == solved.answers[0][0]:
            what += ": the arrow added nothing"
        facts[what] = solved.plain_neighbour
    example = examples.in_gallery(space, abc)
    with show.errors():
        if expected := expected or (example.expected if example else ""):
            rank = analogies.rank_of(space, solved.query, expected, method)
            asking.note_spellings(space, [expected])
            facts[f"is where {expected} ranks"] = f"No. {rank:,}"
    markup.facts(facts)
    if example and example.remark:
        markup.notice(example.remark)
    show.ranking("answers", solved.answers, "Similarity" if method == "3CosAdd" else "Score")


def draw(space: Space, solved: Analogy, is_hidden: bool) -> None:
    with layout.phone_only():
        answer = "?" if is_hidden else solved.answers[0][0]
        st.html(markup.answer(solved.query, "≈", tag("strong", answer)))
    drawing = analogies.draw(space, solved)
    show.figure("analogy", explore.parallelogram(solved, drawing, hidden=is_hidden))
    if is_hidden:
        markup.caption("The answer is the nearest other word to the point marked “?”.")
        return
    markup.caption(
        f"In all {space.dimensions} dimensions the answer is {solved.miss:.2f} from the "
        f"computed point, where each word has length 1. Here it looks like {drawing.miss:.2f}."
    )


def try_out(example: Example) -> markup.Html:
    target = address.link(q=expressions.analogy(example.a, example.b, example.c), expect=None)
    return markup.link(f"{example.a} : {example.b} :: {example.c} : ?", target)


def gallery(space: Space) -> None:
    cards = []
    for title, group in GALLERY.items():
        if usable := [each for each in group if examples.has(space, *each.words)]:
            cards.append(tag("div", tag("h2", title), markup.chips(map(try_out, usable))))
    components.themed("gallery", tag("div", *cards, css="ws-cards"))


def main(space: Space) -> None:
    with st.container(key="question"):
        components.reveal("question", question(space))
        typed = ask(space, bar := layout.toolbar())
    with bar, layout.settings():
        method = address.choice("Method", "method", analogies.METHODS)
    picture, side = layout.split(1.8)
    with side, layout.toolbar():
        is_hidden, expected = hide_or_expect(space)

    solved = None
    with picture, show.errors():
        if typed:
            solved = analogies.solve(space, asking.query(space, typed), method, n=5)
            draw(space, solved, is_hidden)
    if solved:
        with side:
            answer = tag("strong", "?") if is_hidden else show.onward(solved.answers[0][0]).html
            with layout.wide_only():
                components.linked("answer", markup.answer(solved.query, "≈", answer))
            if not is_hidden:
                beside_the_answer(space, solved, method, expected)
        code = f"solve(space, space.query({typed!r}), {method!r}, n=5).answers"
        show.python(space, "from embeddings.analysis.analogies import solve", code)
    gallery(space)


main(frame.start("Analogies", "Start one pair's arrow again from a third word."))
