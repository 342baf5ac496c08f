"""Neighbours: the words nearest to a word or an expression, and other questions about them."""

from collections.abc import Sequence

from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis import examples, neighbours, strips
from embeddings.figures import explore
from embeddings.space.expressions import parse, quote, write
from embeddings.space.space import METRICS, Query, Space
from embeddings.ui import address, asking, components, frame, layout, markup, show
from embeddings.ui.markup import tag
from embeddings.ui.panels import searching, trust, vectors


def ask(space: Space, label: str, example: str) -> str:
    (word,) = examples.words(space, example)
    return address.text(label, "q", quote(word), width=225)


def point_a_list_onward(space: Space, typed: str) -> None:
    """If several words were typed where one is wanted, link to the views that take them."""
    words = space.resolve(vectors.listed(space, typed))[0]
    if len(words) < 2 or all(space.find(word) for _, word in parse(typed, space.find)):
        return
    two = address.link(view="pair", q=quote(words[0]), other=quote(words[1]))
    every = address.link(view="vectors", q=typed)
    links = markup.link("Two words", two), " or ", markup.link("Vectors", every)
    said = "This box takes one word or expression. To compare several words, see "
    components.linked("list", markup.notice_box(said, *links, "."))


def nearest(space: Space, bar: DeltaGenerator) -> None:
    with bar:
        typed, search = ask(space, "Word or expression", "banana"), searching.settings(space)
    point_a_list_onward(space, typed)
    query, found = search.run(space, typed)
    words = [word for word, _ in found]
    picture, side = layout.split()
    with picture:
        points = neighbours.neighbourhood(space, query, words)
        show.figure("neighbourhood", explore.neighbourhood(query, words, points))
        markup.caption(
            f"A flat shadow of {space.dimensions} dimensions; the table has the true order. "
            "Opposites are used in similar ways, so they are often neighbours."
        )
    with side:
        table: dict[str, Sequence[object]] = {"Word": list(map(show.onward, words))}
        table[METRICS[search.metric].capitalize()] = [score for _, score in found]
        table |= trust.columns(space, words)
        rows = list(zip(*table.values(), strict=True))
        height = "calc(100vh - 16.5rem)"
        show.table("neighbours", list(table), rows, bars=1, digits=2, height=height)
    if space.history is not None and query.word and not query.guessed:
        trust.panel(space, space.history, query.word, words)
    show.python(space, search.code(typed))


def numbers(space: Space, bar: DeltaGenerator) -> None:
    with bar:
        typed, search = ask(space, "Word, list or expression", "banana"), searching.settings(space)
    listed = vectors.listed(space, typed)
    if not listed:
        query, found = search.run(space, typed)
        is_unit = search.metric == "cosine"
        working = strips.of_query(space, query, [word for word, _ in found], unit=is_unit)
        remark = "What you typed is at the top, and then its nearest words in order."
        if is_unit and not query.word:
            remark += " Each word is scaled to length 1 before it is added."
        vectors.show_strips(space, working, remark)
        show.python(space, search.code(typed))
    elif words := asking.known(space, listed):
        vectors.show_list(space, words)


def senses(space: Space, bar: DeltaGenerator) -> None:
    with bar:
        typed = ask(space, "Word or expression", "mouse")
        count = address.slider("Groups", "groups", 2, (2, 5), width=115)
    point_a_list_onward(space, typed)
    query = asking.query(space, typed)
    groups = neighbours.senses(space, query, count)
    picture, side = layout.split()
    with picture:
        points = neighbours.neighbourhood(space, query, [word for each in groups for word in each])
        show.figure("senses", explore.senses(query, groups, points))
    with side:
        lists("groups", {f"Group {at}": group for at, group in enumerate(groups, 1)})
        markup.caption(
            "One vector has to serve all of a word's meanings. These groups are near it but far "
            "from each other. A word with one meaning splits too, so judge them yourself."
        )
    python(space, "senses", code(query), str(count))


def pair(space: Space, bar: DeltaGenerator) -> None:
    one, other = map(quote, examples.words(space, "hot", "cold"))
    with bar:
        one = address.text("First", "q", one, width=170)
        other = address.text("Second", "other", other, width=170)
    point_a_list_onward(space, one)
    first, second = asking.query(space, one), asking.query(space, other)
    found = neighbours.compare(space, first, second)
    picture, side = layout.split(1.3)
    with picture:
        show.figure("angle", explore.angle(first, second, found.degrees))
        (u, v), dot = found.lengths, found.dot
        markup.caption(
            f"Similarity = cosine = dot product ÷ lengths = {dot:.4f} ÷ ({u:.4f} × {v:.4f}) = "
            f"{found.cosine:z.4f}. Both are drawn at length 1."
        )
    with side:
        markup.facts(
            {
                f"similarity, at {found.degrees:.0f}°": f"{found.cosine:z.2f}",
                "dot product": f"{found.dot:z.2f}",
                "Euclidean distance": f"{found.distance:.2f}",
            }
        )
        markup.facts(
            {
                f"{second}, among the neighbours of {first}": f"No. {found.ranks[0]:,}",
                "the other way round": f"No. {found.ranks[1]:,}",
            }
        )
        only = {f"Only near {first}": found.only[0], f"Only near {second}": found.only[1]}
        lists("shared", {"Among the twenty nearest to both": found.shared, **only})
    if space.history and first.word and second.word and not (first.guessed or second.guessed):
        trust.contexts(space, first.word, second.word)
    python(space, "compare", code(first), code(second))


def odd(space: Space, bar: DeltaGenerator) -> None:
    with bar:
        meals = examples.classic(space, "breakfast", "cereal", "dinner", "lunch")
        words = asking.words(space, "Three words or more", "words", meals, width=420)
    if len(words) < 3:
        markup.paragraph("Type three or more of this model's words, of which one does not belong.")
        return
    fits = neighbours.odd_one_out(space, words)
    picture, side = layout.split()
    with picture:
        show.figure("odd", explore.odd_one_out(fits), to=afresh)
        if len(fits) > explore.ROWS:
            markup.caption(f"The {explore.ROWS} oddest of {len(fits):,} words are drawn.")
    with side:
        components.linked("oddest", markup.answer("The odd one out", "is", afresh(fits[0][0]).html))
        rows = [[afresh(word), fit] for word, fit in fits]
        show.table("fits", ["Word", "Similarity to the mean"], rows, digits=2, height="20rem")
    python(space, "odd_one_out", repr(words))


def afresh(word: str) -> show.Link:
    """A link to a word's nearest words, which leaves the list behind."""
    return show.Link(word, address.link(q=quote(word), view=None, words=None))


def lists(key: str, groups: dict[str, list[str]]) -> None:
    parts = (
        markup.html(tag("h2", title), show.words(words) if words else "No word is.")
        for title, words in groups.items()
    )
    components.linked(key, *parts)


def code(query: Query) -> str:
    return f"space.query({write(query.terms)!r})"


def python(space: Space, function: str, *arguments: str) -> None:
    call = f"{function}(space, {', '.join(arguments)})"
    show.python(space, f"from embeddings.analysis.neighbours import {function}", call)


def main(space: Space) -> None:
    bar, view = layout.views(
        {
            "nearest": ("Nearest", nearest),
            "senses": ("Senses", senses),
            "vectors": ("Vectors", numbers),
            "pair": ("Two words", pair),
            "odd": ("Odd one out", odd),
        }
    )
    view(space, bar)


main(frame.start("Neighbours", "Words that are used in similar ways end up close together."))
