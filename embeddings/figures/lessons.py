"""Figures for the One-hot, Counting and Context pages."""

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.figures import look, marks
from embeddings.figures.look import GREY, ORANGE
from embeddings.figures.marks import Figure
from embeddings.lessons.count_vectors import GloveFit
from embeddings.lessons.one_hot import HAND_AXES
from embeddings.space.planes import flatten


def by_hand(places: dict[str, tuple[float, float]], chosen: str) -> Figure:
    others = [word for word in places if word != chosen]
    points = list(places.values())
    traces = [
        marks.words(places[chosen], [chosen], ORANGE, size=20, strong=True, link=False),
        marks.words([places[word] for word in others], others, size=18, link=False),
        marks.arrows(np.zeros((len(points), 2)), points, width=1),
    ]
    return marks.plane(
        "Words placed by hand",
        traces,
        titles=HAND_AXES,
        around=[[-1, -1], [1, 1]],
        meta={"takesPoints": True},
        height=430,
    )


def filling(counts: Floats, before: Floats, words: list[str], most: float) -> Figure:
    """The co-occurrence matrix, with the cells that have just changed ringed."""
    figure = marks.heat_map(
        "How often each word is near each other", counts, words, words, most=most
    )
    figure["layout"]["shapes"] = [
        {
            "type": "rect",
            "x0": x - 0.5,
            "x1": x + 0.5,
            "y0": y - 0.5,
            "y1": y + 0.5,
            "line": {"color": ORANGE, "width": 3},
        }
        for y, x in np.argwhere(counts != before).tolist()
    ]
    return figure


def product(words: list[str], row: Floats, matrix: Floats, result: Floats) -> Figure:
    """Each row of the matrix with the 0 or 1 that multiplies it, and their sum beneath."""
    labels = [*(f"{bit:.0f} × {word}" for bit, word in zip(row, words, strict=True)), "sum"]
    columns = marks.numbered(len(result))
    return marks.heat_map("A one-hot row times the matrix", [*matrix, result], labels, columns)


def word_plane(words: list[str], vectors: Floats) -> Figure:
    return marks.plane(
        "The words by their vectors",
        [marks.words(flatten(vectors), words, size=18, link=False)],
        to_scale=False,
    )


def glove(fit: GloveFit) -> Figure:
    ends = [float(fit.log_counts.min()) - 0.2, float(fit.log_counts.max()) + 0.2]
    hover = {"text": [marks.text(" + ".join(pair)) for pair in fit.pairs], "hoverinfo": "text"}
    frames: list[Figure] = [
        {
            "name": f"Epoch {epoch}",
            "data": [
                marks.dots(
                    np.column_stack([fit.log_counts, predicted]), name="A pair of words", size=11
                )
                | hover
            ],
        }
        for epoch, predicted in fit.predictions.items()
    ]
    perfect = marks.line(ends, ends, GREY, "A perfect fit", hoverinfo="skip")
    y = marks.axis("Dot product, plus biases", range=[min(ends[0], -0.3), max(ends[1], 0.3)])
    traces = [*frames[-1]["data"], perfect]
    figure = marks.figure(
        "Dot products against log counts",
        traces,
        xaxis=marks.axis("Log of the count", range=ends),
        yaxis=y,
        height=380,
        meta={"frameSeconds": 0.4},
    )
    return figure | {"frames": frames}


def uses(sentences: list[str], vectors: Floats, labels: list[int]) -> Figure:
    """One point for each sentence, coloured by the group that it falls into."""
    points, traces = flatten(vectors), []
    for group in sorted(set(labels)):
        members = [at for at, label in enumerate(labels) if label == group]
        texts = [f"{at + 1}. {sentences[at]}" for at in members]
        traces.append(marks.words(points[members], texts, look.colour(group), size=17, link=False))
    return marks.plane("The word's vector in each sentence", traces, height=400)
