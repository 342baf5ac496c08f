"""One word across the parts of a text: its neighbours in each, its path, and typical sentences."""

from dataclasses import dataclass

import numpy as np

from embeddings.analysis.usage.contexts import FEWEST_USES, pooled, use_vectors
from embeddings.analysis.usage.frequency import counts_by_part, interval, resampled_sums
from embeddings.analysis.usage.kept import kept_text
from embeddings.analysis.usage.parts import Parts
from embeddings.core.arrays import Floats, Ints
from embeddings.space.planes import flatten
from embeddings.space.search import normalise, top_k
from embeddings.space.space import Space

_NEIGHBOURS = 8
_PRESENT = 3  # uses that a word needs in a part to be a neighbour there
_TYPICAL = 2
_SCALING_STEPS = 20
_DRAWN = 28  # neighbours on the plot, shared out among the parts


@dataclass(frozen=True)
class Sense:
    """A word as one part uses it."""

    part: int
    vector: Floats  # of length 1, among the model's own
    draws: Floats  # the same, from resampling the part's documents; none if just one has the word
    neighbours: list[tuple[str, float]]
    typical: Ints  # the places of the uses that are nearest to the mean


@dataclass(frozen=True)
class Meaning:
    word: str
    uses: list[int]  # in each part
    senses: list[Sense]  # of the parts that have uses enough


@dataclass(frozen=True)
class Path:
    """The senses and their neighbours on one plane, by multidimensional scaling."""

    stops: Floats
    words: list[str]
    points: Floats
    nearest_stop: list[int]  # for each word


@dataclass(frozen=True)
class Likeness:
    """Senses × targets: cosines, with 95% intervals that are NaN where there are no draws."""

    cosine: Floats
    low: Floats
    high: Floats


def meaning(space: Space, parts: Parts, word: str, way_back: Floats) -> Meaning:
    """In each part, the word's mean use is taken back among the words by `contexts.way_back`."""
    text, rows = kept_text(space), space.rows([word])
    row, counts = int(rows[0]), counts_by_part(text, parts)[:, : len(space)]
    places = np.flatnonzero(text.tokens == row)
    of_use, senses = parts.part_at(places), []
    by_part = [places[of_use == part] for part in range(len(parts.labels))]
    for part, own in enumerate(use_vectors(space, rows.repeat(len(by_part)), by_part)):
        if len(own.places) < FEWEST_USES:
            continue
        documents = pooled(own.vectors, parts.unit_at(own.places))
        sums = documents.means * documents.weights[:, None]
        mean = sums.sum(axis=0)
        vector, draws = normalise(mean @ way_back), normalise(resampled_sums(sums) @ way_back)

        # A word that this part never uses would be an anachronism among its neighbours.
        candidates = np.setdiff1d(np.flatnonzero(counts[part] >= _PRESENT), rows, True)
        cosines = space.cosines(vector)[candidates]
        best = top_k(cosines, _NEIGHBOURS)
        neighbours = [(space.words[candidates[at]], float(cosines[at])) for at in best]

        by_fit = own.places[np.argsort(-own.vectors @ mean, kind="stable")]
        _, in_new_sentence = np.unique(text.sentence_at(by_fit), return_index=True)
        typical = by_fit[np.sort(in_new_sentence)[:_TYPICAL]]
        senses.append(Sense(part, vector, draws, neighbours, typical))
    return Meaning(space.words[row], counts[:, row].tolist(), senses)


def path(space: Space, senses: list[Sense]) -> Path:
    each = max(2, _DRAWN // len(senses))
    words = list(dict.fromkeys(word for sense in senses for word, _ in sense.neighbours[:each]))
    stops, around = np.array([sense.vector for sense in senses]), space.unit(words)
    points = _scaled(np.vstack([stops, around]))
    nearest = (around @ stops.T).argmax(axis=1).tolist()
    return Path(points[: len(stops)], words, points[len(stops) :], nearest)


def _scaled(vectors: Floats) -> Floats:
    """Points whose distances are close to the unit vectors' own: SMACOF, starting from PCA.

    PCA alone spends the plane on a few outlying words, and heaps up the rest.
    """
    from scipy.spatial.distance import pdist, squareform
    from sklearn.manifold import smacof

    distances = squareform(pdist(vectors))
    points, _ = smacof(distances, init=flatten(vectors), n_init=1, max_iter=_SCALING_STEPS)
    return np.asarray(points, dtype=np.float32)


def likeness(senses: list[Sense], targets: Floats) -> Likeness:
    """Each sense's cosine with unit vectors, such as those of words or of an axis.

    A resampled mean is noisier than the real one, and so less like anything. The interval keeps
    the draws' spread, and is centred by their median on the real cosine.
    """
    cosine = np.array([targets @ sense.vector for sense in senses])
    spreads = []
    for sense in senses:
        drawn = sense.draws @ targets.T
        spreads.append(interval(drawn - np.median(drawn, axis=0) if len(drawn) else drawn))
    low, high = np.clip(cosine + np.stack(spreads, axis=1), -1, 1)
    return Likeness(cosine, low, high)
