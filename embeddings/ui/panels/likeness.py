"""In the Text page's Across parts: how like chosen words, or an axis, a word is in each part."""

import streamlit as st

from embeddings.analysis.usage import meaning
from embeddings.analysis.usage.meaning import Sense
from embeddings.analysis.usage.parts import Parts
from embeddings.core import limits
from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError
from embeddings.figures import usage
from embeddings.space.space import Space
from embeddings.ui import address, asking, directions, layout, markup, show
from embeddings.ui.panels import study

_KINDS = {"words": "Words", "axis": "An axis"}
_MEASURES = {"words": "Similarity", "axis": "Score on the axis"}


def section(space: Space, parts: Parts, senses: list[Sense]) -> None:
    picture, side = layout.split()
    with side:
        kind = address.choice("Compare it with", "against", _KINDS)
        names, targets = _targets(space, senses, kind)
        markup.caption(f"Whiskers are 95% intervals from resampling each part's {parts.unit}.")
    found, shown = meaning.likeness(senses, targets), [sense.part for sense in senses]
    rows = [
        [
            parts.labels[part],
            name,
            *study.cells(
                found.cosine[row, column], found.low[row, column], found.high[row, column]
            ),
        ]
        for row, part in enumerate(shown)
        for column, name in enumerate(names)
    ]
    with picture:
        show.figure("likeness", usage.likeness(parts, shown, names, found, _MEASURES[kind]))
        with st.expander("The numbers", type="compact"):
            header = ["Part", "With", _MEASURES[kind], "95% from", "to"]
            show.table("likeness by part", header, rows, digits=2)


def _targets(space: Space, senses: list[Sense], kind: str) -> tuple[list[str], Floats]:
    """Their names and unit vectors. At first they are made of the word's own neighbours."""
    nearest = list(dict.fromkeys(sense.neighbours[0][0] for sense in senses if sense.neighbours))
    usual = nearest if len(nearest) < 2 else [nearest[0], nearest[-1]]
    if kind == "axis":
        along = directions.editor(space, "axis", [(usual[0], usual[1])] if len(usual) == 2 else [])
        names, targets = [along.title], along.vector[None]
    else:
        names = asking.words(space, "Words to compare", "like", usual)
        if not 1 <= len(names) <= limits.COMPARED_WORDS:
            raise InputError(f"Give from 1 to {limits.COMPARED_WORDS} words that this model knows.")
        targets = space.unit(names)
    if not address.get("axis" if kind == "axis" else "like"):
        markup.caption(
            "Each of these was picked for being nearest in one part, so they are bound to differ. "
            "Choose your own to test an idea."
        )
    return names, targets
