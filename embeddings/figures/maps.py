"""The map, whose points are too many for Plotly: the browser fetches and paints them."""

import hashlib
from dataclasses import dataclass, field

import numpy as np

from embeddings.analysis.maps.clusters import Tree, word_classes
from embeddings.analysis.maps.projection import Projection
from embeddings.analysis.maps.selection import Selection
from embeddings.core.arrays import Floats
from embeddings.figures import look, marks
from embeddings.figures.marks import Figure
from embeddings.space.space import Space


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


def cloud(space: Space, chosen: Selection, projection: Projection, classes: int) -> Cloud:
    """Coloured by that many word classes or, with 0, by the selection's own groups."""
    words, points = chosen.words(space), projection.points
    labels, groups = chosen.labels, chosen.groups
    if classes > 1:
        found = word_classes(space, chosen.rows, classes)
        labels, groups = found.labels, found.names
    text = "\0".join(words)
    if text.count("\0") != len(words) - 1:
        text = "\0".join(word.replace("\0", "\ufffd") for word in words)
    data = (
        points.astype("<f4").tobytes()
        + (labels % len(look.PALETTE)).astype(np.uint8).tobytes()
        + text.encode()
    )
    corners = np.array([points.min(axis=0), points.max(axis=0)])
    return Cloud(
        data,
        hashlib.sha256(data).hexdigest(),
        len(points),
        points.shape[1],
        corners,
        projection.axes,
        groups,
    )


def word_map(points: Cloud, lit: list[int], *, to_scale: bool) -> Figure:
    """`lit` holds the chosen word's place in the cloud, if any, and then its neighbours'."""
    legend = [
        marks.dots([], look.colour(at), name[:40], size=11) | {"x": [None], "y": [None]}
        for at, name in enumerate(points.groups[: 2 * len(look.PALETTE)])
        if name
    ]
    about = {"digest": points.digest, "count": points.count, "dimensions": points.dimensions}
    about |= {
        "colours": look.PALETTE,
        "focus": lit[0] if lit else None,
        "lit": lit[1:],
        "titles": points.titles,
    }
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
        margin={"t": 8},
    )


def tree_height(words: int) -> int:
    return 110 + 19 * max(words, 12)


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
    )
