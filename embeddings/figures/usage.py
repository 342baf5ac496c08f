"""Figures of a word across the parts of a text."""

from collections.abc import Sequence

import numpy as np

from embeddings.analysis.usage.frequency import PER, Frequency
from embeddings.analysis.usage.meaning import Likeness, Path
from embeddings.analysis.usage.parts import Parts
from embeddings.core.arrays import Floats
from embeddings.figures import marks
from embeddings.figures.look import BLUE, GREY, colour
from embeddings.figures.marks import Figure, Trace

_SYMBOLS = ["circle", "square", "diamond", "triangle-up", "cross", "star"]
_LONGEST_LABEL = 24


def _short(labels: Sequence[str]) -> list[str]:
    return [marks.shortened(label, _LONGEST_LABEL) for label in labels]


def _whiskers(middle: Floats, low: Floats, high: Floats, shade: str) -> Trace:
    """Where there is no interval there is no whisker, since a flat one would look certain."""

    def known(reach: Floats) -> list[float | None]:
        return [None if np.isnan(each) else each for each in marks.numbers(reach.clip(0))]

    lengths = {"array": known(high - middle), "arrayminus": known(middle - low)}
    return {"error_y": {**lengths, "color": shade, "thickness": 1.5, "width": 4}}


def frequency(phrase: str, parts: Parts, found: Frequency) -> Figure:
    rate = found.rate.round(2)
    bars = {
        "type": "bar",
        "x": marks.categories(_short(parts.labels)),
        "y": marks.numbers(rate),
        "marker": {"color": BLUE},
        "hoverinfo": "x+y",
        **_whiskers(rate, found.low, found.high, GREY),
    }
    return marks.figure(
        f"How often {phrase} is used in each part",
        [bars],
        xaxis=marks.axis(parts.column, type="category"),
        yaxis=marks.axis(f"Uses in {PER:,} words", rangemode="tozero"),
        bargap=0.4,
        height=330,
        meta={"headings": {"word": parts.column}},
    )


def path(word: str, parts: Parts, shown: list[int], found: Path) -> Figure:
    """`shown` are the parts that have a stop on the path."""
    labels = _short([parts.labels[part] for part in shown])
    stops, neighbours = [], []
    for at, label in enumerate(labels):
        stop, shade = found.stops[at], colour(at)
        stops.append(
            marks.words(stop, [label], shade, size=17, strong=True, symbol="diamond", link=False)
        )
        own = np.flatnonzero(np.equal(found.nearest_stop, at))
        if len(own):
            names = [found.words[each] for each in own]
            words = marks.words(found.points[own], names, shade, size=15)
            neighbours.append(marks.grouped(words, label))
    traces = [*stops, *neighbours]
    if parts.is_ordered:
        traces.append(marks.arrows(found.stops[:-1], found.stops[1:], width=2))
    return marks.plane(f"{word} in each part, among its neighbours there", traces, height=410)


def likeness(
    parts: Parts, shown: list[int], names: list[str], found: Likeness, title: str
) -> Figure:
    """A series for each name, set a little apart so that their intervals do not hide each other."""
    traces = []
    for at, name in enumerate(names):
        shade, apart = colour(at), 0.07 * (at - (len(names) - 1) / 2)
        trace = marks.line(np.add(shown, apart), found.cosine[:, at], shade, name)
        trace |= _whiskers(found.cosine[:, at], found.low[:, at], found.high[:, at], shade)
        trace |= {"mode": "lines+markers" if parts.is_ordered else "markers", "hoverinfo": "name+y"}
        trace["marker"] = {"color": shade, "size": 10, "symbol": _SYMBOLS[at % len(_SYMBOLS)]}
        traces.append(trace)
    count = len(parts.labels)
    ticks = {"tickvals": list(range(count)), "ticktext": marks.categories(_short(parts.labels))}
    return marks.figure(
        f"{title} in each part",
        traces,
        xaxis=marks.axis(None, range=[-0.5, count - 0.5], showgrid=False, zeroline=False, **ticks),
        yaxis=marks.axis(title),
        height=360,
        meta={"headings": {"word": parts.column, "group": "compared with"}},
    )
