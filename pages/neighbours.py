"""Neighbours: the words nearest to a word or an expression, and other questions about them."""

import numpy as np

from embeddings.analysis import examples, neighbours
from embeddings.figures import explore
from embeddings.space.expressions import quote, write
from embeddings.space.space import METRICS, Query
from embeddings.ui import address, asking, components, frame, layout, markup, show
from embeddings.ui.markup import tag
from embeddings.ui.panels import trust

MEASURES = {"cosine": "Cosine", "dot": "Dot product", "euclidean": "Euclidean"}

space = frame.start(
    "Neighbours",
    "Words that are used in similar ways end up close together. Opposites are too, so they are "
    "often neighbours.",
)


def ask(example: str, label: str = "Word or expression", name: str = "q") -> str:
    with bar:
        return address.text(label, name, quote(example), width=290)


def code(query: Query) -> str:
    return f"space.query({write(query.terms)!r})"


def nearest(as_strips: bool = False) -> None:
    typed = ask(*examples.words(space, "banana"))
    with bar, layout.settings():
        n = address.slider("How many", "n", 12, (1, 100))
        metric = address.choice("Measure", "metric", MEASURES)
        top = address.number(
            "Among the most frequent", "within", len(space), (1, len(space)), step=1000
        )
    query = asking.query(space, typed, unit=metric == "cosine")
    within = top if top < len(space) else None
    found = space.nearest(query.vector, n, exclude=query.words, metric=metric, within=within)
    words = [word for word, _ in found]

    picture, side = layout.split()
    with picture:
        if as_strips:
            first = space.vector(query.word) if query.word else query.vector
            numbers = np.vstack([first, space.vectors[space.rows(words)]])
            show.figure("strips", explore.strips([str(query)[:40], *words], numbers))
            markup.caption(
                "Each row is one word's numbers: blue above zero, orange below. No single column "
                "means anything, but neighbours have similar stripes."
            )
        else:
            points = neighbours.neighbourhood(space, query, words)
            show.figure("neighbourhood", explore.neighbourhood(query, words, points))
            markup.caption(
                f"A flat shadow of {space.dimensions} dimensions. The lines, and the table, show "
                "which words are truly nearest."
            )
    with side:
        header = ["Word", METRICS[metric].capitalize()]
        rows = [[show.onward(word), score] for word, score in found]
        if space.history is not None:
            header.append("Count")
            counts = space.history.counts[space.rows(words)].tolist()
            rows = [[*row, count] for row, count in zip(rows, counts, strict=True)]
        show.table("neighbours", header, rows, bars=1, height="calc(100vh - 16.5rem)")
    if space.history is not None and query.word and not query.guessed:
        trust.panel(space, space.history, query.word)
    extras = f", metric={metric!r}" * (metric != "cosine") + f", within={within}" * bool(within)
    show.python(space, f"space.similar({typed!r}, n={n}{extras})")


def vectors() -> None:
    nearest(as_strips=True)


def senses() -> None:
    typed = ask(*examples.words(space, "mouse"))
    with bar:
        count = address.slider("Groups", "groups", 2, (2, 5), width=130)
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
    show.python(
        space,
        "from embeddings.analysis.neighbours import senses",
        f"senses(space, {code(query)}, {count})",
    )


def pair() -> None:
    one, other = examples.words(space, "hot", "cold")
    first, second = (
        asking.query(space, typed) for typed in [ask(one, "First"), ask(other, "Second", "other")]
    )
    found = neighbours.compare(space, first, second)
    picture, side = layout.split(1.3)
    with picture:
        show.figure("angle", explore.angle(first, second, found.degrees))
    with side:
        markup.facts(
            {
                f"cosine, an angle of {found.degrees:.0f}°": f"{found.cosine:.4f}",
                f"{second}, among the neighbours of {first}": f"No. {found.ranks[0]:,}",
                "the other way round": f"No. {found.ranks[1]:,}",
            }
        )
        lists(
            "shared",
            {
                "Near both": found.shared,
                f"Only near {first}": found.only[0],
                f"Only near {second}": found.only[1],
            },
        )
    show.python(
        space,
        "from embeddings.analysis.neighbours import compare",
        f"compare(space, {code(first)}, {code(second)})",
    )


def odd() -> None:
    with bar:
        meals = examples.words(space, "breakfast", "cereal", "dinner", "lunch")
        words = asking.words(space, "Three words or more", "words", meals, width=420)
    fits = neighbours.odd_one_out(space, words)
    picture, side = layout.split()
    with picture:
        show.figure("odd", explore.odd_one_out(fits))
    with side:
        components.linked(
            "oddest", markup.answer("The odd one out", "is", show.onward(fits[0][0]).html)
        )
        show.ranking("fits", fits, "Similarity to the mean", height="20rem")
    show.python(
        space,
        "from embeddings.analysis.neighbours import odd_one_out",
        f"odd_one_out(space, {words!r})",
    )


def lists(key: str, groups: dict[str, list[str]]) -> None:
    parts = (
        (tag("h2", title), show.words(words[:12]) if words else "No word is.")
        for title, words in groups.items()
    )
    components.linked(key, *(markup.html(*part) for part in parts))


bar, view = layout.views(
    {
        "nearest": ("Nearest", nearest),
        "senses": ("Senses", senses),
        "vectors": ("Vectors", vectors),
        "pair": ("Two words", pair),
        "odd": ("Odd one out", odd),
    }
)
view()
