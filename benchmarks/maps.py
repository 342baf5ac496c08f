"""UMAP, against umap-learn with its defaults, both warm.

Ours is quicker because it asks less: 10 neighbours for 15, 120 epochs for 500 and 3 negative
samples for 5, on exact neighbours found by BLAS. So the rows also say what each layout keeps.
"""

from functools import partial

import numpy as np
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr
from sklearn.neighbors import NearestNeighbors
from umap import UMAP

import embeddings
from benchmarks import inputs
from benchmarks.measure import Row, faster, peak_memory, python, race
from embeddings.analysis.maps import selection


def neighbours_kept(unit, points, count):
    """The share of each word's true nearest that are also its nearest on the map."""
    true, seeming = (
        NearestNeighbors(n_neighbors=count).fit(each).kneighbors(return_distance=False)
        for each in (unit, points)
    )
    return float(np.mean([np.isin(a, b).mean() for a, b in zip(true, seeming, strict=True)]))


def distance_ranks(unit, points):
    """Spearman's correlation of all distances among every fifth word, in full and on the map."""
    return float(spearmanr(pdist(unit[::5]), pdist(points[::5])).statistic)


def ours(space, words):
    return embeddings.project(space, words, "umap")[["x", "y"]].to_numpy()


def peer(space, words):
    return UMAP().fit_transform(space.unit(words))


def beside_umap_learn(space, title, words, repeats=5):
    draws = partial(ours, space, words), partial(peer, space, words)
    unit, maps = space.unit(words), [draw() for draw in draws]
    yield faster(f"UMAP of {len(words):,} {title} words (umap-learn)", *race(*draws, repeats), 2)
    for count, target in ((10, "≥ 0.95"), (50, "")):
        kept = [neighbours_kept(unit, points, count) for points in maps]
        yield Row(f"Share of {count} nearest neighbours kept, {title}", "", *kept, target)
    ranks = [distance_ranks(unit, points) for points in maps]
    yield Row(f"Rank correlation of distances, {title}", "", *ranks)


def rows():
    space = inputs.glove()
    yield from beside_umap_learn(space, "most frequent", space.words[:5_000])
    sample = selection.random_sample(space, 5_000, seed=1)
    yield from beside_umap_learn(space, "random", sample.words(space))

    code = "import embeddings as e; s = e.load('glove'); e.project(s, s.words[:50_000], 'umap')"
    seconds, peak = peak_memory(python(code))
    yield Row("UMAP of 50,000 words: memory", "MB", peak, target="≤ 2000")
    yield Row("UMAP of 50,000 words: whole process", "s", seconds)
