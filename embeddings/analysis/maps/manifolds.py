"""UMAP and t-SNE: layouts that keep each word's neighbours near it, and give up on the rest."""

import io
import re
import warnings

import numpy as np

from embeddings.analysis.maps.linear import Projection, pca
from embeddings.core.arrays import Floats, Ints
from embeddings.core.progress import part, report
from embeddings.space.search import neighbours_within
from embeddings.space.space import Space


def _start(space: Space, rows: Ints, dimensions: int, seed: int) -> Floats:
    """Both begin from PCA, jittered so that no two points coincide."""
    points = pca(space, rows, dimensions).points
    jitter = np.random.default_rng(seed).normal(0, 1e-4, points.shape)
    start: Floats = (points / (points.std() or 1) + jitter).astype(np.float32)
    return start


def umap(
    space: Space, rows: Ints, dimensions: int, n_neighbors: int, min_dist: float, seed: int
) -> Projection:
    """umap-learn, given exact neighbours: BLAS finds them sooner than it approximates them."""
    report(0, "Starting UMAP")
    from umap.umap_ import UMAP

    unit = space.unit_rows(rows)
    count = min(n_neighbors, len(unit) - 1)
    with part(0, 2, "Finding each word's neighbours"):
        others, cosines = neighbours_within(unit, count - 1)
    indices = np.column_stack([np.arange(len(unit)), others])
    distances = np.column_stack([np.zeros(len(unit), np.float32), np.maximum(0, 1 - cosines)])
    reducer = UMAP(
        n_neighbors=count,
        n_components=dimensions,
        min_dist=min_dist,
        precomputed_knn=(indices, distances),
        init=_start(space, rows, dimensions, seed),
        # Fewer and stronger pushes keep about as many neighbours as the defaults, in far less time.
        n_epochs=120 if len(unit) > 1000 else 500,
        negative_sample_rate=3,
        repulsion_strength=2.5,
        compatibility_layout=True,
        random_state=seed,
        n_jobs=1,
        tqdm_kwds={"disable": False, "file": _EpochReporter(), "bar_format": "{percentage:.0f}"},
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "precomputed_knn")  # that it could not place new words
        return Projection(np.asarray(reducer.fit_transform(unit)))


class _EpochReporter(io.StringIO):
    """Takes what UMAP's progress bar prints, which is its only word on how far it has got."""

    def write(self, text: str) -> int:
        if percent := re.search(r"\d+", text):
            report(0.5 + int(percent[0]) / 200, "Laying out the map")
        return len(text)


def tsne(space: Space, rows: Ints, dimensions: int, perplexity: float, seed: int) -> Projection:
    """openTSNE, which unlike scikit-learn's can report its progress."""
    from openTSNE import TSNE, affinity, nearest_neighbors

    unit, start = space.unit_rows(rows), _start(space, rows, dimensions, seed)
    count = min(int(3 * perplexity), len(unit) - 1)
    with part(0, 10, "Finding each word's neighbours"):
        indices, cosines = neighbours_within(unit, count)
    known = nearest_neighbors.PrecomputedNeighbors(
        indices, np.sqrt(np.maximum(0, 2 - 2 * cosines, dtype=float))
    )
    affinities = affinity.PerplexityBasedNN(perplexity=min(perplexity, count / 3), knn_index=known)
    rounds = iter(range(10, 1000))
    reducer = TSNE(
        dimensions,
        early_exaggeration_iter=150,
        n_iter=300,
        negative_gradient_method="bh",
        random_state=seed,
        callbacks=lambda *_: report(next(rounds) / 28, "Laying out the map"),
        callbacks_every_iters=25,
    )
    points = reducer.fit(affinities=affinities, initialization=1e-4 * start.astype(float))
    return Projection(np.array(points, dtype=np.float32))
