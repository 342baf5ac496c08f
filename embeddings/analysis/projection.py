"""Many dimensions to two or three, and how much of the truth that keeps.

Every method works on unit vectors, since it is direction that similarity measures.
"""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from embeddings.caching import Identified, cached
from embeddings.errors import InputError, check_choice, check_range, quoted
from embeddings.progress import part, report
from embeddings.search import Floats, Ints, neighbours_within, normalise
from embeddings.space import Space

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

    if unknown := options.keys() - Options.__dataclass_fields__:
        raise InputError(f"There is no option {quoted(sorted(unknown))}.")
    if isinstance(words, str):
        raise InputError("Give the words as a list, such as ['king', 'queen'].")
    rows = (
        np.arange(len(space))
        if words is None
        else np.array(list(dict.fromkeys(space.rows(words))), int)
    )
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
    shipped = space.extras.get("map")
    if (
        shipped is not None
        and options == Options("umap")
        and np.array_equal(rows, np.arange(len(shipped)))
    ):
        return _shipped(space)
    return None


@cached(1)
def _shipped(space: Space) -> Projection:
    return Projection(space.extras["map"])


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
    unit = normalise(space.vectors[sample])
    directions = np.zeros((max(chosen), space.dimensions), dtype=np.float32)
    shares = np.zeros(max(chosen))
    if np.ptp(unit[:1000], axis=0).any():  # one word, or one vector many times, has no variance
        count = min(max(chosen), len(unit) - 1, space.dimensions)
        pca = PCA(
            count, svd_solver="covariance_eigh" if len(unit) > space.dimensions else "full"
        ).fit(unit)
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


def _start(space: Space, rows: Ints, options: Options) -> Floats:
    """Where UMAP and t-SNE begin: PCA, jittered so that no two points coincide."""
    points = _pca(space, rows, Options(dimensions=options.dimensions)).points
    jitter = np.random.default_rng(options.seed).normal(0, 1e-4, points.shape)
    return np.asarray(points / (points.std() or 1) + jitter, dtype=np.float32)


def _umap(space: Space, rows: Ints, options: Options) -> Projection:
    """umap-learn, given exact neighbours: BLAS finds them sooner than it approximates them."""
    report(0, "Starting UMAP")
    from umap.umap_ import UMAP

    unit = normalise(space.vectors[rows])
    count = min(options.n_neighbors, len(rows) - 1)
    with part(0, 2, "Finding each word's neighbours"):
        others, cosines = neighbours_within(unit, count - 1)
    indices = np.column_stack([np.arange(len(rows)), others])
    distances = np.column_stack([np.zeros(len(rows)), np.maximum(0, 1 - cosines)]).astype(
        np.float32
    )
    reducer = UMAP(
        n_neighbors=count,
        n_components=options.dimensions,
        min_dist=options.min_dist,
        precomputed_knn=(indices, distances),
        init=_start(space, rows, options),
        # Fewer and stronger pushes keep as many neighbours as the defaults, in far less time.
        n_epochs=120 if len(rows) > 1000 else 500,
        negative_sample_rate=3,
        repulsion_strength=2.5,
        compatibility_layout=True,
        random_state=options.seed,
        n_jobs=1,
        tqdm_kwds={"disable": False, "file": _EpochReporter(), "bar_format": "{percentage:.0f}"},
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "precomputed_knn")  # that it could not place new words
        return Projection(reducer.fit_transform(unit))


class _EpochReporter(io.StringIO):
    """Takes what UMAP's progress bar prints, which is its only word on how far it has got."""

    def write(self, text: str) -> int:
        if percent := re.search(r"\d+", text):
            report(0.5 + int(percent[0]) / 200, "Laying out the map")
        return len(text)


def _tsne(space: Space, rows: Ints, options: Options) -> Projection:
    from openTSNE import TSNE, affinity, nearest_neighbors

    count = min(int(3 * options.perplexity), len(rows) - 1)
    with part(0, 10, "Finding each word's neighbours"):
        indices, cosines = neighbours_within(normalise(space.vectors[rows]), count)
    known = nearest_neighbors.PrecomputedNeighbors(
        indices, np.sqrt(np.maximum(0, 2 - 2 * cosines, dtype=float))
    )
    affinities = affinity.PerplexityBasedNN(
        perplexity=min(options.perplexity, count / 3), knn_index=known
    )
    rounds = iter(range(10, 1000))
    tsne = TSNE(
        options.dimensions,
        early_exaggeration_iter=150,
        n_iter=300,
        negative_gradient_method="bh",
        random_state=options.seed,
        callbacks=lambda *_: report(next(rounds) / 28, "Laying out the map"),
        callbacks_every_iters=25,
    )
    start = 1e-4 * _start(space, rows, options).astype(float)
    return Projection(
        np.array(tsne.fit(affinities=affinities, initialization=start), dtype=np.float32)
    )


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
    "umap": Method("UMAP", _umap, ("n_neighbors", "min_dist", "seed"), 50_000),
    "pca": Method("PCA", _pca, ("components",)),
    "tsne": Method("t-SNE", _tsne, ("perplexity", "seed"), 10_000),
    "axes": Method("Own axes", _own_axes, ("axes",)),
}


def warm_up() -> None:
    """Have numba compile UMAP, which takes a minute the first time on a machine."""
    vectors = np.random.default_rng(0).normal(size=(60, 8))
    _umap(Space([str(n) for n in range(60)], vectors), np.arange(60), Options("umap"))
