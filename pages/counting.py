"""Counting: from a sliding window to word vectors, with no neural network."""

from functools import partial

import numpy as np

from embeddings.figures import lessons as figures
from embeddings.figures import marks
from embeddings.lessons import count_vectors, texts
from embeddings.ui import address, frame, layout, lessons, markup, show, waiting

frame.heading(
    "Counting",
    "Words that keep the same company mean similar things. So count the company that each word "
    "keeps.",
)


def count() -> None:
    total = len(corpus.tokens)
    with bar:
        read = address.slider("Words read", "read", min(total, 7), (0, total), width=340)
    sentence = int(np.searchsorted(corpus.offsets, max(1, read))) - 1
    at = int(read - 1 - corpus.offsets[sentence])
    lessons.window(corpus.sentences[sentence], at, range(at - window, at))
    before, now, final = (
        count_vectors.counts_so_far(corpus, window, n) for n in (max(0, read - 1), read, total)
    )
    show.figure("counts", figures.filling(now, before, corpus.words, float(final.max())))
    explain(
        "Each new word (orange) is counted with those just before it (blue), in both their rows. "
        "When the text is read, a word's row is already a vector, if a long one."
    )


def ppmi() -> None:
    surprise = count_vectors.surprise(corpus, window)
    show.figure("ppmi", marks.heat_map("PPMI", surprise, corpus.words, corpus.words))
    explain(
        "Common words are near everything, which tells us nothing. PPMI keeps only how much more "
        "often two words meet than chance would have it."
    )
    notes.latex(r"\max\left(0,\ \log\frac{P(w, c)}{P(w)\,P(c)}\right)")


def svd() -> None:
    with bar:
        dimensions = address.slider("Dimensions kept", "dimensions", 3, (2, 10), width=220)
    show.figure(
        "svd",
        figures.word_plane(corpus.words, count_vectors.compressed(corpus, window, dimensions)),
    )
    explain(
        f"SVD finds the {dimensions} numbers for each word that best rebuild its row. Words with "
        "the same company land together, even if they never meet."
    )


def glove() -> None:
    if fit := waiting.result("Fitting GloVe.", partial(count_vectors.fit_glove, corpus, window)):
        show.figure("glove", figures.glove(fit))
    explain(
        "GloVe adjusts the vectors until each pair's dot product matches the log of its count. "
        "Press Play to watch the pairs line up."
    )
    notes.latex(r"w_i \cdot c_j + b_i + d_j \approx \log X_{ij}")


def explain(words: str) -> None:
    with notes:
        markup.paragraph(words)


bar, view = layout.views(
    {
        "count": ("Count", count),
        "ppmi": ("Weigh", ppmi),
        "svd": ("Compress", svd),
        "glove": ("GloVe", glove),
    }
)
with bar:
    window = address.slider("Window", "window", 2, (1, 5), width=150)
picture, side = layout.split(2.4)
with side:
    notes = side.container()
    text = address.area("Text", "text", texts.COUNTING, height=230)
with picture:
    corpus = lessons.corpus(text)
    view()
