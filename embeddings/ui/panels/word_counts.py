"""The Text page's Words: how often each is used, and one word's frequency across the parts."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis.usage import finding, frequency
from embeddings.analysis.usage.parts import UNDIVIDED
from embeddings.core.errors import counted
from embeddings.figures import usage
from embeddings.ui import address, components, layout, markup, show
from embeddings.ui.panels import study
from embeddings.ui.panels.study import Division, Study


def view(studied: Study, bar: DeltaGenerator) -> None:
    with bar:
        phrase = study.phrase(studied)
    picture, side = layout.split()
    with side:
        _list(studied)
    with picture, show.errors():
        division = study.division(studied.text, bar)
        _frequency(studied, phrase, division)
        study.python(studied, f"len(embeddings.concordance(space, {phrase!r}))")


def _list(studied: Study) -> None:
    text = studied.text
    markup.caption(
        f"{counted(len(text.tokens), 'word')}, {len(text.words):,} of them different, in "
        f"{counted(len(text.documents), 'document')}."
    )
    if text.reading.lemmas:
        markup.caption("Words are listed and counted in their dictionary forms.")
    with layout.toolbar():
        containing = address.text("Search the list", "find", width=170)
        order = address.menu("Order", "list", frequency.ORDERS, width=140)
    with show.errors():
        table = frequency.word_list(text, containing, order)
        if table.empty:
            markup.paragraph("No word in this list has ", markup.word(containing), " in it.")
        else:
            study.word_table("words", ["Word", "Uses"], table, height="21rem")


def _frequency(studied: Study, phrase: str, division: Division | None) -> None:
    uses = study.uses(studied, phrase)
    sought = " ".join(finding.tokens_of(studied.text, phrase))
    read = study.link(counted(len(uses), "use"), view="context", q=phrase)
    with st.container():
        components.linked("count", markup.answer(sought, "·", read.html))
        components.reveal("count", phrase)
    if division is None:
        markup.caption(UNDIVIDED)
        return
    parts = division.parts
    found = frequency.frequency(parts, uses)
    show.figure("frequency", usage.frequency(sought, parts, found))
    markup.caption(
        f"Whiskers are 95% intervals from resampling each part's {parts.unit}, if it has several. ",
        " ".join(parts.notes),
    )
    rows = [
        [
            study.link(label, view="context", q=phrase, part=label),
            int(parts.documents[at]),
            int(found.words[at]),
            int(found.uses[at]),
            *study.cells(found.rate[at], found.low[at], found.high[at]),
        ]
        for at, label in enumerate(parts.labels)
    ]
    header = ["Part", "Documents", "Words", "Uses", f"In {frequency.PER:,} words", "95% from", "to"]
    show.table("frequency by part", header, rows, digits=1)
