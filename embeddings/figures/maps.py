"""The map, whose points are too many for Plotly: the browser fetches and paints them."""

import hashlib
from dataclasses import dataclass, field
from itertools import cycle
from math import ceil, floor

import numpy as np

from embeddings.analysis.maps.clusters import Classes, Tree
from embeddings.analysis.maps.linear import Projection
from embeddings.analysis.maps.selection import Selection
from embeddings.core.arrays import Floats
from embeddings.figures import look, marks
from embeddings.figures.marks import Figure
from embeddings.space.space import Space

LEGEND_GROUPS = 20  # a longer legend would crowd out the map
_BYTE = 256  # groups that the browser can tell apart
# Steps of viridis, which rise in lightness for every kind of colour vision.
_RAMP = ["#5c4a9c", "#3579a3", "#21a08a", "#7cbf3f", "#e0b400"]


@dataclass(frozen=True)
class Cloud:
    """Points, as ui/static/cloud.js reads them: coordinates, a group each, then the words."""

    data: bytes = field(repr=False)
    digest: str
    count: int
    dimensions: int
    corners: Floats
    titles: tuple[str, ...]
    groups: list[str]
    colours: list[str]  # of the groups in turn, starting again if there are more groups


def cloud(
    space: Space, chosen: Selection, projection: Projection, groups: Classes, *, in_order: bool
) -> Cloud:
    """Groups that are `in_order` are bands of a number, and go from dark to light, then grey."""
    words, points = chosen.words(space), projection.points
    names, colours = groups.names, look.PALETTE
    if in_order:
        steps = np.linspace(0, len(_RAMP) - 1, len(names)).round().astype(int)
        colours = [*(_RAMP[step] for step in steps), look.GREY]
        if (groups.labels == len(names)).any():
            names = [*names, "No number"]
    labels = groups.labels
    if len(names) > _BYTE:
        labels = labels % len(colours)
    text = "\0".join(words)
    if text.count("\0") != len(words) - 1:
        text = "\0".join(word.replace("\0", "\ufffd") for word in words)
    data = points.astype("<f4").tobytes() + labels.astype(np.uint8).tobytes() + text.encode()
    corners = np.array([points.min(axis=0), points.max(axis=0)])
    return Cloud(
        data,
        hashlib.sha256(data).hexdigest(),
        len(points),
        points.shape[1],
        corners,
        projection.axes,
        names,
        colours,
    )


def word_map(points: Cloud, lit: list[int], *, to_scale: bool) -> Figure:
    """`lit` holds the chosen word's place in the cloud, if any, and then its neighbours'."""
    named = points.groups if len(points.groups) <= LEGEND_GROUPS else []
    legend = [
        marks.dots([], colour, marks.shortened(name), size=11) | {"x": [None], "y": [None]}
        for name, colour in zip(named, cycle(points.colours))
        if name
    ]
    about: dict[str, object] = {
        "digest": points.digest,
        "count": points.count,
        "dimensions": points.dimensions,
    }
    about |= {
        "colours": points.colours,
        "focus": lit[0] if lit else None,
        "lit": lit[1:],
        "titles": points.titles,
    }
    if any(points.groups) and len(points.groups) <= _BYTE:
        about["names"] = points.groups
    is_flat = points.dimensions == 2
    return marks.plane(
        f"A map of {points.count:,} words",
        legend or [marks.dots([])],
        titles=points.titles if is_flat else (),
        around=points.corners if is_flat else [[-0.8, -0.8], [0.8, 0.8]],  # 3D is scaled to fit
        room=(0.05, 0.05) if points.count > 150 else (0.13, 0.07),
        to_scale=to_scale or not is_flat,
        meta={"cloud": about},
        legend={"font": {"size": 13}},
    )


def tree_height(words: int) -> int:
    return 110 + 19 * max(words, 12)


def _joins(tree: Tree) -> list[list[object]]:
    """Each word, and where its branch meets that of the word below. This is the whole tree."""
    distances: dict[int, float] = {}
    # A fork comes after those within it, so it bridges the one gap that they have left.
    for places, heights in zip(tree.places, marks.numbers(tree.heights), strict=True):
        for gap in range(floor(places.min()), ceil(places.max())):
            distances.setdefault(gap, max(heights))
    rows: list[list[object]] = [[word, distances.get(at)] for at, word in enumerate(tree.words)]
    return [["word", "cosine distance at which it joins the next word"], *rows]


def dendrogram(tree: Tree) -> Figure:
    gapped = [
        [v for fork in marks.numbers(values) for v in (*fork, None)]
        for values in (tree.heights, tree.places)
    ]
    forks = marks.line([], [], hoverinfo="skip") | {
        "x": gapped[0],
        "y": gapped[1],
        "line": {"width": 1.6},
    }
    count = len(tree.words)
    leaves = {
        "tickvals": list(range(count)),
        "ticktext": list(map(marks.text, tree.words)),
        "zeroline": False,
    }
    return marks.figure(
        "A tree that joins the most similar words first",
        [forks],
        xaxis=marks.axis(
            "Cosine distance at which groups join", rangemode="tozero", zeroline=False
        ),
        yaxis={**leaves, "range": [count - 0.5, -0.5], "showgrid": False},
        height=tree_height(count),
        meta={"table": _joins(tree)},
    )
