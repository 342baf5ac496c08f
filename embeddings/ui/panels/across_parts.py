"""The Text page's Across parts: how one word's meaning differs, and which words differ most."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis.usage import contexts, differences, finding, meaning, quoting, sources
from embeddings.analysis.usage.contexts import FEWEST_USES, MOST_USES, WINDOW
from embeddings.analysis.usage.differences import LEVEL
from embeddings.analysis.usage.meaning import Meaning
from embeddings.analysis.usage.parts import UNDIVIDED, Parts
from embeddings.core.errors import InputError, counted, quoted
from embeddings.figures import usage
from embeddings.figures.look import colour
from embeddings.files.spreadsheets import to_csv
from embeddings.ui import address, components, layout, markup, show, shown, waiting
from embeddings.ui.markup import Html, tag
from embeddings.ui.panels import concordance, likeness, study
from embeddings.ui.panels.study import Study

_MORE = {
    "sentences": "Typical sentences",
    "similarity": "Similarity",
    "differences": "Words that differ most",
}
_TOKENS_A_SECOND = 500_000  # roughly, so that a short job can pass a long one
_SUGGESTED = 8
_QUOTED = 220  # characters on each side of the word in a typical sentence


def view(studied: Study, bar: DeltaGenerator) -> None:
    space, word_box = studied.space, bar.container(width=160)
    if (division := study.division(studied.text, bar)) is None:
        raise InputError(UNDIVIDED)
    parts = division.parts
    with division.settings:
        stop_words = address.toggle("Test stop words", "stop_words", True)
    seconds = len(studied.text.tokens) / _TOKENS_A_SECOND
    learning, testing = (
        partial(contexts.way_back, space),
        partial(differences.between, space, parts, stop_words=stop_words),
    )
    way_back = waiting.result("Learning from the contexts.", learning, seconds=seconds / 5)
    ranked = waiting.result("Testing every word.", testing, seconds=seconds)
    with word_box:
        usual = "" if ranked is None else _first_word(studied, ranked)
        typed = address.text("Word", "q", usual, **study.afresh("q"))
    found = None
    if way_back is not None and (typed or ranked is not None):
        with show.errors():
            found = meaning.meaning(space, parts, _word(studied, typed), way_back)
            _one_word(studied, parts, found, ranked)
    with st.container():
        more = address.choice("Look further", "more", _MORE)
        with show.errors():
            if more == "differences" and ranked is not None:
                _ranking(parts, ranked)
            elif more == "sentences" and found and found.senses:
                _typical(studied, parts, found)
            elif more == "similarity" and found and found.senses:
                likeness.section(space, parts, found.senses)
        components.reveal("more", more)
    arguments = division.arguments if stop_words else f"{division.arguments}, stop_words=False"
    study.python(studied, f"embeddings.differences(space, {arguments})")


def _first_word(studied: Study, ranked: pd.DataFrame) -> str:
    """The word that differs most, passing over stop words, whose neighbours say little."""
    dull = differences.stop_words_of(studied.space)
    return str(next((word for word in ranked.word if word not in dull), ranked.word[0]))


def _word(studied: Study, typed: str) -> str:
    """The model's spelling of what was typed."""
    uses = study.uses(studied, typed)
    numbers = np.unique(studied.text.tokens[uses.starts])
    if len(numbers) != 1 or (uses.ends - uses.starts > 1).any():
        raise InputError(f"Give one word here. For {quoted([typed])}, see Words or In context.")
    if numbers[0] >= len(studied.space):
        raise InputError(
            f"With {counted(len(uses), 'use')}, {quoted([typed])} is too rare to compare. "
            "In context shows every use."
        )
    return studied.space.words[int(numbers[0])]


def _one_word(studied: Study, parts: Parts, found: Meaning, ranked: pd.DataFrame | None) -> None:
    with st.container():
        if ranked is not None:
            markup.paragraph(_verdict(studied, found.word, parts, ranked))
        components.reveal("word", found.word)
    picture, side = layout.split(1.35)
    with side:
        _neighbours(parts, found)
        if ranked is not None:
            _suggestions(ranked)
    with picture:
        if len(found.senses) < 2:
            markup.notice(
                f"A path needs two parts with {FEWEST_USES} uses each. Try fewer parts, or a more "
                "frequent word."
            )
        else:
            stops = [sense.part for sense in found.senses]
            drawn = usage.path(found.word, parts, stops, meaning.path(studied.space, found.senses))
            show.figure("path", drawn, to=lambda word: study.link(word, q=word))
    markup.caption(
        f"Each use is the sum of the vectors within {WINDOW} words of it, and each part's uses are "
        "averaged and placed among the words that it has. A word takes the colour of the part that "
        f"it is nearest. Of a frequent word, {MOST_USES:,} uses are taken, evenly spread. ",
        " ".join(parts.notes),
    )


def _verdict(studied: Study, word: str, parts: Parts, ranked: pd.DataFrame) -> Html:
    rows = np.flatnonzero(ranked.word.array == word)
    if not len(rows) and word in differences.stop_words_of(studied.space):
        return markup.html(markup.word(word), " is a stop word that was not tested.")
    if not len(rows):
        return markup.html(
            markup.word(word), " is not used often enough in two parts to be tested."
        )
    p, q = float(ranked.p.iloc[rows[0]]), float(ranked.q.iloc[rows[0]])
    if q <= LEVEL:
        said = (
            f" is used differently in these parts: shuffling the {parts.unit} seldom does as much"
        )
    elif p <= LEVEL:
        said = f" may differ, but among {len(ranked):,} words chance would give some like it"
    else:
        said = " differs no more than by chance, so read what follows as noise"
    return markup.html(markup.word(word), f"{said} (p = {p:.2g}, q = {q:.2g}).")


def _uses(parts: Parts, found: Meaning, part: int) -> Html:
    label, count = parts.labels[part], counted(found.uses[part], "use")
    read = study.link(count, view="context", q=found.word, part=label)
    return markup.html(markup.word(label), " · ", read.html)


def _title(parts: Parts, found: Meaning, part: int) -> Html:
    shade = colour([sense.part for sense in found.senses].index(part))
    key = tag("span", "◆ ", style=f"color: {shade}", aria_hidden="true")
    return tag("p", key, _uses(parts, found, part))


def _neighbours(parts: Parts, found: Meaning) -> None:
    near = {sense.part: sense.neighbours for sense in found.senses}
    blocks = []
    for part, neighbours in near.items():
        links = (study.link(word, q=word).html for word, _ in neighbours)
        blocks.append(tag("div", _title(parts, found, part), markup.chips(links, "ws-small")))
    if few := [_uses(parts, found, part) for part in range(len(parts.labels)) if part not in near]:
        said = f"Too few to say, as it takes {FEWEST_USES}: ", markup.joined(few, "; "), "."
        blocks.append(tag("p", *said, css="ws-caption"))
    components.themed("neighbours", tag("div", *blocks, css="ws-senses"))
    listed = [
        [label, found.uses[part], ", ".join(word for word, _ in near.get(part, []))]
        for part, label in enumerate(parts.labels)
    ]
    shown.record(shown.Table("neighbours", ["Part", "Uses", "Neighbours"], listed))
    rows = [[parts.labels[part], *each] for part in near for each in near[part]]
    if rows:
        show.csv("neighbours", partial(to_csv, ["Part", "Word", "Similarity"], rows))


def _suggestions(ranked: pd.DataFrame) -> None:
    first = np.flatnonzero(ranked.q.to_numpy() <= LEVEL)[:_SUGGESTED]
    if words := list(ranked.word.array[first]):
        links = markup.joined((study.link(word, q=word).html for word in words), ", ")
        whole = markup.link("See them all", address.link(None, more="differences"))
        said = tag("p", "Differing most: ", links, ". ", whole, ".", css="ws-suggestions")
        components.themed("suggestions", said)


def _typical(studied: Study, parts: Parts, found: Meaning) -> None:
    text, cards = studied.text, []
    uses = finding.Uses.of_words(np.concatenate([sense.typical for sense in found.senses]))
    quotations = quoting.quote(text, uses, _QUOTED, whole_paragraph=False)
    citations = sources.citations(text, uses.starts)
    concordance.record("typical", text, quotations, citations)
    quotes = [
        tag("blockquote", concordance.marked(each), tag("footer", sources.in_brief(text, cited)))
        for each, cited in zip(quotations, citations, strict=True)
    ]
    for sense in found.senses:
        own = np.flatnonzero(parts.part_at(uses.starts) == sense.part)
        cards.append(tag("div", _title(parts, found, sense.part), *(quotes[at] for at in own)))
    components.themed("typical", tag("div", *cards, css="ws-cards ws-typical"))


def _ranking(parts: Parts, ranked: pd.DataFrame) -> None:
    table, side = layout.split(1.35)
    with table:
        study.word_table("differences", ["Word", "Distance", "p", "q"], ranked, height="24rem")
    with side:
        markup.facts(
            {
                f"words have {FEWEST_USES} uses in two parts, and were tested": f"{len(ranked):,}",
                f"differ beyond chance (q ≤ {LEVEL})": f"{(ranked.q <= LEVEL).sum():,}",
            }
        )
        markup.caption(
            "Distance is how far apart a word's average contexts are, less all that chance could "
            f"well explain. p is how often shuffling whole {parts.unit} between the parts sets "
            "them as far apart. q allows for testing so many words: of those with "
            f"q ≤ {LEVEL}, expect one in twenty at most to be a false alarm."
        )
        markup.caption(
            "A word can differ because its topic or its company changed, and not its sense. Read "
            "its sentences before you conclude."
        )
