"""What this run of a page has put on screen, in order, as plain data that a notebook can keep."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from streamlit.delta_generator import DeltaGenerator
from streamlit.delta_generator_singletons import context_dg_stack

from embeddings.notebooks.pins import DIGITS
from embeddings.ui import state
from embeddings.ui.state import Key


@dataclass(frozen=True)
class Figure:
    key: str
    figure: dict[str, Any]


@dataclass(frozen=True)
class Table:
    key: str
    header: Sequence[str]
    cells: Sequence[Sequence[object]]  # of every row, shown or not
    total: int = 0  # how many rows there are, if these are only a page of them
    digits: int = DIGITS

    @property
    def rows(self) -> list[list[object]]:
        """With each link as its text."""
        return [
            [c if c is None or isinstance(c, Real) else str(c) for c in row] for row in self.cells
        ]


@dataclass(frozen=True)
class Facts:
    figures: Mapping[str, str]  # each key number, by the words that say what it is


@dataclass(frozen=True)
class Words:
    kind: str  # "subheading", "paragraph", "caption", "notice" or "links"
    html: str

    @property
    def text(self) -> str:
        from selectolax.lexbor import LexborHTMLParser

        page = LexborHTMLParser(self.html)
        for link in page.css("a"):
            if link.text().endswith("→"):  # it leads onward, and says nothing of this view
                link.decompose()
        for chip in page.css(".ws-chips > *:not(:last-child)"):
            chip.insert_after(", ")
        for note in page.css("small"):
            note.insert_before(" ")
        for block in page.css("p, div, h2, li"):
            block.insert_after("\n")
        lines = (line.strip() for line in page.text().split("\n"))
        return "\n".join(filter(None, lines))


@dataclass(frozen=True)
class Aside:
    """Something that is folded away, or is about using the page and not what it found."""


Item = Figure | Table | Facts | Words | Aside


@dataclass
class Run:
    page_title: str
    unseen: DeltaGenerator  # a place for what must be on the page but not on screen
    model_menu: DeltaGenerator | None = None  # its place in the heading
    model_title: str = ""  # empty if the view uses no model
    is_waiting: bool = False  # for a job, so that what is on screen is not yet the view
    is_aside: bool = False
    uploads: list[str] = field(default_factory=list)  # the names of the visitor's files in use
    controls: dict[str, object] = field(default_factory=dict)  # their values, by their labels
    typed: set[str] = field(default_factory=set)  # the parameters that have a box to type in
    items: list[Item] = field(default_factory=list)
    jobs: set[int] = field(default_factory=set)  # those that the page has shown or asked for


def run() -> Run:
    current: Run = state.get(Key.RUN)
    return current


def record(item: Item) -> None:
    run().items.append(Aside() if run().is_aside or _is_folded_away() else item)


@contextmanager
def aside() -> Iterator[None]:
    """What is drawn within this is left out of a pin."""
    current = run()
    before, current.is_aside = current.is_aside, True
    try:
        yield
    finally:
        current.is_aside = before


def _is_folded_away() -> bool:
    """Whether this is in a popover or expander that is not known to be open.

    Streamlit has no public way to ask. tests/notebooks/test_pinning.py checks the answer.
    """
    around = context_dg_stack.get()[-1]._ancestors
    folds = (box for box in around if box._block_type in ("popover", "expandable"))
    return not all(getattr(fold, "open", None) for fold in folds)
