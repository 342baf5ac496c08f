"""Map: many words at once, labelled like a street map."""

from functools import partial

import streamlit as st

from embeddings.analysis.maps import columns, projection
from embeddings.analysis.maps.clusters import Classes
from embeddings.analysis.maps.linear import Projection
from embeddings.analysis.maps.projection import METHODS, Options
from embeddings.analysis.maps.selection import Selection
from embeddings.core.caching import shared
from embeddings.figures import maps
from embeddings.figures.maps import Cloud
from embeddings.server import routes
from embeddings.space.space import Space
from embeddings.ui import address, components, frame, layout, markup, show, state, waiting
from embeddings.ui.panels import map_findings, map_layout, mapping
from embeddings.ui.state import Key


def laid_out(space: Space, chosen: Selection, options: Options) -> Projection | None:
    """The map that was asked for or, while a worker lays it out, PCA's if that is quick."""
    projection.check(len(chosen.rows), options)
    if ready := projection.ready_made(space, chosen.rows, options):
        return ready
    is_large = projection.is_large(space, len(chosen.rows))
    if is_large or METHODS[options.method].is_iterative:
        work = partial(projection.lay_out, space, chosen.rows, options)
        ready = waiting.result("Drawing the map.", work, "maps")
        if ready or is_large:
            return ready
        markup.caption("Meanwhile, here are the same words by PCA.")
        options = Options("pca", options.dimensions)
    return shared(projection.lay_out)(space, chosen.rows, options)


def draw(space: Space, cloud: Cloud, lit: list[int], options: Options) -> None:
    routes.publish(cloud.digest, cloud.data)
    figure = maps.word_map(cloud, lit, to_scale=METHODS[options.method].is_to_scale)
    event = components.plot("map", figure)
    if "word" in event:
        address.follow(address.link(word=event["word"]))
    if "lasso" in event:
        state.put(Key.LASSO, (cloud.digest, space.resolve(event["lasso"])[0], event["count"]))


def main(space: Space) -> None:
    with layout.toolbar():
        source = mapping.source()
        sought = address.text("Find a word", "word", type="search", width=155)
        method = map_layout.method(source)
        dimensions = map_layout.dimensions()
        settings = layout.settings()
    picture, side = layout.split(2.8)
    with side:
        picked = st.container()
        chosen = mapping.words(space, source)
        column = mapping.colouring_column(chosen)
        options = map_layout.options(space, chosen, method, dimensions, settings)
    with settings:
        class_count = mapping.classes(chosen)
    if options is None:
        with picture:
            markup.paragraph("Type a pair of this model's words for each axis, such as opposites.")
        return

    with picture, st.container():
        chosen = map_findings.with_numbers(space, chosen, options)
        drawn = laid_out(space, chosen, options)
        if drawn is None:
            return
        classes = map_findings.word_classes(space, chosen, class_count)
    groups = classes or Classes(chosen.labels, chosen.groups)
    if column:
        groups = columns.bands(chosen.words(space), chosen.numbers[column])
    cloud = shared(maps.cloud)(space, chosen, drawn, groups, in_order=bool(column))
    lit: list[int] = []
    with picked, show.errors():
        map_findings.correlation(options, drawn)
        lit = map_findings.light_up(space, chosen, sought) if sought else []
    table = partial(map_findings.as_csv, space, chosen, drawn, classes)
    with picture, show.fuller_csv("map", table):
        draw(space, cloud, lit, options)
    digest, caught, count = state.get(Key.LASSO, (None, [], 0))
    if digest == cloud.digest and caught:
        with picked:
            map_findings.lassoed(space, chosen, caught, count)
    if METHODS[method].seeks_neighbours:
        with side:
            map_findings.where_it_misleads(space, chosen, drawn)
    map_findings.many_groups(groups)
    map_findings.scores(space, chosen, options)
    map_findings.without_flattening(space, chosen)
    show.python(space, *shared(map_layout.python)(space, chosen, options))


main(frame.start("Map", "Each dot is a word, near those it is like. Zoom in, or click one."))
