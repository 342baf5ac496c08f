"""A pin: what was on screen at one view, as plain data that needs no model to be shown again."""

import hashlib
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.notebooks.steps import Title, View

Cell = str | int | float | None
_Names = Annotated[list[Title], Meta(max_length=limits.PIN_BLOCKS)]


class Figure(Struct, tag="figure"):
    """A Plotly figure and, if it is a map, its points as figures/maps.py packs them."""

    name: str
    figure: dict[str, Any]
    cloud: bytes = b""


class Table(Struct, tag="table"):
    """The first rows of a table that had `count`."""

    header: list[str]
    rows: Annotated[list[list[Cell]], Meta(max_length=limits.PIN_ROWS)]
    count: int


class Facts(Struct, tag="facts"):
    """Key numbers, each under the words that say what it is."""

    figures: dict[str, str]


class Sentence(Struct, tag="sentence"):
    text: str
    is_headline: bool = False


Block = Figure | Table | Facts | Sentence


class Pin(Struct, kw_only=True):
    view: View
    page: str  # its title
    model: str = ""  # its title and size
    settings: dict[str, str] = field(default_factory=dict)
    blocks: Annotated[list[Block], Meta(max_length=limits.PIN_BLOCKS)]
    uploads: _Names = field(default_factory=list)  # the files that it was made from
    private: _Names = field(default_factory=list)  # titles of the visitor's models and their texts

    def __post_init__(self) -> None:
        if len(self.settings) + sum(map(cells_in, self.blocks)) > limits.PIN_CELLS:
            raise InputError(f"A pinned view's tables may have {limits.PIN_CELLS:,} cells in all")

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.blocks if isinstance(block, Figure)]


def cells_in(block: Block) -> int:
    if isinstance(block, Table):
        return len(block.header) + sum(map(len, block.rows))
    return len(block.figures) if isinstance(block, Facts) else 0


def packed(pin: Pin) -> tuple[str, bytes]:
    """A pin's name, which is the digest of its content, and that content."""
    data = msgspec.json.encode(pin)
    return hashlib.sha256(data).hexdigest(), data
