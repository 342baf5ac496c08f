"""UMAP and t-SNE: layouts that keep each word's neighbours near it, and give up on the rest.

Both take unit vectors and the points to start from, and return as many points.
"""

import io
import re
import warnings

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.core.progress import part, report
from embeddings.space.search import neighbours_within


def umap(unit: Floats, start: Floats, n_neighbors: int, min_dist: float, seed: int) -> Floats:
    """umap-learn, given exact neighbours: BLAS finds them sooner than it approximates them."""
    report(0, "Starting UMAP")
    from umap.umap_ import UMAP

    count = min(n_neighbors, len(unit) - 1)
    with part(0, 2, "Finding each word's neighbours"):
        others, cosines = neighbours_within(unit, count - 1)
    indices = np.column_stack([np.arange(len(unit)), others])
    distances = np.column_stack([np.zeros(len(unit), np.float32), np.maximum(0, 1 - cosines)])
    reducer = UMAP(
        n_neighbors=count,
        n_components=start.shape[1],
        min_dist=min_dist,
        precomputed_knn=(indices, distances),
        init=start,
        # Fewer and stronger pushes keep as many neighbours as the defaults, in far less time.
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
        return np.asarray(reducer.fit_transform(unit))


class _EpochReporter(io.StringIO):
    """Takes what UMAP's progress bar prints, which is its only word on how far it has got."""

    def write(self, text: str) -> int:
        if percent := re.search(r"\d+", text):
            report(0.5 + int(percent[0]) / 200, "Laying out the map")
        return len(text)


def tsne(unit: Floats, start: Floats, perplexity: float, seed: int) -> Floats:
    """openTSNE, which unlike scikit-learn's can report its progress."""
    from openTSNE import TSNE, affinity, nearest_neighbors

    count = min(int(3 * perplexity), len(unit) - 1)
    with part(0, 10, "Finding each word's neighbours"):
        indices, cosines = neighbours_within(unit, count)
    known = nearest_neighbors.PrecomputedNeighbors(
        indices, np.sqrt(np.maximum(0, 2 - 2 * cosines, dtype=float))
    )
    affinities = affinity.PerplexityBasedNN(perplexity=min(perplexity, count / 3), knn_index=known)
    rounds = iter(range(10, 1000))
    reducer = TSNE(
        start.shape[1],
        early_exaggeration_iter=150,
        n_iter=300,
        negative_gradient_method="bh",
        random_state=seed,
        callbacks=lambda *_: report(next(rounds) / 28, "Laying out the map"),
        callbacks_every_iters=25,
    )
    points = reducer.fit(affinities=affinities, initialization=1e-4 * start.astype(float))
    return np.array(points, dtype=np.float32)
