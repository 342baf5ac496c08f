"""Neighbours' view of the numbers themselves."""

from functools import partial

from embeddings.analysis import strips
from embeddings.analysis.strips import Strips
from embeddings.figures import explore
from embeddings.files import spreadsheets
from embeddings.space.space import Space
from embeddings.text import word_lists
from embeddings.ui import address, layout, markup, show

_ARITHMETIC = "+", "*", "−", " -", "::"


def listed(space: Space, typed: str) -> list[str]:
    """The items, if what was typed is a list and not one word or an expression."""
    if any(sign in typed for sign in _ARITHMETIC) or space.find(typed):
        return []
    words = list(word_lists.read_groups(typed, space.find))
    return words if len(words) > 1 else []


def show_list(space: Space, words: list[str]) -> None:
    show_strips(space, strips.of_words(space, words))
    show.python(space, f"[space.vector(word) for word in {words!r}]")


def show_strips(space: Space, found: Strips, remark: str = "") -> None:
    picture, side = layout.split()
    with side:
        span = 1, space.dimensions
        followed = address.number("Follow dimension", "dimension", 1, span)
        # A row that is a sum so far is no word, and leads nowhere.
        labels = [show.onward(label) if space.find(label) else label for label in found.labels]
        rows = list(zip(labels, found.numbers[:, followed - 1].tolist(), strict=True))
        header = ["Row", f"Dimension {followed}"]
        show.table("dimension", header, rows, height="calc(100vh - 21rem)")
    with picture:
        with show.fuller_csv("vectors", partial(_as_csv, found)):
            show.figure("strips", explore.strips(found, followed))
        if len(found.labels) > explore.ROWS:
            remark += f" {explore.ROWS} of {len(found.labels):,} rows are drawn."
        markup.caption(
            "Each row is a vector: blue above zero, orange below. No single column means anything, "
            "but similar words have similar stripes. ",
            remark,
        )


def _as_csv(found: Strips) -> bytes:
    header = ["word", *(str(n + 1) for n in range(found.numbers.shape[1]))]
    rows = ([label, *row] for label, row in zip(found.labels, found.numbers, strict=True))
    return spreadsheets.to_csv(header, rows)
