"""The one editor of a direction made of word pairs, and the table of scores along it."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from embeddings.analysis import axes, relations
from embeddings.analysis.axes import Direction, Scores
from embeddings.core.errors import InputError
from embeddings.data import Pair
from embeddings.space.space import Space
from embeddings.text import word_pairs
from embeddings.ui import address, asking, markup, show

WANTED = (
    "A direction needs a pair of words that this model knows, such as two opposites. Type one pair "
    "a line."
)


def editor(space: Space, name: str, default_pairs: Sequence[Pair], **options: Any) -> Direction:
    """Ask for a direction that the page cannot do without. The options are `optional`'s."""
    along = optional(space, name, default_pairs, **options)
    if along is None:
        raise InputError(WANTED)
    return along


def optional(
    space: Space,
    name: str,
    default_pairs: Sequence[Pair],
    *,
    label: str = "Pairs that make the direction",
    height: int = 100,
    usual_method: Callable[[list[Pair]], str] = lambda _: "mean",
) -> Direction | None:
    """Ask for a direction, and give None until there is a pair that the model knows.

    The address holds its pairs as `name`, and the rest as `name`_title and `name`_by.
    """
    known = pairs(space, name, default_pairs, label=label, height=height)
    title, method = title_and_method(name, usual_method(known))
    return axes.direction(space, known, method, title) if known else None


def title_and_method(name: str, method: str = "mean") -> tuple[str, str]:
    """The editor's folded part alone."""
    with st.expander("Name and method", key=f"{name} options", type="compact"):
        title = address.text("Name of the axis", f"{name}_title")
        return title, address.choice(
            "Combine the pairs by", f"{name}_by", relations.METHODS, method
        )


def pairs(
    space: Space, name: str, default: Sequence[Pair], *, label: str, height: int = 100
) -> list[Pair]:
    """The editor's box alone. Pairs that the model lacks are listed, and the rest carry on."""
    typed = address.area(
        label,
        name,
        word_pairs.write_pairs(list(default)),
        height=height,
        placeholder="One pair a line, as in: poor, rich",
        help="One pair a line, all the same way round. Several pairs give a steadier direction.",
    )
    given = word_pairs.read_pairs(typed)
    known, lacking = relations.known_pairs(space, given)
    for note in word_pairs.pair_notes(typed):
        markup.caption(note)
    if idle := relations.idle_pairs(space, given):
        markup.caption(axes.idle_note(idle))
    asking.known(space, (word for pair in given for word in pair))
    if lacking:
        listed = ", ".join(" → ".join(pair) for pair in lacking)
        markup.caption(f"{len(lacking)} of {len(known) + len(lacking)} pairs left out: {listed}.")
    return known


def table(key: str, along: Direction, words: list[str], placed: Scores) -> None:
    """Words by their scores, the highest first."""
    header, columns = ["Word", "Score"], [placed.score]
    if along.has_intervals:
        header += ["95% from", "to"]
        columns += [placed.low, placed.high]
    rows = [
        [show.onward(words[at]), *(float(column[at]) for column in columns)]
        for at in (-placed.score).argsort(kind="stable")
    ]
    show.table(key, header, rows, digits=3, height="20rem")
    if along.has_intervals:
        markup.caption(f"The intervals come from resampling the {len(along.pairs)} pairs.")
    else:
        markup.caption("Give several pairs, to see how far each score depends on their choice.")
