"""Counting: from a sliding window to word vectors, with no neural network."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.figures import lessons as figures
from embeddings.lessons import count_vectors, texts
from embeddings.text.corpus import Corpus
from embeddings.training.settings import MENUS
from embeddings.ui import address, frame, layout, lessons, markup, show, waiting


@dataclass(frozen=True)
class Places:
    """Where a view may write, besides the figure's own column."""

    notes: DeltaGenerator
    below: DeltaGenerator


def count(corpus: Corpus, window: int, places: Places) -> None:
    total = len(corpus.tokens)
    with places.notes:
        read = address.slider("Words read", "read", 7, (0, total), clamp=True)
    sentence = int(np.searchsorted(corpus.offsets, max(1, read))) - 1
    at = int(read - 1 - corpus.offsets[sentence])
    lessons.window(corpus.sentences[sentence], at, range(at - window, at))
    before, now, final = (
        count_vectors.counts_so_far(corpus, window, n) for n in (max(0, read - 1), read, total)
    )
    alt, changed = "How often each word is near each other", np.argwhere(now != before).tolist()
    show.figure("counts", figures.matrix(alt, now, corpus.words, changed, float(final.max())))
    with places.notes:
        markup.paragraph(
            "Each new word (orange) is counted with those just before it (blue), in both their "
            "rows. When the text is read, a word's row is already a vector, if a long one."
        )


def word_menu(label: str, name: str, words: list[str], usual: str) -> int:
    if address.get(name) not in words:  # it has been edited out of the text
        address.write(**{name: None})
    return words.index(address.menu(label, name, words, usual, width=140))


def ppmi(corpus: Corpus, window: int, places: Places) -> None:
    words = corpus.words
    counts = count_vectors.table(corpus, window, "counts")
    usual = count_vectors.example_pair(counts, words)
    with places.notes:
        markup.paragraph(
            "Common words are near everything, which tells us nothing. PPMI keeps only how much "
            "more often two words meet than chance would have it."
        )
        st.latex(r"\max\left(0,\ \ln\frac{P(w, c)}{P(w)\,P(c)}\right)")
        with layout.toolbar():
            row = word_menu("Word, w", "w", words, usual[0])
            column = word_menu("Context, c", "c", words, usual[1])
        markup.paragraph(count_vectors.cell(counts, row, column).working(words[row], words[column]))
    weighed = count_vectors.table(corpus, window, "ppmi")
    show.figure("ppmi", figures.matrix("PPMI", weighed, words, [(row, column)]))


def svd(corpus: Corpus, window: int, places: Places) -> None:
    with places.notes:
        explanation = st.container()
        weighting = address.choice("Table to compress", "weighting", MENUS["weighting"].choices)
        kept = address.slider("Dimensions kept", "dimensions", 3, (2, 10))
    found = count_vectors.compress(count_vectors.table(corpus, window, weighting), kept)
    kept = found.vectors.shape[1]
    with places.notes:
        first = address.number("Dimension across", "across", 1, (1, kept - 1), clamp=True)
    with explanation:
        markup.paragraph(
            f"SVD finds the {kept} numbers for each word that best rebuild its row. Words with the "
            "same company land together, even if they never meet."
        )
    show.figure("svd", figures.two_dimensions(corpus.words, found.vectors, first))
    with places.below:
        vectors, values = layout.split(1)
    with vectors:
        markup.paragraph(
            f"The table is U Σ Vᵀ, and the vectors are the first {kept} columns of U Σ. The "
            f"picture is columns {first} and {first + 1}, with nothing else done to them."
        )
        nearest = count_vectors.nearest(corpus.words, found.vectors)
        rows = [
            [word, *vector, near]
            for word, vector, near in zip(
                corpus.words, found.vectors.tolist(), nearest, strict=True
            )
        ]
        header = ["Word", *map(str, range(1, kept + 1)), "Nearest by cosine"]
        show.table("vectors", header, rows, digits=2, height="26rem")
    with values:
        markup.paragraph(
            f"Σ holds the singular values. The {kept} that are kept rebuild {found.share:.0%} of "
            "the table, by the sum of its squares."
        )
        show.figure("singular values", figures.singular_values(found.singular_values, kept))
        markup.caption(
            "On real texts, Train does three things more: it smooths PPMI's contexts, uses U √Σ, "
            "and centres the vectors."
        )


def glove(corpus: Corpus, window: int, places: Places) -> None:
    work = partial(count_vectors.fit_glove, corpus, window)
    if fit := waiting.result("Fitting GloVe.", work, seconds=1):
        show.figure("glove", figures.glove(fit))
    with places.notes:
        markup.paragraph(
            "GloVe adjusts the vectors until each pair's dot product matches the log of its count. "
            "Press Play to watch the pairs line up."
        )
        st.latex(r"w_i \cdot c_j + b_i + d_j \approx \ln X_{ij}")


frame.heading(
    "Counting",
    "Words that keep the same company mean similar things. So count the company that each word "
    "keeps.",
    uses_model=False,
)
bar, view = layout.views(
    {
        "count": ("Count", count),
        "ppmi": ("Weigh", ppmi),
        "svd": ("Compress", svd),
        "glove": ("GloVe", glove),
    }
)
with lessons.input_row(bar):
    text = lessons.text_box("Text", texts.COUNTING)
    with layout.settings():
        window = address.slider("Window", "window", 2, (1, 5))
        markup.caption(lessons.HOW_READ)
picture, side = layout.split(2.4)
places = Places(notes=side, below=st.container())
with picture, show.errors():
    corpus = lessons.corpus(text)
    view(corpus, window, places)
    with side:
        markup.caption(f"The text, counted with a window of {window}:")
        lessons.listing(" ".join(sentence) for sentence in corpus.sentences)
