"""Where a map misleads: which of each word's true neighbours are still its neighbours on it."""

from dataclasses import dataclass

import numpy as np

from embeddings.search import Floats, Ints, neighbours_within, not_itself
from embeddings.space import Space


@dataclass(frozen=True)
class Faithfulness:
    neighbours: int  # compared for each word
    checked: Ints  # places on the map of the words that were checked
    kept: Floats  # each one's share of true neighbours that are also nearest on the map
    truly_nearest: Ints
    drawn_nearest: Ints


def faithfulness(
    space: Space, rows: Ints, points: Floats, most: int = 2_000
) -> Faithfulness | None:
    """Check up to `most` evenly spaced words. With under five words there is nothing to lose."""
    from scipy.spatial import KDTree

    k = min(10, (len(rows) - 1) // 3)
    if len(rows) < 5:
        return None
    checked = np.unique(np.linspace(0, len(rows) - 1, most).astype(int))
    vectors = space.vectors_of(rows)
    true = neighbours_within(vectors, k, checked)[0]
    tree = KDTree(points, balanced_tree=False, compact_nodes=False)
    nearest = np.asarray(tree.query(points[checked], k + 1)[1])
    drawn = nearest[not_itself(nearest, checked)].reshape(-1, k)
    kept = (true[:, :, None] == drawn[:, None, :]).any(axis=2).mean(axis=1)
    return Faithfulness(k, checked, kept, true[:, 0], drawn[:, 0])
