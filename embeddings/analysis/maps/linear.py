"""Maps that are true shadows of the space: PCA, and axes of the visitor's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from embeddings.analysis.axes import direction
from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import Identified
from embeddings.core.errors import InputError, check_range, quoted
from embeddings.data import Pair
from embeddings.space.search import normalise
from embeddings.space.space import Space

_FITTED_NUMBERS = 50_000_000  # a larger vocabulary has its PCA fitted to evenly spaced words
_BLOCK = 50_000


@dataclass(frozen=True)
class Projection(Identified):
    points: Floats
    axes: tuple[str, ...] = ()  # their titles, where they have a meaning


def _along(space: Space, rows: Ints, directions: Floats) -> Floats:
    """The unit vectors' dot products with each direction, without a copy of the matrix."""
    blocks = (rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK))
    return np.vstack(
        [space.vectors[block] @ directions.T / space.norms[block, None] for block in blocks]
    )


def pca(
    space: Space, rows: Ints, dimensions: int, components: Sequence[int] = (1, 2, 3)
) -> Projection:
    """The directions in which the words vary most."""
    from sklearn.decomposition import PCA

    chosen = list(components[:dimensions])
    while len(chosen) < dimensions:
        chosen.append(max(chosen, default=0) + 1)
    for component in chosen:
        check_range("A component", component, 1, max(space.dimensions, 3))
    sample = rows[:: 1 + len(rows) * space.dimensions // _FITTED_NUMBERS]
    unit = space.unit_rows(sample)
    directions = np.zeros((max(chosen), space.dimensions), dtype=np.float32)
    shares = np.zeros(max(chosen))
    if np.ptp(unit[:1000], axis=0).any():  # one word, or one vector many times, has no variance
        count = min(max(chosen), len(unit) - 1, space.dimensions)
        solver = "covariance_eigh" if len(unit) > space.dimensions else "full"
        fitted = PCA(count, svd_solver=solver).fit(unit)
        directions[:count], shares[:count] = fitted.components_, fitted.explained_variance_ratio_
    picked = np.array(chosen) - 1
    points = _along(space, rows, directions[picked]) - directions[picked] @ unit.mean(axis=0)
    return Projection(
        points, tuple(f"Component {n}: {shares[n - 1]:.1%} of the variance" for n in chosen)
    )


@dataclass(frozen=True)
class Pairs:
    """An axis that runs from the pairs' first words towards their second."""

    pairs: list[Pair]
    method: str = "mean"
    name: str = ""


@dataclass(frozen=True)
class Column:
    """An axis that owes nothing to the model, such as people's ratings of the words."""

    name: str
    values: Mapping[str, float]


Axis = str | Pairs | Column  # a string is an expression


def own_axes(space: Space, rows: Ints, dimensions: int, axes: Sequence[Axis]) -> Projection:
    """Each coordinate is the word's cosine with a direction, or its number in a column."""
    if len(axes) < dimensions:
        raise InputError(f"Give {dimensions} axes, each an expression such as woman - man.")
    titles, columns = zip(*(_measure(space, rows, axis) for axis in axes[:dimensions]), strict=True)
    return Projection(np.column_stack(columns), titles)


def _measure(space: Space, rows: Ints, axis: Axis) -> tuple[str, Floats]:
    if isinstance(axis, Column):
        words = [space.words[row] for row in rows]
        if blank := [word for word in words if word not in axis.values]:
            raise InputError(f"{quoted([axis.name])} has no number for {quoted(blank[:5])}.")
        return axis.name, np.array([axis.values[word] for word in words])
    if isinstance(axis, Pairs):
        found = direction(space, axis.pairs, axis.method, axis.name)
        return found.title, _along(space, rows, found.vector[None])[:, 0]
    if not isinstance(axis, str):
        raise InputError(f"{axis!r} is not an axis. Give an expression, such as 'woman - man'.")
    query = space.query(axis)
    return str(query), _along(space, rows, normalise(query.vector)[None])[:, 0]
