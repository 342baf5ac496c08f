"""Figures of neighbours, analogies and relations."""

import numpy as np

from embeddings.analysis.analogies import Analogy, Drawing, roles
from embeddings.analysis.relations import Arrows
from embeddings.analysis.strips import Strips
from embeddings.core.arrays import Floats
from embeddings.figures import look, marks
from embeddings.figures.look import BLUE, GREEN, GREY, ORANGE
from embeddings.figures.marks import Figure
from embeddings.space.space import Query

ROWS = 100  # of strips or bars: more would not be read


def _centre(query: Query, point: Floats, colour: str = ORANGE) -> marks.Trace:
    label = str(query) if len(str(query)) <= 40 else "your expression"
    return marks.words(point, [label], colour, size=20, strong=True, symbol="diamond", link=False)


def neighbourhood(query: Query, words: list[str], points: Floats) -> Figure:
    """`points` holds the query's place and then its neighbours', nearest first."""
    closest = points[1:6]
    spokes = marks.arrows(
        np.tile(points[0], (len(closest), 1)), closest, "rgba(138, 145, 156, 0.45)", width=1, tip=0
    )
    traces = [_centre(query, points[0]), marks.words(points[1:], words, size=17), spokes]
    return marks.plane(f"{query} among its {len(words)} nearest words", traces, to_scale=False)


def senses(query: Query, groups: list[list[str]], points: Floats) -> Figure:
    parts = np.split(points[1:], len(groups))
    traces = [_centre(query, points[0], GREY)]
    for at, (group, part) in enumerate(zip(groups, parts, strict=True)):
        spokes = marks.arrows(
            np.tile(points[0], (len(part), 1)), part, look.colour(at), width=0.8, tip=0
        )
        words = marks.words(part, group, look.colour(at), size=17)
        traces += [marks.grouped(words, f"Group {at + 1}"), spokes | {"opacity": 0.35}]
    return marks.plane(f"The neighbours of {query} in {len(groups)} groups", traces, to_scale=False)


def strips(found: Strips, followed: int) -> Figure:
    """`followed` is the dimension to draw a frame round, counting from 1."""
    labels = [marks.shortened(label) for label in found.labels[:ROWS]]
    column, half = followed - 1, max(0.5, found.numbers.shape[1] / 200)  # clear of a thin column
    frame = {"type": "rect", "x0": column - half, "x1": column + half, "y0": 0, "y1": 1}
    figure = marks.heat_map(
        "Each word's numbers as a strip of colour",
        found.numbers[:ROWS],
        labels,
        marks.numbered(found.numbers.shape[1]),
        most=found.strong,
        shapes=[frame | {"yref": "y domain", "line": {"color": GREEN, "width": 2}}],
    )
    figure["layout"]["xaxis"] |= {"nticks": 10, "tickangle": 0}
    return figure


def angle(first: Query, second: Query, degrees: float) -> Figure:
    """Two unit vectors, at their true angle."""
    turn = np.radians(np.linspace(0, degrees, 40))
    arc = np.column_stack([np.cos(turn), np.sin(turn)])
    label = marks.words(0.3 * arc[20], [f"{degrees:.0f}°"], size=22, link=False)
    traces = [
        _centre(first, arc[0], BLUE),
        _centre(second, arc[-1]),
        label | {"marker": {"color": GREY, "opacity": 0}},
        marks.arrows([0, 0], arc[0], BLUE, width=3, tip=18),
        marks.arrows([0, 0], arc[-1], ORANGE, width=3, tip=18),
        marks.line(0.25 * arc[:, 0], 0.25 * arc[:, 1], GREY, hoverinfo="skip"),
    ]
    table = [
        ["word", "other word", "angle in degrees", "similarity"],
        [str(first), str(second), *marks.numbers([degrees, arc[-1, 0]])],
    ]
    alt = f"{first} and {second} are {degrees:.0f} degrees apart"
    return marks.plane(alt, traces, meta={"table": table})


def odd_one_out(fits: list[tuple[str, float]]) -> Figure:
    words, values = [word for word, _ in fits[:ROWS]], [fit for _, fit in fits[:ROWS]]
    bars = marks.bars(words, values, [ORANGE] + [BLUE] * (len(words) - 1))
    return marks.bar_chart(
        f"{words[0]} fits least",
        [bars],
        "Similarity to the mean of the list",
        height=max(340, 110 + 22 * len(words)),
        font={"size": 17},
    )


def parallelogram(analogy: Analogy, drawing: Drawing, *, hidden: bool = False) -> Figure:
    """The question's arrow, the same arrow from c, and how far from its tip the answer is."""
    places, computed, query = drawing.places, drawing.computed, analogy.query
    answer, *others = [word for word in places if word not in query.words]
    abc = roles(query.terms)
    traces = [
        marks.words(
            places[word],
            [word],
            size=22,
            strong=True,
            side="right" if abc and word == abc[1] else "left",
        )
        for word in query.words
    ]
    if not hidden:
        traces += [
            marks.words(places[answer], [answer], ORANGE, size=24, strong=True, side="top"),
            marks.arrows(computed, places[answer], ORANGE, dash="dot", tip=0),
        ]
    traces.append(
        marks.words(computed, ["?" if hidden else "computed point"], GREEN, symbol="x", link=False)
    )
    if not hidden:
        traces.append(marks.words([places[word] for word in others], others, GREY, size=15))
    if abc:
        a, b, c = (places[word] for word in abc)
        traces += [
            marks.arrows(a, b, BLUE, width=3, tip=18),
            marks.arrows(c, computed, GREEN, width=3, tip=18),
            marks.arrows([a, b], [c, computed], GREY, dash="dash", width=1, tip=0),
        ]
    else:  # the terms laid end to end
        path = np.cumsum([[0, 0], *(weight * places[word] for weight, word in query.terms)], axis=0)
        traces.append(marks.arrows(path[:-1], path[1:], GREEN, width=2))
    return marks.plane(f"{query} lands near {'a hidden word' if hidden else answer}", traces)


def relation(drawn: Arrows, *, predicted: int = 0) -> Figure:
    """An arrow for each pair. The last `predicted` are the model's own guesses."""
    count = len(drawn.pairs) - predicted
    firsts, seconds = map(list, zip(*drawn.pairs, strict=True))
    size = 19 if count <= 12 else 15
    traces = []
    if predicted:
        traces += [
            marks.words(
                drawn.tails[count:], firsts[count:], GREEN, size=size + 3, strong=True, side="left"
            ),
            marks.words(drawn.heads[count:], seconds[count:], GREEN, size=size + 3, strong=True),
            marks.arrows(drawn.tails[count:], drawn.heads[count:], GREEN, width=3, tip=16),
        ]
    traces += [
        marks.words(drawn.tails[:count], firsts[:count], BLUE, size=size, side="left"),
        marks.words(drawn.heads[:count], seconds[:count], ORANGE, size=size),
        marks.arrows(drawn.tails[:count], drawn.heads[:count], width=1.6 if count <= 30 else 1),
    ]
    height = None if count <= 24 else min(1400, 17 * count)  # room for every label
    alt = f"{count} arrows, such as {firsts[0]} to {seconds[0]}"
    return marks.plane(alt, traces, to_scale=False, height=height)
