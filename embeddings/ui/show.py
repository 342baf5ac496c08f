"""Results on the page: figures and tables whose words lead onward, and errors as sentences."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import streamlit as st

from embeddings.core.arrays import Floats
from embeddings.core.errors import InputError, UnknownWordsError
from embeddings.figures.marks import Figure, heat_map
from embeddings.files import spreadsheets
from embeddings.notebooks.pins import DIGITS
from embeddings.space.expressions import quote
from embeddings.space.space import Space
from embeddings.ui import address, components, markup, shown
from embeddings.ui.markup import Html, tag


@dataclass(frozen=True)
class Link:
    """A cell that leads somewhere."""

    text: str
    target: str

    def __str__(self) -> str:
        return self.text

    @property
    def html(self) -> Html:
        return markup.link(self.text, self.target)


@dataclass(frozen=True)
class Noted:
    """A cell of a number and a smaller note, which goes beneath it whole where room is short."""

    number: str
    note: str

    def __str__(self) -> str:
        return f"{self.number} {self.note}"

    @property
    def html(self) -> Html:
        return markup.html(self.number, " ", tag("small", self.note))


def onward(word: str) -> Link:
    """A word as a link to its neighbours."""
    return Link(word, address.link("neighbours", q=quote(word)))


def here(word: str, name: str) -> Link:
    """A word as a link that makes it the subject of this page."""
    return Link(word, address.link(None, **{name: word}))


def words(found: Iterable[str]) -> Html:
    return markup.chips(onward(word).html for word in found)


def figure(key: str, drawn: Figure, to: Callable[[str], Link] = onward) -> None:
    """A figure in which a click on a word leads on: usually, to its neighbours."""
    if "word" in (event := components.plot(key, drawn)):
        address.follow(to(str(event["word"])).target)


def similarities(key: str, cosines: Floats, labels: list[str], **layout: int) -> None:
    figure(key, heat_map("The similarity of every two", cosines, labels, labels, most=1, **layout))


def table(
    key: str,
    header: Sequence[str],
    rows: Sequence[Sequence[object]],
    *,
    bars: int | None = None,
    digits: int = DIGITS,
    height: str = "none",
    most: int = 200,
    total: int = 0,
    csv_header: Sequence[str] | None = None,
) -> None:
    """A table that downloads as CSV. The numbers in column `bars` are drawn as bars too.

    Past `most` rows it is cut, and says so; the CSV holds them all, and every digit.
    If `rows` are only the first, `total` is how many there are.
    A cosine is headed “similarity”, and gets two `digits`, on every page.
    """
    shown.record(everything := shown.Table(key, header, rows, digits=digits))
    rows = rows[:most]
    sizes = [abs(cell) for row in rows if bars is not None and isinstance(cell := row[bars], float)]
    longest = max([1.0, *sizes])

    numeric = [any(isinstance(row[at], int | float) for row in rows) for at in range(len(header))]

    def cell_html(at: int, cell: object, name: str = "td") -> Html:
        if isinstance(cell, float) and at == bars:
            length = f"--bar: {max(0.0, cell) / longest:.0%}"
            return tag(name, f"{cell:z.{digits}f}", css="ws-bar", style=length)
        if isinstance(cell, int | float):
            cell = f"{cell:,}" if isinstance(cell, int) else f"{cell:z.{digits}f}"
        content = cell.html if isinstance(cell, Link | Noted) else tag("bdi", cell)
        return tag(name, content, css="ws-number" if numeric[at] else "")

    head = tag("tr", *(cell_html(at, name, "th") for at, name in enumerate(header)))
    body = (tag("tr", *(cell_html(at, cell) for at, cell in enumerate(row))) for row in rows)
    whole = tag("table", tag("thead", head), tag("tbody", *body))
    box = tag("div", whole, css="ws-table", style=f"max-height: {height}", tabindex=0)
    components.themed(key, box)
    if len(rows) < (given := len(everything.cells)):
        total = max(total, given)
        held = "them all" if given == total else f"the first {given:,}"
        with shown.aside():  # a pin has its own count of rows, and no CSV
            markup.caption(f"{len(rows):,} of {total:,} rows are shown. The CSV holds {held}.")
    csv(key, lambda: spreadsheets.to_csv(csv_header or header, everything.rows))


def csv(key: str, data: Callable[[], bytes], label: str = "CSV") -> None:
    st.download_button(
        label,
        data,
        f"{key}.csv",
        "text/csv",
        key=f"{key} csv",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


@contextmanager
def fuller_csv(name: str, data: Callable[[], bytes]) -> Iterator[None]:
    """For a figure that draws only part of its numbers: its CSV button saves `data` instead.

    That button presses this one, which is unseen (static/toolbar.js).
    """
    with st.container(key="fuller-csv"):
        yield
        csv(name, data, "Every number")


def ranking(
    key: str,
    found: Sequence[tuple[str, float]],
    measure: str = "Similarity",
    height: str = "none",
    to: Callable[[str], Link] = onward,
) -> None:
    rows = [[to(word), score] for word, score in found]
    table(key, ["Word", measure], rows, bars=1, digits=2, height=height)


def python(space: Space, *lines: str) -> None:
    """The Python that gives the same result. Callers write words into it with !r."""
    box = st.expander("The same in Python", key="python", on_change=address.put, type="compact")
    if box.open:
        start = ["import embeddings", "", f"space = embeddings.load({space.card.name!r})"]
        box.code("\n".join([*start, *lines]))


@contextmanager
def errors() -> Iterator[None]:
    """Show bad input as a sentence, and carry on with what follows."""
    try:
        yield
    except InputError as caught:
        error(caught)


def error(caught: InputError) -> None:
    """A notice, with a link to each way of putting it right."""
    key = f"error {len(shown.run().items)}"
    if isinstance(caught, address.BadValueError):
        usual = markup.link("Use the usual value →", address.link(None, **{caught.name: None}))
        components.linked(key, markup.notice_box(caught, " ", usual))
    elif isinstance(caught, UnknownWordsError):
        hints: list[object] = []
        for word, spellings in caught.spellings.items():
            links = [_correction(word, close).html for close in spellings]
            if links and len(caught.spellings) == 1:
                hints += [" Did you mean ", markup.chips(links, "ws-inline")]
            elif links:
                hints += [" For ", markup.word(word), ", try ", markup.chips(links, "ws-inline")]
        components.linked(key, markup.notice_box(caught.sentence, *hints))
    else:
        markup.notice(caught)


def _correction(typed: str, spelling: str) -> Link:
    """This view with a misspelling put right or, if it is in none of the boxes, the word's own."""
    # Not `whole_word`, which is for prose: in a typed list, 京 is no part of 北京.
    pattern = re.compile(rf"(?<!\w){re.escape(typed)}(?!\w)")
    view = {name: value for name, value in address.view().items() if name in shown.run().typed}
    changes = {
        name: pattern.sub(lambda _: spelling, value)
        for name, value in view.items()
        if pattern.search(value)
    }
    return Link(spelling, address.link(None, **changes)) if changes else onward(spelling)
