"""Map's controls for which words to draw, and what colours them."""

import streamlit as st

from embeddings import data
from embeddings.analysis import examples
from embeddings.analysis.maps import projection, selection
from embeddings.analysis.maps.selection import Selection
from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.space.space import Space
from embeddings.text import word_lists
from embeddings.ui import address, asking, markup, uploads

SOURCES = {
    "frequent": "The most frequent",
    "topics": "Topics",
    "list": "My own list",
    "around": "Around some words",
    "random": "A random sample",
    "all": "Every word",
}
_OF_EACH_CENTRE = 20
_WORDS_A_CLASS, _USUAL_CLASSES = 6, 8


def source() -> str:
    default = "list" if address.get("words") else "frequent"
    # An axis that was a column of the visitor's list has no meaning for other words.
    axes = [f"{letter}_from" for letter in "xyz"]
    stale = ["word", "colour", *(name for name in axes if address.get(name).startswith("column"))]
    return address.menu("Words", "source", SOURCES, default, clears=stale, width=190)


def words(space: Space, chosen: str) -> Selection:
    if chosen == "all":
        return selection.most_frequent(space, len(space))
    if chosen in ("frequent", "random"):
        usual = min(len(space), projection.STARTER_MAP_WORDS)
        count = address.number("How many", "count", usual, (1, len(space)), step=500)
        if chosen == "frequent":
            return selection.most_frequent(space, count)
        seed = address.number("Sample", "sample", 0, (0, 9999))
        return selection.random_sample(space, count, seed)
    if chosen == "around":
        return _around(space)
    return _topics(space) if chosen == "topics" else _own_list(space)


def _around(space: Space) -> Selection:
    default = examples.words(space, "coffee", "guitar", "river", "doctor")
    centres = asking.words(space, "Around", "around", default)
    if len(centres) > limits.CENTRES:
        raise InputError(f"Give at most {limits.CENTRES} words to find neighbours of.")
    return selection.around(space, centres, _OF_EACH_CENTRE)


def _topics(space: Space) -> Selection:
    titles = {topic: topic for topic in data.TOPICS}
    chosen = address.several("Topics", "topics", titles, ",".join(list(titles)[:5]))
    groups = {word: topic for topic in chosen for word in data.TOPICS[topic]}
    asking.known(space, groups)
    return selection.listed(space, groups)


def _own_list(space: Space) -> Selection:
    def tidy(text: str) -> str:
        return word_lists.write_list(word_lists.read_list(text, space.find))

    topics = "Drinks", "Animals", "School"
    example = {word: topic for topic in topics for word in data.TOPICS[topic][:6]}
    if not examples.has(space, *example):
        example = dict.fromkeys(examples.words(space, *example), word_lists.UNGROUPED)
    typed = address.area("Your words", "words", word_lists.write_groups(example), height=130)
    with st.expander("Upload a list", type="compact"):
        uploads.into_address("A list of words", "words", tidy)
    listed = word_lists.read_list(typed, space.find)
    if listed.notes:
        markup.caption(" ".join(listed.notes))
    asking.known(space, listed.groups)
    return selection.listed(space, listed.groups, listed.numbers)


def colouring_column(chosen: Selection) -> str | None:
    """The column of the visitor's table that colours the words, if any does."""
    if not chosen.numbers:
        return None
    titles = {"groups": "Groups or classes"} | {f"column {name}": name for name in chosen.numbers}
    default = "groups" if len(chosen.groups) > 1 or address.get("classes") else list(titles)[1]
    picked = address.menu("Colour by", "colour", titles, default)
    return None if picked == "groups" else titles[picked]


def classes(chosen: Selection) -> int:
    """How many word classes to find. Words that come in groups need none."""
    usual = min(_USUAL_CLASSES, len(chosen.rows) // _WORDS_A_CLASS)
    if len(chosen.groups) > 1 or usual < 2:
        usual = 0
    return address.number("Word classes", "classes", usual, (0, limits.WORD_CLASSES))
