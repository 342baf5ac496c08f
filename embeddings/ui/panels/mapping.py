"""The Map page's controls: which words to draw, and how."""

from dataclasses import replace

import streamlit as st

from embeddings import data
from embeddings.analysis import examples
from embeddings.analysis.maps import projection, selection
from embeddings.analysis.maps.projection import Options
from embeddings.analysis.maps.selection import Selection
from embeddings.core.errors import InputError
from embeddings.figures.look import PALETTE
from embeddings.space.expressions import write
from embeddings.space.space import Space
from embeddings.text import word_lists
from embeddings.ui import address, asking, uploads

SOURCES = {
    "frequent": "The most frequent",
    "topics": "Topics",
    "list": "My own list",
    "around": "Neighbours of some words",
    "random": "A random sample",
    "all": "The whole vocabulary",
}
_MOST_CENTRES = 10
_SEEDS = 0, 9999


def source() -> str:
    default = "list" if address.get("words") else "frequent"
    return address.menu("Words", "source", SOURCES, default, clears=["word"], width=230)


def words(space: Space, chosen: str) -> Selection:
    if chosen == "all":
        return selection.most_frequent(space, len(space))
    if chosen in ("frequent", "random"):
        usual = min(len(space), projection.STARTER_MAP_WORDS)
        count = address.number("How many", "count", usual, (1, len(space)), step=500)
        if chosen == "frequent":
            return selection.most_frequent(space, count)
        return selection.random_sample(space, count, address.number("Sample", "sample", 0, _SEEDS))
    if chosen == "around":
        default = examples.words(space, "coffee", "guitar", "river", "doctor")
        centres = asking.words(space, "Around", "around", default)
        if len(centres) > _MOST_CENTRES:
            raise InputError(f"Give at most {_MOST_CENTRES} words to find neighbours of.")
        return selection.around(space, centres, 20)
    groups = _topics() if chosen == "topics" else _own_list(space)
    asking.known(space, groups)
    return selection.listed(space, groups)


def _topics() -> dict[str, str]:
    titles = {topic: topic for topic in data.TOPICS}
    chosen = address.several("Topics", "topics", titles, ",".join(list(titles)[:5]))
    return {word: topic for topic in chosen for word in data.TOPICS[topic]}


def _own_list(space: Space) -> dict[str, str]:
    def tidy(text: str) -> str:
        return word_lists.write_groups(word_lists.read_groups(text, space.find))

    topics = "Drinks", "Animals", "School"
    example = {word: topic for topic in topics for word in data.TOPICS[topic][:6]}
    if not examples.has(space, *example):
        example = dict.fromkeys(examples.words(space, *example), word_lists.UNGROUPED)
    typed = address.area("Your words", "words", word_lists.write_groups(example), height=130)
    with st.expander("Upload a list", type="compact"):
        uploads.into_address("A list of words", "words", tidy)
    return word_lists.read_groups(typed, space.find)


def method(chosen: str) -> str:
    titles = {name: each.title for name, each in projection.METHODS.items()}
    return address.choice(
        "Layout", "method", titles, "umap" if chosen in ("frequent", "random") else "pca"
    )


def axes(space: Space, dimensions: int) -> tuple[str, ...]:
    pairs = zip("xyz"[:dimensions], examples.opposites(space), strict=False)
    return tuple(
        address.text(f"{name} axis", name, write([(1, a), (-1, b)])) for name, (a, b) in pairs
    )


def options(space: Space, name: str, dimensions: int, own_axes: tuple[str, ...]) -> Options:
    """The chosen method's own settings."""
    usual = Options(name, dimensions, axes=own_axes)
    if name == "pca":
        span = 1, max(3, min(space.dimensions, 50))
        numbered = enumerate("xyz"[:dimensions], 1)
        chosen = [
            address.slider(f"Component on {axis}", f"pc{axis}", n, span) for n, axis in numbered
        ]
        return replace(usual, components=tuple(chosen))
    if name == "tsne":
        perplexity = address.slider("Perplexity", "perplexity", int(usual.perplexity), (1, 100))
        return replace(usual, perplexity=perplexity, seed=address.number("Seed", "seed", 0, _SEEDS))
    if name == "umap":
        count = address.slider("Neighbours", "neighbours", usual.n_neighbors, (2, 100))
        gap = address.slider("Minimum distance", "gap", usual.min_dist, (0.0, 1.0), step=0.05)
        return replace(
            usual, n_neighbors=count, min_dist=gap, seed=address.number("Seed", "seed", 0, _SEEDS)
        )
    return usual


def classes(chosen: Selection) -> int:
    usual = 0 if len(chosen.groups) > 1 or len(chosen.rows) < 12 else min(8, len(chosen.rows) // 6)
    return address.slider("Word classes", "classes", usual, (0, len(PALETTE)))


def python(space: Space, chosen: Selection, given: Options) -> list[str]:
    """The lines that draw the same map."""
    count = len(chosen.rows)
    is_prefix = (
        count > 50
        and chosen.rows[-1] == count - 1
        and bool((chosen.rows[1:] > chosen.rows[:-1]).all())
    )
    names = "method", "dimensions", *projection.METHODS[given.method].options
    arguments = ", ".join(f"{name}={getattr(given, name)!r}" for name in names)
    listing = f"space.words[:{count}]" if is_prefix else repr(chosen.words(space))
    return [f"words = {listing}", f"embeddings.project(space, words, {arguments})"]
