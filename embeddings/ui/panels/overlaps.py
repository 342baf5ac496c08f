"""The Two models view: how many neighbours they share, how much is noise, and where they differ."""

from functools import partial

import streamlit as st

from embeddings.analysis import comparison, noise, stability
from embeddings.analysis.comparison import Overlap
from embeddings.analysis.noise import Cause, Control
from embeddings.core.caching import shared
from embeddings.figures import comparison as figures
from embeddings.space.space import Space
from embeddings.training.settings import label
from embeddings.ui import address, asking, components, frame, layout, markup, show, waiting

_SHOWN = 20
_VERDICTS = {
    Cause.NOISE: "Chance alone makes them differ as much, or nearly. Read that as noise.",
    Cause.SETTINGS: "They differ by more than noise. The text is the same, so it is the settings.",
    Cause.TEXTS: "They differ by more than noise: the texts do use some words differently.",
    Cause.READING: "They differ by more than noise. Their texts were read in different ways, which "
    "may be why. To compare the texts themselves, read both in one way.",
    Cause.NOT_THE_TEXTS: "With the texts mixed they differ as much, or nearly. So the cause is "
    "noise or the settings, and not the texts.",
}


def panel(first: Space, second: Space) -> None:
    with st.spinner("Comparing neighbourhoods"):
        words = shared(comparison.shared_words)(first, second)
        real = shared(comparison.overlap)(first, second, words)
    summary, side = layout.split(1)
    with summary:
        control = _summary(first, second, words, real)
    with side:
        _one_word(first, second, comparison.example(words))
    _differences(first, second, real, control)


def _summary(first: Space, second: Space, words: list[str], real: Overlap) -> Control | None:
    findings, control = st.container(), None
    can_retrain = first.history and second.history
    if can_retrain and address.toggle("How much of this is noise?", "control"):
        work = partial(noise.control, first, second, words)
        with show.errors():
            seconds = stability.seconds(first) + stability.seconds(second)
            control = waiting.result("Retraining.", work, "training", seconds=seconds)
    elif can_retrain:
        markup.caption("Between small texts, much of the difference is noise. This measures it.")

    how = "the texts mixed" if control and control.is_mixed else "only the seed changed"
    facts = {
        f"of {len(real.shares):,} frequent words' neighbours are the same": f"{real.mean:.0%}",
        "would be, by chance, in unrelated models": f"{real.unrelated:.1%}",
    }
    if control:
        facts[f"are the same with {how}"] = f"{control.overlap.mean:.0%}"
    with findings:
        drawn = figures.overlaps(real, control.overlap if control else None, f"With {how}")
        show.figure("overlaps", drawn)
        markup.facts(facts)
    if control:
        markup.paragraph(_VERDICTS[control.cause(real)])
        markup.caption("That rests on one retraining, so read a narrow gap with caution.")
    if control and control.settings:
        each = (
            f"{label(name)} {_said(a)} and {_said(b)}" for name, (a, b) in control.settings.items()
        )
        markup.caption(f"Settings that differ: {'; '.join(each)}.")
    return control


def _said(value: object) -> object:
    if isinstance(value, bool):
        return "on" if value else "off"
    return value


def _one_word(first: Space, second: Space, usual: str) -> None:
    word = address.text("Word", "q", usual, width=200)
    components.reveal("word", word)  # it may have been chosen in the table far below
    if not word:
        markup.paragraph("Type a word, to see its neighbours in each model.")
        return
    spaces = first, second
    sides = zip(("first", "second"), st.columns(2), spaces, frame.titles_of(*spaces), strict=True)
    for key, column, space, title in sides:
        with column, show.errors():
            markup.paragraph(markup.word(title))
            show.ranking(key, asking.nearest(space, word), to=partial(show.here, name="q"))


def _differences(first: Space, second: Space, real: Overlap, control: Control | None) -> None:
    markup.subheading("Words that differ most" + (", beyond noise" if control else ""))
    shares = {"Neighbours shared": real.shares}
    if control:
        shares["Shared in the control"] = control.overlap.shares
    changed = comparison.most_changed(real, control.overlap if control else None)
    rows = [
        [
            show.here(word, "q") if at < _SHOWN else word,
            *map(", ".join, real.nearest[word]),
            *(each[word] for each in shares.values()),
            real.places[word],
        ]
        for at, word in enumerate(changed)
    ]
    header = ["Word", *frame.titles_of(first, second), *shares, "Their rank in the other"]
    markup.caption(
        "Neighbours shared run from 0, for none, to 1, for all. "
        f"The last column breaks ties: it is where a word's {real.neighbours} neighbours in one "
        f"model typically come, among {len(real.shares):,}, in the other."
    )
    show.table("differences", header, rows, digits=2, most=_SHOWN)
