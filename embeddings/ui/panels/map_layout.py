"""Map's controls for how words are laid out: one for each setting in `projection.METHODS`."""

from contextlib import suppress
from typing import Any

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from embeddings.analysis import examples
from embeddings.analysis.maps import projection
from embeddings.analysis.maps.linear import Axis, Column, Pairs
from embeddings.analysis.maps.projection import Options
from embeddings.analysis.maps.selection import Selection
from embeddings.analysis.maps.settings import Axes, Components, Number
from embeddings.core.errors import InputError
from embeddings.space.expressions import write
from embeddings.space.space import Space
from embeddings.ui import address, asking, directions

_COMPONENTS = 50


def method(source: str) -> str:
    titles = {name: each.title for name, each in projection.METHODS.items()}
    default = "umap" if source in ("frequent", "random") else "pca"
    return address.choice("Layout", "method", titles, default)


def dimensions() -> int:
    titles = {"2": "2D", "3": "3D"}
    return int(address.choice("View", "dimensions", titles))


def options(
    space: Space, chosen: Selection, name: str, dimensions: int, folded: DeltaGenerator
) -> Options | None:
    """The method's settings, which go in `folded` unless they are axes. None, if one is wanting."""
    given: dict[str, Any] = {}
    letters = "xyz"[:dimensions]
    for setting in projection.METHODS[name].settings:
        match setting:
            case Number():
                with folded:
                    given[setting.name] = _number(setting)
            case Components():
                with folded:
                    given[setting.name] = _components(space, letters)
            case Axes():
                axes = [_axis(space, chosen, letter) for letter in letters]
                if None in axes:
                    return None
                if dimensions == 3 and any(isinstance(axis, Column) for axis in axes):
                    raise InputError("A column has its own scale, which 3D cannot show. Use 2D.")
                given[setting.name] = axes
    return Options(name, dimensions, given)


def _number(setting: Number) -> float:
    asked = setting.label, setting.parameter, setting.default, setting.span
    if setting.step is None:
        return address.number(*asked)
    return address.slider(*asked, step=setting.step, format="%g")


def _components(space: Space, letters: str) -> tuple[int, ...]:
    span = 1, max(3, min(space.dimensions, _COMPONENTS))
    return tuple(
        address.slider(f"Component on {letter}", f"pc{letter}", usual, span)
        for usual, letter in enumerate(letters, 1)
    )


def _axis(space: Space, chosen: Selection, letter: str) -> Axis | None:
    kinds = {"pairs": "Word pairs", "expression": "An expression"}
    kinds |= {f"column {name}": f"Your column: {name}" for name in chosen.numbers}
    usual = "expression" if address.get(letter) else "pairs"
    kind = address.menu(f"{letter} axis", f"{letter}_from", kinds, usual)
    example = examples.axis(space, "xyz".index(letter))
    if kind == "expression":
        default = "".join(write([(1, second), (-1, first)]) for first, second in example)
        typed = address.text(f"Expression for {letter}", letter, default)
        with suppress(InputError):  # the map says what is wrong; this is for the notices
            asking.query(space, typed)
        return typed or None
    if kind != "pairs":
        name = kind.removeprefix("column ")
        return Column(name, chosen.numbers[name])
    label = f"Pairs for {letter}"
    found = directions.optional(space, f"{letter}_pairs", example, label=label, height=68)
    return Pairs(found.pairs, found.method, found.name) if found else None


def python(space: Space, chosen: Selection, given: Options) -> list[str]:
    """The lines that draw the same map."""
    count = len(chosen.rows)
    is_prefix = count > 50 and np.array_equal(chosen.rows, np.arange(count))
    listing = f"space.words[:{count}]" if is_prefix else repr(chosen.words(space))
    settings = {"method": given.method, "dimensions": given.dimensions, **given.settings}
    arguments = ", ".join(f"{name}={value!r}" for name, value in settings.items())
    lines = [f"words = {listing}", f"embeddings.project(space, words, {arguments})"]
    if kinds := {type(axis).__name__ for axis in given.axes if not isinstance(axis, str)}:
        lines.insert(0, f"from embeddings.analysis.maps.linear import {', '.join(sorted(kinds))}")
    return lines
