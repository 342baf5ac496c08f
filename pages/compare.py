"""Compare: two models of one language, or of two."""

from functools import partial

import streamlit as st

from embeddings.analysis import alignment, comparison, stability
from embeddings.core.caching import shared
from embeddings.data import Pair
from embeddings.figures import examine
from embeddings.files.documents import read_lines
from embeddings.jobs import new_models
from embeddings.library import store
from embeddings.space.expressions import quote
from embeddings.space.space import Space
from embeddings.text import word_lists
from embeddings.text.vocabulary import telling_words
from embeddings.ui import address, asking, components, frame, layout, markup, show, uploads, waiting

SAMPLE = {"(sample)": "A small model of the Wikipedia sample"}

first = frame.start(
    "Compare",
    "Two models never share axes, so compare them by who is near whom, or turn one until it fits "
    "the other.",
)


def second_model() -> Space | None:
    titles = frame.model_titles(address.get("other")) | SAMPLE
    others = [name for name in titles if name != first.card.name]
    known = store.listing().cards
    trained = [
        name for name in others if first.card.training and name in known and known[name].training
    ]
    name = address.get("other") or (trained[-1] if trained else others[0])
    address.write(other=name)
    with bar:
        frame.model_menu("With", "other", name, titles, width=290)
    if name in SAMPLE:
        return waiting.result("Training on the sample.", partial(new_models.sample_model))
    return frame.model_named(name)


def ask(label: str, usable: list[str]) -> str:
    classic = [word for word in ("war", "water", "house") if word in usable]
    with bar:
        return address.text(label, "q", (classic or telling_words(usable, 1))[0], width=200)


def neighbours(key: str, space: Space, word: str) -> None:
    markup.paragraph(markup.word(space.card.title))
    query = asking.query(space, quote(word))
    found = space.nearest(query.vector, 10, exclude=query.words)
    rows = [[show.here(each, "q"), cosine] for each, cosine in found]
    show.table(key, ["Word", "Similarity"], rows, bars=1, digits=2)


def models(second: Space) -> None:
    with st.spinner("Comparing neighbourhoods"):
        words = shared(comparison.shared_words)(first, second)
        real = shared(comparison.overlap)(first, second, words)
    word, chance = ask("Word", words), None
    left, middle, right = st.columns([1, 1, 1.25], gap="medium")
    for key, column, space in (("first", left, first), ("second", middle, second)):
        with column, show.errors():
            neighbours(key, space, word)
    summary = right.container()
    with right:
        can_retrain = first.card.training and second.card.training
        if can_retrain and address.toggle("How much of this is noise?", "control"):
            work = partial(stability.overlap_by_chance, first, second, words)
            chance = waiting.result("Retraining.", work, "training")
    with summary:
        facts = {
            f"of {len(real.shares):,} frequent words' neighbours are the same": f"{real.mean:.0%}"
        }
        if chance:
            facts["are the same when only chance divides the texts"] = f"{chance.mean:.0%}"
        markup.facts(facts)
        if chance and real.mean > 0.8 * chance.mean:
            markup.notice("Chance would make them differ as much. Read the differences as noise.")
        show.figure("overlaps", examine.overlaps(real, chance))

    markup.subheading("Words that differ most" + ", beyond chance" * bool(chance))
    if can_retrain and not chance:
        markup.caption("Between small texts, much of this is noise. The switch above measures it.")
    overlaps = {"Neighbours shared": real} | ({"Shared by chance": chance} if chance else {})
    rows = [
        [
            show.here(word, "q"),
            *map(", ".join, real.nearest[word]),
            *(each.shares[word] for each in overlaps.values()),
        ]
        for word in comparison.most_changed(real, chance)
    ]
    show.table(
        "differences", ["Word", first.card.title, second.card.title, *overlaps], rows, digits=2
    )


def dictionary() -> list[Pair] | None:
    with bar, st.popover("Dictionary", icon=":material/dictionary:"):
        file = uploads.small_file("Upload one")
        typed = address.area("Or type one", "dictionary", height=150)
    text = shared(read_lines)(file) if file else typed
    return shared(word_lists.read_pairs)(text, alignment.MOST_PAIRS) if text.strip() else None


def languages(second: Space) -> None:
    given = dictionary()
    if not (aligned := waiting.result("Aligning.", partial(alignment.align, first, second, given))):
        return
    held = aligned.held_out
    word = ask("Translate", [word for word, _ in held])
    picture, side = layout.split()
    with side:
        markup.facts(
            {
                "right at the first try": f"{aligned.at_1:.0%}",
                "right within five": f"{aligned.at_5:.0%}",
            }
        )
        origin = (
            "pairs of your dictionary" if given else "shared spellings, for want of a dictionary"
        )
        lacking = f" {aligned.lacking:,} pairs have a word that its model lacks."
        markup.caption(
            f"Tested on {len(held):,} words that were kept back. Fitted to {aligned.taught:,} "
            f"{origin}, and {aligned.added:,} mutual neighbours.",
            lacking * bool(aligned.lacking),
        )
        guesses = alignment.translate(first, second, aligned.turn, [word])[0]
        components.linked(
            "translation", markup.answer(word, "→", markup.tag("strong", guesses[0][0]))
        )
        show.table("translations", ["Translation", "CSLS score"], guesses, bars=1, digits=2)
    with picture:
        others = [pair for pair in held[len(held) // 10 :][:18] if pair[0] != word]
        pairs = [(word, guesses[0][0]), *others]
        points = alignment.together(first, second, aligned.turn, pairs)
        show.figure(
            "languages", examine.two_languages([first.card.title, second.card.title], pairs, points)
        )
        markup.caption(
            "Lines join true translations that the alignment never saw. The shorter they are, the "
            "better the two spaces fit."
        )


bar, view = layout.views(
    {"models": ("Two models", models), "languages": ("Two languages", languages)}
)
if other := second_model():
    view(other)
