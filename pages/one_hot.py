"""One-hot: words as numbers, before any learning."""

from contextlib import suppress

import numpy as np
import streamlit as st

from embeddings.analysis import examples
from embeddings.analysis.maps import clusters
from embeddings.figures import lessons as figures
from embeddings.figures import marks
from embeddings.lessons import one_hot, texts
from embeddings.lessons import thesaurus as wordnet
from embeddings.text.corpus import Corpus
from embeddings.text.options import PUNCTUATION
from embeddings.ui import address, asking, components, frame, layout, lessons, markup, show, uploads
from embeddings.ui.markup import tag

SHOWN = 12  # dimensions of the matrix

space = frame.start(
    "One-hot",
    "A computer needs words as numbers. The simplest way treats every two words as equally "
    "unalike.",
)


def sentence(default: str) -> Corpus:
    with bar:
        typed = address.text("Sentence", "text", default, width=520)
        punctuation = address.menu("Punctuation", "punctuation", PUNCTUATION, "stop", width=190)
    return lessons.corpus(typed, punctuation)


def tokens() -> None:
    corpus = sentence(texts.ONE_HOT)
    words = [corpus.words[token] for token in corpus.tokens]
    markup.paragraph("The text is cut into tokens, and each different one gets a number.")
    numbered = (tag("span", corpus.words[token], tag("small", token)) for token in corpus.tokens)
    st.html(markup.chips(numbered, "ws-large"))
    markup.paragraph(
        "The numbers' order means nothing, so each becomes a row of zeros with a single 1 in its "
        "own column."
    )
    rows = one_hot.one_hot(corpus.tokens[:40], len(corpus.words))
    show.figure("rows", marks.heat_map("One-hot rows", rows, words[:40], corpus.words))


def similarity() -> None:
    usual = examples.words(space, "hotel", "motel", "inn", "cat", "dog", "horse")
    with bar:
        words = asking.words(space, "Words to compare", "words", usual)[:30]
    if not words:
        return
    rows = one_hot.one_hot(np.arange(len(words)), len(words))
    left, right = layout.split(1)
    with left:
        markup.paragraph(markup.word("One-hot"), ": every two words have similarity 0.")
        show.similarities("one-hot", one_hot.cosines(rows), words)
    with right:
        markup.paragraph(markup.word(space.card.title), ": related words are alike.")
        show.similarities("model", clusters.similarities(space, words), words)
    word = address.private(
        st.selectbox, "Multiply this word's one-hot row by the matrix", words, width=430
    )
    row, matrix = rows[words.index(word)], space.vectors[space.rows(words), :SHOWN]
    show.figure("product", figures.product(words, row, matrix, one_hot.look_up(row, matrix)))
    markup.caption(
        "The zeros wipe out every row but one, so the product is a look-up. These are the first "
        f"{matrix.shape[1]} of {space.dimensions} dimensions."
    )


def place_of(word: str) -> tuple[float, float]:
    with suppress(ValueError):
        x, y = np.nan_to_num(np.array(address.get(f"@{word}").split(","), float)).clip(-1, 1)
        return float(x), float(y)
    return one_hot.HAND_PLACED.get(word, (0.1, 0.1))


def move(word: str, x: float, y: float) -> None:
    address.put(**{f"@{word}": f"{np.clip(x, -1, 1):.2f},{np.clip(y, -1, 1):.2f}"})


def hand() -> None:
    with bar:
        typed = address.text("Words", "placed", ", ".join(one_hot.HAND_PLACED), width=520)
    places = {word: place_of(word) for word in lessons.corpus(typed).words[:10]}
    picture, side = layout.split(1.2)
    with side:
        with st.container(horizontal=True):
            word = address.private(st.selectbox, "Move", list(places))
            (x, y), span = places[word], {"min_value": -1.0, "max_value": 1.0, "step": 0.05}
            address.bind(st.slider, "Positive", "x", x, lambda new: move(word, new, y), **span)
            address.bind(st.slider, "Abstract", "y", y, lambda new: move(word, x, new), **span)
        vectors = [f"{each} ({x:.2f}, {y:.2f})" for each, (x, y) in places.items()]
        cosines = one_hot.cosines(np.array(list(places.values())))
        show.figure(
            "cosines", marks.heat_map("Their similarities", cosines, vectors, list(places), most=1)
        )
    with picture:
        if point := components.plot("by hand", figures.by_hand(places, word)).get("point"):
            move(word, *point)
            st.rerun()
        markup.caption(
            "Click to move the orange word. Two numbers a word are already an embedding; learning "
            "only chooses them for you."
        )


def thesaurus() -> None:
    with bar:
        word = address.text("Word", "q", *examples.words(space, "good"), width=220)
    by_people, by_model = layout.split()
    with by_model, show.errors():
        flaw = " gives degrees of likeness, but mixes up senses, and opposites with synonyms."
        markup.paragraph(markup.word(space.card.title), flaw)
        show.ranking(
            "neighbours", space.nearest(space.vector(word), exclude=space.resolve([word])[0])
        )
    with by_people:
        flaw = (
            ", written by people, separates senses. But it has no degrees: proficient is "
            "simply a synonym of good."
        )
        markup.paragraph(markup.word("WordNet"), flaw)
        if (place := wordnet.location()) is None:
            uploads.fetched("wordnet")
            return
        with st.spinner("Opening WordNet"):
            senses = wordnet.senses(place, word)
        if not senses:
            markup.notice("WordNet, which is English only, has no entry for this word.")
            return
        rows = [
            [f"{s.part_of_speech}: {s.definition}", ", ".join(s.synonyms), ", ".join(s.hypernyms)]
            for s in senses
        ]
        show.table("wordnet", ["Sense", "Synonyms", "A kind of"], rows, height="26rem")


bar, view = layout.views(
    {
        "tokens": ("Tokens", tokens),
        "similarity": ("Similarity", similarity),
        "hand": ("By hand", hand),
        "thesaurus": ("Thesaurus", thesaurus),
    }
)
view()
