"""What Map says beside and beneath its picture."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from embeddings.analysis import axes
from embeddings.analysis.maps import clusters, columns, projection, selection
from embeddings.analysis.maps.clusters import Classes
from embeddings.analysis.maps.faithfulness import faithfulness
from embeddings.analysis.maps.linear import Column, Pairs, Projection
from embeddings.analysis.maps.projection import Options
from embeddings.analysis.maps.selection import Selection
from embeddings.core import limits
from embeddings.core.caching import shared
from embeddings.core.errors import counted, quoted
from embeddings.figures import look, maps
from embeddings.files import spreadsheets
from embeddings.space.space import Space
from embeddings.text import word_lists
from embeddings.ui import address, components, directions, layout, markup, show, waiting
from embeddings.ui.markup import tag

SHORT_LIST = 60
_QUICK_CLASSES = 20
_NAMED = 12  # words of a long list, before "and 30 more"


def _worked_out[T](title: str, is_slow: bool, function: Callable[..., T], *given: Any) -> T | None:
    if is_slow:
        return waiting.result(title, partial(function, *given))
    return shared(function)(*given)


def with_numbers(space: Space, chosen: Selection, options: Options) -> Selection:
    """The words that have a number in each column that is an axis. The rest are named."""
    for axis in options.axes:
        if not isinstance(axis, Column):
            continue
        if blank := [word for word in chosen.words(space) if word not in axis.values]:
            markup.notice(f"Left out, with no number for {axis.name}: {quoted(blank)}.")
            chosen = selection.only(space, chosen, axis.values)
    return chosen


def word_classes(space: Space, chosen: Selection, count: int) -> Classes | None:
    if count < 2:
        return None
    is_slow = count > _QUICK_CLASSES or projection.is_large(space, len(chosen.rows))
    given = space, chosen.rows, count
    return _worked_out("Finding word classes.", is_slow, clusters.word_classes, *given)


def light_up(space: Space, chosen: Selection, sought: str) -> list[int]:
    """List the sought word's true neighbours, and return its place on the map, then theirs."""
    row = space.rows([sought])[0]
    link = show.onward(space.words[row]).html
    if not len(places := np.flatnonzero(chosen.rows == row)):
        absent = f" is word {row + 1:,} of the model, but is not among those on this map."
        components.linked("absent", markup.notice_box(link, absent))
        return []
    near = selection.nearest_on_map(space, chosen.rows, places[0], 8)
    found = [(space.words[chosen.rows[at]], cosine) for at, cosine in near]
    components.linked("chosen", tag("p", "Of this map's words, the most similar to ", link, ":"))
    show.ranking("nearest", found, to=partial(show.here, name="word"))
    return [int(places[0]), *(at for at, _ in near)]


def lassoed(space: Space, chosen: Selection, caught: list[str], count: int) -> None:
    part = selection.only(space, chosen, caught)
    listed = word_lists.write_list(word_lists.WordList(part.group_of(space), part.numbers))
    alone = address.link(source="list", words=listed, word=None)
    said = f"You caught {counted(count, 'word')}"
    if count != len(caught):
        said += f", of which the first {len(caught):,} are kept"
    parts = [tag("p", f"{said}. ", markup.link("Redraw them alone →", alone))]
    parts.append(show.words(caught[:_NAMED]))
    if len(caught) > _NAMED:
        parts.append(tag("p", f"and {len(caught) - _NAMED:,} more", css="ws-caption"))
    components.linked("lasso", *parts)


def where_it_misleads(space: Space, chosen: Selection, drawn: Projection) -> None:
    is_slow = projection.is_large(space, len(chosen.rows))
    found = _worked_out("Checking the map.", is_slow, faithfulness, space, chosen, drawn)
    if not found:
        return
    what = f"of each word's {found.neighbours} true neighbours are its neighbours here"
    if found.neighbours == 1:
        what = "of the words keep their true nearest neighbour here"
    if found.checked < len(chosen.rows):
        what += f", judged on {found.checked:,} words"
    markup.facts({f"{what}; chance gives {found.chance:.1%}": f"{found.kept:.0%}"})
    if found.worst and address.toggle("Show the worst placed", "worst"):
        rows = [[show.here(word, "word") for word in words] for words in found.worst]
        show.table("worst", ["Word", "Should be near", "Is near instead"], rows)


def correlation(options: Options, drawn: Projection) -> None:
    """Of x with y, if either is a column of the visitor's."""
    if not any(isinstance(axis, Column) for axis in options.axes[:2]):
        return
    found = columns.correlation(drawn.points[:, 0], drawn.points[:, 1])
    if not found:
        markup.caption("A correlation needs four words or more, whose numbers differ.")
        return
    pearson = f"Pearson's r of x and y; 95% from {found.low:.2f} to {found.high:.2f}"
    markup.facts(
        {
            pearson: f"{found.pearson:.2f}",
            "Spearman's, of their ranks": f"{found.spearman:.2f}",
            f"is as far as chance usually goes on {len(drawn.points):,} words": (
                f"±{found.chance:.2f}"
            ),
        }
    )


def as_csv(space: Space, chosen: Selection, drawn: Projection, classes: Classes | None) -> bytes:
    words = chosen.words(space)
    table: list[tuple[str, Any]] = [("word", words), *zip("xyz", drawn.points.T, strict=False)]
    if any(chosen.groups):
        table.append(("group", [chosen.groups[label] for label in chosen.labels]))
    if classes:
        table.append(("class", classes.labels + 1))
        table.append(("class name", [classes.names[label] for label in classes.labels]))
    for name, values in chosen.numbers.items():
        table.append((name, [values.get(word, "") for word in words]))
    header, cells = zip(*table, strict=True)
    return spreadsheets.to_csv(header, zip(*cells, strict=True))


def many_groups(groups: Classes) -> None:
    """With more groups than colours, a table stands in for the legend."""
    count = len(groups.names)
    if count <= len(look.PALETTE):
        return
    markup.caption(f"These {count} groups share {len(look.PALETTE)} colours.")
    sizes = np.bincount(groups.labels, minlength=count).tolist()
    rows = list(zip(range(1, count + 1), groups.names, sizes, strict=True))
    show.table("groups", ["No.", "Name", "Words"], rows, height="20rem")


def scores(space: Space, chosen: Selection, options: Options) -> None:
    """Each word's place along each axis that is made of pairs, with its interval."""
    made = {
        letter: axis
        for letter, axis in zip("xyz", options.axes, strict=False)
        if isinstance(axis, Pairs)
    }
    if made and len(chosen.rows) > limits.LIST_WORDS:
        markup.caption(f"A map of up to {limits.LIST_WORDS:,} words also lists their scores.")
    elif made:
        for column, (letter, axis) in zip(st.columns(len(made)), made.items(), strict=True):
            along = axes.direction(space, axis.pairs, axis.method, axis.name)
            with column:
                markup.subheading(along.title)
                placed = axes.scores(space, along, space.vectors[chosen.rows])
                directions.table(f"{letter} scores", along, chosen.words(space), placed)


def without_flattening(space: Space, chosen: Selection) -> None:
    """A short list's similarities, as a heat map and as a tree."""
    if not 2 <= len(chosen.rows) <= SHORT_LIST:
        return
    tree = shared(clusters.tree)(space, chosen.words(space))
    heat, branches = layout.split(1.6)
    with heat:
        cosines = clusters.similarities(space, tree.words)
        height = maps.tree_height(len(cosines))
        show.similarities("similarities", cosines, tree.words, height=height)
    with branches:
        show.figure("tree", maps.dendrogram(tree))
    markup.caption("The heat map and the tree use the full vectors, so flattening loses nothing.")
