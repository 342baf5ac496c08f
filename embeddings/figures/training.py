"""Figures of a corpus, and of a model learning from it."""

from collections.abc import Sequence

import numpy as np

from embeddings.core.arrays import Ints
from embeddings.figures import look, marks
from embeddings.figures.look import BLUE, GREY
from embeddings.figures.marks import Figure
from embeddings.space.history import Replay


def zipf(words: list[str], counts: Ints, min_count: int) -> Figure:
    """Count against rank, on log scales, with what the minimum count drops in grey."""
    kept = int(np.count_nonzero(counts >= min_count))
    ranks = np.unique(np.geomspace(1, len(words), 300).round().astype(int))

    def part(chosen: Ints, colour: str, name: str) -> marks.Trace:
        labels = [marks.text(words[rank - 1]) for rank in chosen]
        hover = {"text": labels, "hovertemplate": "%{text}: %{y:,} times<extra></extra>"}
        return marks.line(chosen, counts[chosen - 1], colour, name, **hover)

    traces = [part(ranks[ranks <= kept], BLUE, "Kept"), part(ranks[ranks > kept], GREY, "Dropped")]
    log = {"type": "log", "dtick": 1, "exponentformat": "none"}
    return marks.figure(
        "Each word's count against its rank",
        traces,
        xaxis=marks.axis("Rank of the word", **log),
        yaxis=marks.axis("Count", **log),
        height=290,
    )


def loss(losses: Sequence[float], epochs: int) -> Figure:
    curve = marks.line(np.arange(len(losses)), losses)
    return marks.figure(
        "The loss after each epoch",
        [curve],
        xaxis=marks.axis("Epoch", range=[0, epochs]),
        yaxis=marks.axis("Loss"),
        height=250,
    )


def replay(recorded: Replay, vocabulary: list[str]) -> Figure:
    """The watched words and their final neighbours, epoch by epoch."""
    paths, groups = recorded.paths, recorded.groups
    words = np.array([vocabulary[row] for row in recorded.rows], dtype=object)
    is_watched = np.arange(len(words)) <= groups.max()

    def traces(points: np.ndarray) -> list[marks.Trace]:
        return [
            marks.words(
                points[chosen],
                list(words[chosen]),
                look.colour(group),
                strong=strong,
                size=19 if strong else 15,
            )
            for strong in (True, False)
            for group in range(groups.max() + 1)
            for chosen in [(groups == group) & (is_watched == strong)]
        ]

    frames = [
        {"name": f"Epoch {epoch}", "data": traces(points)}
        for epoch, points in zip(recorded.epochs, paths, strict=True)
    ]
    figure = marks.plane(
        "Words moving into place as the model learns",
        traces(paths[-1]),
        around=paths,
        to_scale=False,
        height=400,
        meta={"frameSeconds": 0.35},
    )
    return figure | {"frames": frames}
