"""A pin: what was on screen at one view, as plain data that needs no model to be shown again."""

import hashlib
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from embeddings.core import limits
from embeddings.core.errors import InputError
from embeddings.notebooks.steps import Title, View

DIGITS = 4  # the decimals of a table that asks for no other number
_NARROW_COLUMNS, _NARROW_CELL = 3, 24  # the second in characters

Cell = str | int | float | None
_Names = Annotated[list[Title], Meta(max_length=limits.PIN_BLOCKS)]


class Figure(Struct, tag="figure"):
    """A Plotly figure and, if it is a map, its points as figures/maps.py packs them."""

    name: str
    figure: dict[str, Any]
    cloud: bytes = b""


class Table(Struct, tag="table", omit_defaults=True):
    """The first rows of a table that had `count`, and how many decimals it showed.

    The default is not written, so a pin that was stored with no `digits` keeps its digest.
    """

    header: list[str]
    rows: Annotated[list[list[Cell]], Meta(max_length=limits.PIN_ROWS)]
    count: int
    digits: Annotated[int, Meta(ge=0, le=17)] = DIGITS

    @property
    def is_narrow(self) -> bool:
        """Whether it can be read in the column beside a figure."""
        texts = (cell for row in self.rows for cell in row if isinstance(cell, str))
        return len(self.header) <= _NARROW_COLUMNS and all(
            len(text) <= _NARROW_CELL for text in texts
        )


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

    @property
    def parts(self) -> list[list[Sentence | Table]]:
        """Each table after the sentences that lead up to it, and then any that are left."""
        parts: list[list[Sentence | Table]] = [[]]
        for block in self.blocks:
            if isinstance(block, Table):
                parts[-1].append(block)
                parts.append([])
            elif isinstance(block, Sentence) and not block.is_headline:
                parts[-1].append(block)
        return [part for part in parts if part]

    @property
    def is_wide(self) -> bool:
        """Whether its tables need the whole width, and not a column beside something else."""
        tables = [block for block in self.blocks if isinstance(block, Table)]
        return not all(table.is_narrow for table in tables)


def cells_in(block: Block) -> int:
    if isinstance(block, Table):
        return len(block.header) + sum(map(len, block.rows))
    return len(block.figures) if isinstance(block, Facts) else 0


def packed(pin: Pin) -> tuple[str, bytes]:
    """A pin's name, which is the digest of its content, and that content."""
    data = msgspec.json.encode(pin)
    return hashlib.sha256(data).hexdigest(), data
