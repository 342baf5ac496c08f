"""Figures of two models: the neighbours that they share, and two languages in one space."""

from functools import partial

import numpy as np

from embeddings.analysis.comparison import Overlap
from embeddings.core.arrays import Floats
from embeddings.data import Pair
from embeddings.figures import marks
from embeddings.figures.look import BLUE, GREY, ORANGE
from embeddings.figures.marks import Figure


def overlaps(real: Overlap, control: Overlap | None, control_name: str) -> Figure:
    def histogram(overlap: Overlap, colour: str, name: str) -> marks.Trace:
        shares = overlap.spread
        return marks.line(np.arange(len(shares)), shares, colour, name, fill="tozeroy")

    traces = [histogram(real, BLUE, "These two models")]
    if control:
        traces.append(histogram(control, ORANGE, control_name))
    x = marks.axis(f"Neighbours in common, of {real.neighbours}")
    y = marks.axis("Share of words", tickformat=".0%")
    return marks.figure("How many neighbours each word keeps", traces, xaxis=x, yaxis=y, height=340)


def two_languages(
    names: list[str], guess: Pair | None, pairs: list[Pair], points: Floats, joined: str
) -> Figure:
    """`points` holds the first word of any guess and of every pair, and then every second word.

    `joined` says what makes the pairs pairs.
    """
    firsts, seconds = np.split(points, 2)
    skip = 1 if guess else 0
    asked, others = [], []
    lines = [marks.arrows(firsts[skip:], seconds[skip:], GREY, name=joined, width=1, tip=0)]
    sides = (firsts, BLUE, "circle"), (seconds, ORANGE, "square")
    for side, (half, colour, symbol) in enumerate(sides):
        draw = partial(marks.words, colour=colour, symbol=symbol, link=False)
        others.append(draw(half[skip:], [pair[side] for pair in pairs], name=names[side], size=15))
        if guess:
            asked.append(draw(half[0], [guess[side]], size=20, strong=True))
    if guess:
        lines.append(
            marks.arrows(firsts[0], seconds[0], ORANGE, name="The guess", dash="dash", tip=0)
        )
    traces = [*asked, *others, *lines]
    return marks.plane("Words of both languages in one space", traces, to_scale=False)
