"""UMAP, against umap-learn with its defaults, both warm."""

import numpy as np
from umap import UMAP

import embeddings
from benchmarks import inputs
from benchmarks.measure import Row, faster, peak_memory, python, race
from embeddings.analysis.maps import selection
from embeddings.analysis.maps.faithfulness import faithfulness
from embeddings.analysis.maps.projection import Projection


def rows():
    space = inputs.glove()
    chosen = selection.random_sample(space, 5_000, seed=1)
    for title, picked in (
        ("most frequent", selection.most_frequent(space, 5_000)),
        ("random", chosen),
    ):
        words = picked.words(space)

        def ours(words=words):
            return embeddings.project(space, words, "umap")[["x", "y"]].to_numpy()

        def peer(words=words):
            return UMAP().fit_transform(space.unit(words))

        kept = [
            faithfulness(space, picked, Projection(np.asarray(draw()))).kept
            for draw in (ours, peer)
        ]
        yield faster(f"UMAP of 5,000 {title} words (umap-learn)", *race(ours, peer, 5), 2)
        yield Row(f"Share of 10 nearest neighbours kept, {title}", "", *kept, "≥ 0.95")

    code = "import embeddings as e; s = e.load('glove'); e.project(s, s.words[:50_000], 'umap')"
    seconds, peak = peak_memory(python(code))
    yield Row("UMAP of 50,000 words: memory", "MB", peak, target="≤ 2000")
    yield Row("UMAP of 50,000 words: whole process", "s", seconds)
