"""Figures of words along a direction, of WEAT, and of what debiasing leaves."""

import numpy as np

from embeddings.analysis.axes import Direction, Scores
from embeddings.analysis.bias import Remainder, Weat
from embeddings.core.arrays import Floats, Ints
from embeddings.data import Pair
from embeddings.figures import marks
from embeddings.figures.look import BLUE, GREEN, GREY, ORANGE
from embeddings.figures.marks import Figure
from embeddings.text.vocabulary import telling_words

MOST_BARS = 60  # of one list; past that, half as many are drawn from each end

_LEAST_REACH = 0.1  # of an axis of cosines, so that what is slight looks slight


def _ends(values: Floats) -> Ints:
    """The places of the values that are drawn, from the lowest."""
    order = np.argsort(values, kind="stable")
    if len(order) <= MOST_BARS:
        return order
    return np.concatenate([order[: MOST_BARS // 2], order[-MOST_BARS // 2 :]])


def _two_way(left: str, right: str, values: Floats, name: str = "") -> dict[str, object]:
    """An axis with zero in the middle, so that each name lies on its own side."""
    reach = max(_LEAST_REACH, 1.08 * float(np.abs(values).max()))
    ends = f"← {left}   ·   {right} →"
    return marks.axis(f"{name}:  {ends}" if name else ends, range=[-reach, reach])


def leanings(
    along: Direction, words: list[str], before: Scores, after: Floats | None = None
) -> Figure:
    """Words in order along a direction, with their intervals or where debiasing leaves them."""
    drawn = _ends(before.score)
    labels, values = [words[at] for at in drawn], before.score[drawn]
    bars = marks.bars(labels, values, [ORANGE if value > 0 else BLUE for value in values])
    traces, extent = [bars], [values]
    if after is not None:
        moved = {"x": marks.numbers(after[drawn]), "y": marks.categories(labels)}
        traces = [
            marks.grouped(bars, "Before debiasing") | {"opacity": 0.4},
            marks.dots([], GREEN, "After debiasing (the bars are before)", 10) | moved,
        ]
        extent.append(after[drawn])
    elif along.has_intervals:
        bars["marker"]["opacity"] = 0.55  # so that the intervals show through
        bars["error_x"] = {
            **marks.reach(values, before.low[drawn], before.high[drawn]),
            "color": GREY,
            "thickness": 2.5,
            "width": 0,
        }
        extent += [before.low[drawn], before.high[drawn]]
    left, right = along.pairs[0]
    return marks.bar_chart(
        f"Words between {left} and {right}",
        traces,
        xaxis=_two_way(left, right, np.concatenate(extent), along.name),
        height=max(320, (100 if after is None else 135) + 17 * len(labels)),
        meta={"headings": {"x": f"score from {left} (negative) to {right} (positive)"}},
    )


def weat(result: Weat, names: list[str]) -> Figure:
    traces = []
    for colour, name, associations in zip((BLUE, ORANGE), names, result.associations, strict=False):
        words, values = list(associations), np.array(list(associations.values()))
        drawn = _ends(values)[::-1]
        traces.append(marks.bars([words[at] for at in drawn], values[drawn], colour, name))
    x = _two_way(names[3], names[2], np.array(result.largest))
    return marks.bar_chart("Each target word's association", traces, xaxis=x)


def remainder(left: Remainder, pair: Pair) -> Figure:
    """The commonest words of each side are named."""
    traces = []
    for side, colour in enumerate((BLUE, ORANGE)):
        chosen = np.flatnonzero(left.sides == side)
        words = [left.words[at] for at in chosen]
        named = telling_words(words, 10)
        places = left.points[[left.words.index(word) for word in named]]
        traces.append(marks.decoration(marks.words(places, named, colour, size=14)))
        dots = marks.dots(left.points[chosen], colour, f"Once near {pair[side]}")
        traces.append(dots | {"text": list(map(marks.text, words))})
    return marks.plane("The once-biased words after debiasing", traces, to_scale=False, height=420)
