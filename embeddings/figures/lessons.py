"""Figures for the One-hot, Counting and Context pages."""

from collections.abc import Iterable, Sequence

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.figures import look, marks
from embeddings.figures.look import BLUE, GREY, ORANGE
from embeddings.figures.marks import Figure
from embeddings.lessons.context import Meanings
from embeddings.lessons.count_vectors import GloveFit
from embeddings.lessons.one_hot import HAND_AXES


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


def matrix(
    alt: str,
    values: Floats,
    words: list[str],
    ringed: Iterable[Sequence[int]],
    most: float | None = None,
) -> Figure:
    """A table of words against words, with a ring round the cell at each (row, column)."""
    figure = marks.heat_map(alt, values, words, words, most=most)
    figure["layout"]["xaxis"]["autotickangles"] = [0, 90]  # on a slant, they run into each other
    ring = {"type": "rect", "line": {"color": ORANGE, "width": 3}}
    figure["layout"]["shapes"] = [
        {**ring, "x0": column - 0.5, "x1": column + 0.5, "y0": row - 0.5, "y1": row + 0.5}
        for row, column in ringed
    ]
    return figure


def product(words: list[str], row: Floats, matrix: Floats, result: Floats) -> Figure:
    """Each row of the matrix with the 0 or 1 that multiplies it, and their sum beneath."""
    labels = [*(f"{bit:.0f} × {word}" for bit, word in zip(row, words, strict=True)), "sum"]
    columns = marks.numbered(len(result))
    return marks.heat_map("A one-hot row times the matrix", [*matrix, result], labels, columns)


def two_dimensions(words: list[str], vectors: Floats, first: int) -> Figure:
    """Two neighbouring columns of the vectors, just as they are. `first` counts from 1."""
    return marks.plane(
        "The words by two numbers of their vectors",
        [marks.words(vectors[:, first - 1 : first + 1], words, size=18, link=False)],
        titles=[f"Dimension {first}", f"Dimension {first + 1}"],
        height=440,
    )


def singular_values(values: Floats, kept: int) -> Figure:
    ranks = np.arange(1, len(values) + 1).tolist()
    bars = {"type": "bar", "hoverinfo": "x+y", "showlegend": True}
    traces = [
        {**bars, "name": name, "x": ranks[part], "y": marks.numbers(values[part]), "marker": marker}
        for name, part, marker in [
            ("Kept", slice(kept), {"color": BLUE}),
            ("Dropped", slice(kept, None), {"color": GREY}),
        ]
    ]
    numbers = {"texttemplate": "%{y:.2~f}", "textposition": "outside", "cliponaxis": False}
    return marks.figure(
        "The singular values, from the largest",
        [trace | numbers for trace in traces],
        xaxis=marks.axis("Dimension", dtick=1 if len(values) <= 20 else 5),
        yaxis=marks.axis("Singular value"),
        height=340,
        margin={"t": 48},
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
    perfect = marks.decoration(marks.line(ends, ends, GREY, "A perfect fit", hoverinfo="skip"))
    y = marks.axis("Dot product, plus biases", range=[min(ends[0], -0.3), max(ends[1], 0.3)])
    traces = [*frames[-1]["data"], perfect]
    figure = marks.figure(
        "Dot products against log counts",
        traces,
        xaxis=marks.axis("Log of the count", range=ends),
        yaxis=y,
        height=380,
        meta={"frameSeconds": 0.4, "headings": {"word": "pair"}},
    )
    return figure | {"frames": frames}


def uses(labels: list[str], meanings: Meanings) -> Figure:
    """One point for each use, coloured by the group that it falls into."""
    traces = []
    for group in sorted(set(meanings.groups)):
        members = [at for at, each in enumerate(meanings.groups) if each == group]
        points, texts = meanings.points[members], [labels[at] for at in members]
        words = marks.words(points, texts, look.colour(group), size=17, link=False)
        traces.append(marks.grouped(words, f"Group {group + 1}"))
    meta = {"headings": {"word": "use"}}
    return marks.plane("The word's vector in each use", traces, height=400, meta=meta)


def one_point(label: str, near: list[str], points: Floats) -> Figure:
    """The point that a static model has for every use, which is the first, among its neighbours."""
    traces = [
        marks.words(points[0], [label], ORANGE, size=19, strong=True, symbol="diamond", link=False),
        marks.words(points[1:], near, size=17),
    ]
    return marks.plane("The word's one vector, among its neighbours", traces, height=400)
