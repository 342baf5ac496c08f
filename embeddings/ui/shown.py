"""What this run of a page has put on screen, in order, as plain data that a notebook can keep."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from streamlit.delta_generator import DeltaGenerator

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
        for chip in page.css(".ws-chips > *:not(:last-child)"):
            chip.insert_after(", ")
        for note in page.css("small"):
            note.insert_before(" ")
        for block in page.css("p, div, h2, li"):
            block.insert_after("\n")
        lines = (line.strip() for line in page.text().split("\n"))
        return "\n".join(filter(None, lines))


Item = Figure | Table | Facts | Words


@dataclass
class Run:
    page_title: str
    unseen: DeltaGenerator  # a place for what must be on the page but not on screen
    model_menu: DeltaGenerator | None = None  # its place in the heading
    model_title: str = ""  # empty if the view uses no model
    is_waiting: bool = False  # for a job, so that what is on screen is not yet the view
    controls: dict[str, object] = field(default_factory=dict)  # their values, by their labels
    items: list[Item] = field(default_factory=list)
    jobs: set[int] = field(default_factory=set)  # those that the page has shown or asked for


def run() -> Run:
    current: Run = state.get(Key.RUN)
    return current


def record(item: Item) -> None:
    run().items.append(item)
