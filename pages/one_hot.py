"""One-hot: words as numbers, before any learning."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis import examples
from embeddings.analysis.maps import clusters
from embeddings.core.errors import InputError, quoted
from embeddings.figures import lessons as figures
from embeddings.figures import marks
from embeddings.lessons import one_hot, texts
from embeddings.lessons import thesaurus as wordnet
from embeddings.text.options import PUNCTUATION
from embeddings.ui import address, asking, components, frame, getting, layout, lessons, markup, show
from embeddings.ui.markup import tag
from embeddings.ui.panels.by_hand import by_hand

SHOWN = 12  # dimensions of the matrix


def tokens(bar: DeltaGenerator) -> None:
    with lessons.input_row(bar):
        typed = address.text("Sentence", "text", texts.ONE_HOT)
        with layout.settings():
            punctuation = address.menu("Punctuation", "punctuation", PUNCTUATION, "stop")
            numbers = address.toggle("Keep numbers", "numbers", default=True)
    picture, side = layout.split(2.4)
    with picture, show.errors():
        corpus = lessons.corpus(typed, punctuation, numbers=numbers)
        words = [corpus.words[token] for token in corpus.tokens]
        rows = one_hot.one_hot(corpus.tokens, len(corpus.words))
        show.figure("rows", marks.heat_map("One-hot rows", rows, words, corpus.words))
        with side:
            markup.paragraph("The text is cut into tokens, and each different one gets a number.")
            chips = (tag("span", corpus.words[at], tag("small", at)) for at in corpus.tokens)
            components.linked("tokens", markup.chips(chips, "ws-large"))
            if left_out := texts.marks_left_out(typed, corpus):
                markup.caption(f"With no token of their own: {quoted(left_out)}.")
            if punctuation == "stop" and "." in corpus.words:
                markup.caption(
                    "A comma, a question mark and the like are each read as a full stop."
                )
            markup.paragraph(
                "The numbers' order means nothing, so each becomes a row of zeros with a single 1 "
                "in its own column."
            )


def similarity(bar: DeltaGenerator) -> None:
    space = frame.model_chooser()
    usual = examples.words(space, "hotel", "motel", "inn", "cat", "dog", "horse")
    with bar:
        words = asking.words(space, "Words to compare", "words", usual)
    if not words:
        raise InputError("Type a few words that the model knows.")
    one_hot.check_count(words)
    rows = one_hot.one_hot(np.arange(len(words)), len(words))
    left, right = layout.split(1)
    with left:
        show.similarities("one-hot", one_hot.cosines(rows), words)
        markup.paragraph(markup.word("One-hot"), ": every two words have similarity 0.")
    with right:
        show.similarities("model", clusters.similarities(space, words), words)
        markup.paragraph(markup.word(space.card.title), ": related words are alike.")
    word = address.private(
        st.selectbox, "Multiply this word's one-hot row by the matrix", words, width=430
    )
    row, matrix = rows[words.index(word)], space.vectors[space.rows(words), :SHOWN]
    show.figure("product", figures.product(words, row, matrix, one_hot.look_up(row, matrix)))
    markup.caption(
        "The zeros wipe out every row but one, so the product is a look-up. These are the first "
        f"{matrix.shape[1]} of {space.dimensions} dimensions."
    )


def thesaurus(bar: DeltaGenerator) -> None:
    space = frame.model_chooser()
    with bar:
        word = address.text("Word", "q", *examples.words(space, "good"), width=220)
    if not word:
        raise InputError("Type a word to look up.")
    by_people, by_model = layout.split()
    with by_people, show.errors():
        senses_of(word)
    with by_model, show.errors():
        flaw = " gives degrees of likeness, but mixes up senses, and opposites with synonyms."
        markup.paragraph(markup.word(space.card.title), flaw)
        show.ranking("neighbours", asking.nearest(space, word))


def senses_of(word: str) -> None:
    flaw = ", written by people, separates senses. But it has no degrees: these are all synonyms."
    if (place := wordnet.location()) is None:
        markup.paragraph(markup.word("WordNet"), " is a thesaurus written by people.")
        getting.fetched("wordnet")
        return
    with st.spinner("Opening WordNet"):
        senses = wordnet.senses(place, word)
    if not senses:
        raise InputError("WordNet, which is English only, has no entry for this word.")
    if synonyms := wordnet.synonyms(senses):
        markup.paragraph(markup.word("WordNet"), flaw)
        components.linked("synonyms", markup.chips(synonyms))
    else:
        markup.paragraph(markup.word("WordNet"), ", written by people, has no synonym for it.")
    rows = [
        [f"{s.part_of_speech}: {s.definition}", ", ".join(s.synonyms), ", ".join(s.hypernyms)]
        for s in senses
    ]
    show.table("wordnet", ["Sense", "Synonyms", "A kind of"], rows, height="22rem")


frame.heading(
    "One-hot",
    "A computer needs words as numbers. The simplest way treats every two words as equally "
    "unalike.",
    uses_model=False,
)
bar, view = layout.views(
    {
        "tokens": ("Tokens", tokens),
        "similarity": ("Similarity", similarity),
        "hand": ("By hand", by_hand),
        "thesaurus": ("Thesaurus", thesaurus),
    }
)
view(bar)
