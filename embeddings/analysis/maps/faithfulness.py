"""Where a map misleads: which of each word's true neighbours are still its neighbours on it."""

from dataclasses import dataclass

import numpy as np

from embeddings.analysis.maps.linear import Projection
from embeddings.analysis.maps.selection import Selection
from embeddings.space.search import neighbours_within, not_itself, shared_share
from embeddings.space.space import Space

_CHECKED, _CHECKED_OF_LARGE, _LARGE = 2_000, 200, 2_000_000


@dataclass(frozen=True)
class Faithfulness:
    neighbours: int  # compared for each word
    checked: int  # words, evenly spaced through the selection
    kept: float  # the share of true neighbours that are also nearest on the map
    chance: float  # the same for words thrown down at random
    worst: list[list[str]]  # words, each with the nearest that the map loses, and a false one


def faithfulness(space: Space, chosen: Selection, drawn: Projection) -> Faithfulness | None:
    """With under five words, there is nothing for a map to lose."""
    from scipy.spatial import KDTree

    if (count := len(chosen.rows)) < 5:
        return None
    k, vectors = min(10, (count - 1) // 3), space.vectors_of(chosen.rows)
    most = _CHECKED_OF_LARGE if vectors.size > _LARGE else _CHECKED
    checked = np.unique(np.linspace(0, count - 1, most).astype(int))
    true, _ = neighbours_within(vectors, k, checked)
    tree = KDTree(drawn.points, balanced_tree=False, compact_nodes=False)
    seeming = np.asarray(tree.query(drawn.points[checked], k + 1)[1])
    seeming = seeming[not_itself(seeming, checked)].reshape(-1, k)
    kept = shared_share(true, seeming)
    worst = []
    for at in np.argsort(kept, kind="stable")[:12]:
        if kept[at] < 1:
            lost = true[at][~np.isin(true[at], seeming[at])][0]
            false = seeming[at][~np.isin(seeming[at], true[at])][0]
            worst.append([space.words[row] for row in chosen.rows[[checked[at], lost, false]]])
    return Faithfulness(k, len(checked), float(kept.mean()), k / (count - 1), worst)
