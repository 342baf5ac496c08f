"""Many dimensions to two or three, and how much of the truth that keeps.

Every method works on unit vectors, since it is direction that similarity measures.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from embeddings.analysis.maps.manifolds import tsne, umap
from embeddings.core.arrays import Floats, Ints
from embeddings.core.caching import Identified, cached
from embeddings.core.errors import InputError, check_choice, check_options, check_range
from embeddings.space.search import normalise
from embeddings.space.space import Space

if TYPE_CHECKING:
    import pandas as pd

STARTER_MAP_WORDS = 5_000
_FITTED_NUMBERS = 50_000_000  # a larger vocabulary has its PCA fitted to evenly spaced words


@dataclass(frozen=True)
class Options:
    method: str = "pca"
    dimensions: int = 2
    components: tuple[int, ...] = (1, 2, 3)  # PCA
    n_neighbors: int = 10  # UMAP
    min_dist: float = 0.1  # UMAP
    perplexity: float = 30.0  # t-SNE
    axes: tuple[str, ...] = ()  # expressions
    seed: int = 0


@dataclass(frozen=True)
class Projection(Identified):
    points: Floats
    axes: tuple[str, ...] = ()  # their titles, where they have a meaning


def project(
    space: Space, words: Iterable[str] | None = None, method: str = "pca", **options: Any
) -> "pd.DataFrame":
    """Words as points: a table of word, x, y and perhaps z. The options are those of `Options`.

    With no words, it is the whole vocabulary.
    """
    import pandas as pd

    check_options(options, Options.__dataclass_fields__)
    if isinstance(words, str):
        raise InputError("Give the words as a list, such as ['king', 'queen'].")
    rows: Ints = np.arange(len(space))
    if words is not None:
        rows = np.array(list(dict.fromkeys(space.rows(words))), int)
    points = lay_out(space, rows, Options(method, **options)).points
    return pd.DataFrame(
        {"word": [space.words[row] for row in rows], **dict(zip("xyz", points.T, strict=False))}
    )


def lay_out(space: Space, rows: Ints, options: Options) -> Projection:
    check(len(rows), options)
    if (ready := ready_made(space, rows, options)) is not None:
        return ready
    few = len(rows) <= options.dimensions + 1  # so few points fit exactly, and PCA finds the fit
    method = "pca" if few and METHODS[options.method].is_slow else options.method
    return METHODS[method].run(space, rows, options)


def check(count: int, options: Options) -> None:
    check_choice("way to draw a map", options.method, METHODS)
    check_range("The number of dimensions", options.dimensions, 2, 3)
    check_range("The number of neighbours", options.n_neighbors, 2, 100)
    check_range("The minimum distance", options.min_dist, 0.0, 1.0)
    check_range("The perplexity", options.perplexity, 1.0, 100.0)
    check_range("The seed", options.seed, 0, 2**31 - 1)
    method = METHODS[options.method]
    if not count:
        raise InputError("There are no words to draw.")
    if method.most is not None and count > method.most:
        raise InputError(
            f"{method.title} takes at most {method.most:,} words, not {count:,}. PCA takes any "
            "number."
        )


def ready_made(space: Space, rows: Ints, options: Options) -> Projection | None:
    """The starter's default map, which ships with it so as not to wait for UMAP to compile."""
    is_usual = options == Options("umap") and np.array_equal(rows, np.arange(STARTER_MAP_WORDS))
    if is_usual and space.ready_map is not None:
        return _shipped(space.ready_map)
    return None


@cached(1)
def _shipped(points: Floats) -> Projection:
    return Projection(points)


def _along(space: Space, rows: Ints, directions: Floats) -> Floats:
    """The unit vectors' dot products with each direction, without a copy of the matrix."""
    blocks = (rows[start : start + 50_000] for start in range(0, len(rows), 50_000))
    return np.vstack(
        [space.vectors[block] @ directions.T / space.norms[block, None] for block in blocks]
    )


def _pca(space: Space, rows: Ints, options: Options) -> Projection:
    from sklearn.decomposition import PCA

    chosen = options.components[: options.dimensions]
    chosen += (max(chosen, default=0) + 1,) * (options.dimensions - len(chosen))
    for component in chosen:
        check_range("A component", component, 1, max(space.dimensions, 3))
    sample = rows[:: 1 + len(rows) * space.dimensions // _FITTED_NUMBERS]
    unit = space.unit_rows(sample)
    directions = np.zeros((max(chosen), space.dimensions), dtype=np.float32)
    shares = np.zeros(max(chosen))
    if np.ptp(unit[:1000], axis=0).any():  # one word, or one vector many times, has no variance
        count = min(max(chosen), len(unit) - 1, space.dimensions)
        solver = "covariance_eigh" if len(unit) > space.dimensions else "full"
        pca = PCA(count, svd_solver=solver).fit(unit)
        directions[:count], shares[:count] = pca.components_, pca.explained_variance_ratio_
    picked = np.array(chosen) - 1
    points = _along(space, rows, directions[picked]) - directions[picked] @ unit.mean(axis=0)
    return Projection(
        points, tuple(f"Component {n}: {shares[n - 1]:.1%} of the variance" for n in chosen)
    )


def _own_axes(space: Space, rows: Ints, options: Options) -> Projection:
    """Each coordinate is the word's cosine with an expression."""
    if len(options.axes) < options.dimensions:
        raise InputError(f"Give {options.dimensions} axes, each an expression such as woman - man.")
    queries = [space.query(axis) for axis in options.axes[: options.dimensions]]
    directions = normalise(np.array([query.vector for query in queries]))
    return Projection(_along(space, rows, directions), tuple(map(str, queries)))


def _by_neighbours(space: Space, rows: Ints, options: Options) -> Projection:
    """UMAP or t-SNE. Each starts from PCA, jittered so that no two points coincide."""
    points = _pca(space, rows, Options(dimensions=options.dimensions)).points
    jitter = np.random.default_rng(options.seed).normal(0, 1e-4, points.shape)
    start = (points / (points.std() or 1) + jitter).astype(np.float32)
    unit = space.unit_rows(rows)
    if options.method == "tsne":
        return Projection(tsne(unit, start, options.perplexity, options.seed))
    return Projection(umap(unit, start, options.n_neighbors, options.min_dist, options.seed))


@dataclass(frozen=True)
class Method:
    title: str
    run: Callable[[Space, Ints, Options], Projection]
    options: Sequence[str]
    most: int | None = None

    @property
    def is_slow(self) -> bool:
        return self.most is not None


METHODS = {
    "umap": Method("UMAP", _by_neighbours, ("n_neighbors", "min_dist", "seed"), 50_000),
    "pca": Method("PCA", _pca, ("components",)),
    "tsne": Method("t-SNE", _by_neighbours, ("perplexity", "seed"), 10_000),
    "axes": Method("Own axes", _own_axes, ("axes",)),
}


def warm_up() -> None:
    """Have numba compile UMAP, which takes a minute the first time on a machine."""
    vectors = np.random.default_rng(0).normal(size=(60, 8))
    lay_out(Space([str(n) for n in range(60)], vectors), np.arange(60), Options("umap"))
