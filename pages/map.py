"""Map: many words at once, labelled like a street map."""

from functools import partial

import numpy as np
import streamlit as st

from embeddings.analysis.maps import clusters, projection, selection
from embeddings.analysis.maps.faithfulness import faithfulness
from embeddings.analysis.maps.projection import Options, Projection
from embeddings.core.caching import shared
from embeddings.figures import maps
from embeddings.files import spreadsheets
from embeddings.server import routes
from embeddings.text import word_lists
from embeddings.ui import address, components, frame, layout, markup, show, state, waiting
from embeddings.ui.markup import tag
from embeddings.ui.panels import mapping
from embeddings.ui.state import Key

SHORT_LIST = 60

space = frame.start(
    "Map",
    "Every dot is a word, placed near those it is like. Zoom in for more labels; click a word to "
    "light up its true neighbours.",
)


def laid_out() -> Projection:
    """The map that was asked for or, while a worker lays it out, PCA's."""
    projection.check(len(chosen.rows), options)
    quick = options
    if projection.METHODS[method].is_slow:
        work = partial(projection.lay_out, space, chosen.rows, options)
        ready = projection.ready_made(space, chosen.rows, options)
        if ready := ready or waiting.result("Drawing the map.", work, "maps"):
            return ready
        markup.caption("Meanwhile, here are the same words by PCA.")
        quick = Options("pca", dimensions)
    with st.spinner("Drawing the map"):
        return shared(projection.lay_out)(space, chosen.rows, quick)


def light_up() -> list[int]:
    """List the sought word's true neighbours, and return its place on the map, then theirs."""
    row = space.rows([sought])[0]
    link = show.onward(space.words[row]).html
    if not len(places := np.flatnonzero(chosen.rows == row)):
        absent = f" is word {row + 1:,} of the model, but is not among those on this map."
        components.linked("absent", markup.notice_box(link, absent))
        return []
    near = selection.nearest_on_map(space, chosen.rows, places[0], 8)
    rows = [[show.here(space.words[chosen.rows[at]], "word"), cosine] for at, cosine in near]
    components.linked("chosen", tag("p", "Truly nearest to ", link, " on this map:"))
    show.table("nearest", ["Word", "Similarity"], rows, bars=1, digits=2)
    return [int(places[0]), *(at for at, _ in near)]


def lassoed(caught: list[str], count: int) -> None:
    alone = address.link(source="list", words=word_lists.write_words(caught), word=None)
    cut = f", of which the first {len(caught):,} are kept" * (count != len(caught))
    line = tag("p", f"You caught {count} words{cut}. ", markup.link("Redraw them alone →", alone))
    components.linked("lasso", line, show.words(caught[:12]))


def where_it_misleads() -> None:
    with st.spinner("Checking the map"):
        found = shared(faithfulness)(space, chosen, drawn)
    if found:
        sample = f", judged on {found.checked:,} words" * (found.checked < len(chosen.rows))
        what = f"of each word's {found.neighbours} true neighbours are its neighbours here{sample}"
        markup.facts({what: f"{found.kept:.0%}"})
        if found.worst and address.toggle("Show the worst placed", "worst"):
            rows = [[show.here(word, "word") for word in words] for words in found.worst]
            show.table("worst", ["Word", "Should be near", "Is near instead"], rows)


def coordinates() -> bytes:
    rows = zip(chosen.words(space), *drawn.points.T, strict=True)
    return spreadsheets.to_csv(["word", *"xyz"[:dimensions]], rows)


with layout.toolbar():
    source = mapping.source()
    method = mapping.method(source)
    dimensions = int(address.choice("View", "dimensions", {"2": "2D", "3": "3D"}))
    sought = address.text("Find a word", "word", type="search", width=200)
    settings = layout.settings()
picture, side = layout.split(2.8)
with side:
    picked = st.container()
    own_axes = mapping.axes(space, dimensions) if method == "axes" else ()
    chosen = mapping.words(space, source)
with settings:
    classes, options = mapping.classes(chosen), mapping.options(space, method, dimensions, own_axes)

lit: list[int] = []
with picked, show.errors():
    lit = light_up() if sought else []
with picture:
    with st.container():
        drawn = laid_out()
        with st.spinner("Colouring the map"):
            cloud = shared(maps.cloud)(space, chosen, drawn, classes)
    routes.publish(cloud.digest, cloud.data)
    event = components.plot("map", maps.word_map(cloud, lit, to_scale=method == "pca"))
if "word" in event:
    address.follow(address.link(word=event["word"]))
if "lasso" in event:
    state.put(Key.LASSO, (cloud.digest, space.resolve(event["lasso"])[0], event["count"]))
if (lasso := state.get(Key.LASSO)) and lasso[0] == cloud.digest and lasso[1]:
    with picked:
        lassoed(*lasso[1:])
with side:
    where_it_misleads()
    show.csv("map", coordinates, "Coordinates as CSV")

if 2 <= len(chosen.rows) <= SHORT_LIST:
    tree = shared(clusters.tree)(space, chosen.words(space))
    heat, branches = layout.split(1.6)
    with heat:
        cosines = clusters.similarities(space, tree.words)
        show.similarities(
            "similarities", cosines, tree.words, height=maps.tree_height(len(cosines))
        )
    with branches:
        show.figure("tree", maps.dendrogram(tree))
    markup.caption(
        "The heat map and the tree use the full vectors, so nothing is lost to flattening."
    )
show.python(space, *shared(mapping.python)(space, chosen, options))
