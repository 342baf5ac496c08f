"""What the Text page's views share: whose text is shown, its word, and how it is divided."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis.usage import example, finding, parts, sources
from embeddings.analysis.usage.concordance import NO_RARE_WORDS
from embeddings.analysis.usage.finding import Uses
from embeddings.analysis.usage.kept import Text, kept_text
from embeddings.analysis.usage.parts import Parts
from embeddings.core import limits
from embeddings.core.caching import shared
from embeddings.core.errors import InputError, quoted
from embeddings.space.space import Space
from embeddings.text import samples
from embeddings.text.vocabulary import telling_words
from embeddings.ui import address, components, layout, markup, show, shown, visitor, waiting

_FROM_THE_START = {"line": None, "part": None}  # what a new word or division makes stale
_LISTED = 200  # rows of a long table that are on screen


@dataclass(frozen=True)
class Study:
    space: Space
    text: Text
    is_example: bool


@dataclass(frozen=True)
class Division:
    parts: Parts
    arguments: str  # that give these parts in Python
    settings: DeltaGenerator  # where a view may add its own


def choose(space: Space) -> Study | None:
    """The model's text if this visitor may read it, and otherwise the example, once it is made."""
    if space.card.shows_sentences_to(visitor.identity()):
        with st.spinner("Opening the text"):
            return Study(space, kept_text(space), is_example=False)
    if space.history is None:
        why = " came without its text."
    elif space.card.owner is None:
        option = markup.command("--share-sentences")
        why = markup.html(" keeps its text private, as it was trained without ", option, ".")
    else:
        why = " keeps its text private, unless whoever trained it shares the sentences."
    said = markup.tag(
        "p",
        markup.tag("strong", "This is an example: two made-up newspapers. "),
        markup.word(space.card.title),
        why,
        " Train on ",
        markup.link("your own text", address.link("train")),
        " or on the ",
        markup.link("State of the Union", address.link("train", text="state-union")),
        ".",
        css="ws-example",
    )
    components.linked("example", said)
    shown.run().model_title = samples.DATED  # or a pinned view would be put down to the model
    made = waiting.result("Making the example.", partial(example.model), seconds=1)
    return None if made is None else Study(made, kept_text(made), is_example=True)


def phrase(study: Study) -> str:
    usual = example.WORD if study.is_example else shared(_telling_word)(study.space)
    return address.text("Word or phrase", "q", usual, width=160, **afresh("q"))


def _telling_word(space: Space) -> str:
    return telling_words(space.words, 1)[0]


def afresh(name: str) -> dict[str, Any]:
    """Options for a control whose change starts the concordance from its first line."""
    return {"change": lambda new: address.put(**{name: new}, **_FROM_THE_START)}


def link(text: object, **changes: object) -> show.Link:
    """A link to another word or view of the same text, divided in the same way."""
    fresh = {**_FROM_THE_START, "together": None, **changes}
    return show.Link(str(text), address.link(None, **fresh))


def division(text: Text, bar: DeltaGenerator) -> Division | None:
    """The controls that divide the text, if it has anything to be divided by."""
    if not (columns := sources.columns(text)):
        return None
    stale = ["cuts", "groups", *_FROM_THE_START]
    with bar:
        by = address.menu("Divide by", "by", columns, clears=stale, width=140)
    with bar, (settings := layout.settings()):
        options = _ranges(text, by) if sources.is_ordered(text, by) else _groups(text, by)
    arguments = ", ".join(f"{name}={value!r}" for name, value in {"by": by, **options}.items())
    return Division(shared(parts.divide)(text, by, **options), arguments, settings)


def _ranges(text: Text, by: str) -> dict[str, Any]:
    has_cuts, span = bool(address.get("cuts").strip()), (2, limits.PARTS)
    bins = address.slider(
        "Number of parts", "bins", parts.USUAL_BINS, span, disabled=has_cuts, **afresh("bins")
    )
    typed = address.text("Or begin new parts at", "cuts", **afresh("cuts"))
    low, high = sources.span(text, by)
    markup.caption(markup.word(by), f" runs from {low} to {high}. Put commas between the cuts.")
    if cuts := [cut.strip() for cut in typed.split(",") if cut.strip()]:
        return {"cuts": cuts}
    return {} if bins == parts.USUAL_BINS else {"bins": bins}


def _groups(text: Text, by: str) -> dict[str, Any]:
    usual = "\n".join(shared(parts.largest)(text, by))
    typed = address.area("One part to a line", "groups", usual, height=200, **afresh("groups"))
    markup.caption("Delete a line to leave it out. Join values as in: Early = Truman + Kennedy")
    if typed == usual:
        return {}
    return {"groups": [line.strip() for line in typed.splitlines() if line.strip()]}


def word_table(
    key: str, header: Sequence[str], table: pd.DataFrame, digits: int = 4, height: str = "none"
) -> None:
    """A long table, in which a click on a word of the first column makes it the page's word."""
    rows = list(zip(*(table[name].tolist() for name in table.columns), strict=True))
    rows[:_LISTED] = [(link(word, q=word), *rest) for word, *rest in rows[:_LISTED]]
    show.table(key, header, rows, digits=digits, height=height, most=_LISTED)


def python(study: Study, *lines: str) -> None:
    """The example is no model in the library, so there is no Python that loads it."""
    if study.is_example:
        markup.caption(samples.SAMPLES[samples.DATED].description)
    else:
        show.python(study.space, *lines)


def uses(study: Study, phrase: str, together: str = "") -> Uses:
    """The uses of a phrase. A word that the text lacks is an error, with close spellings."""
    found = finding.find(study.text, phrase, together)
    if study.text.lacks_rare_words:
        markup.caption(NO_RARE_WORDS)
    if not len(found) and (lacking := finding.lacking(study.text, phrase, together)):
        error = study.space.unknown(lacking)
        whose = "The example" if study.is_example else "This text"
        error.sentence = f"{whose} has no use of {quoted(lacking)}."
        if dropped := [word for word in lacking if word in _stop_list(study.text)]:
            said = f"Leave out {quoted(dropped)}: stop words were dropped when the text was read."
            raise InputError(said)
        if study.text.reading.phrases:
            error.sentence += " Try *word*, which also finds a word inside a joined phrase."
        raise error
    return found


def _stop_list(text: Text) -> tuple[str, ...]:
    return () if text.reading.stop_words else text.reading.stop_list or ()


def cells(*numbers: float) -> list[float | str]:
    """Numbers for a table, in which an interval that cannot be had is left blank."""
    return ["" if math.isnan(number) else float(number) for number in numbers]
