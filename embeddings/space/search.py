"""Exact nearest-neighbour search on matrices. It knows nothing of words."""

import numpy as np
from numpy.typing import NDArray

from embeddings.core.arrays import Floats, Ints
from embeddings.core.progress import report

_GROUP = 32  # scores that top_k passes over at once
_QUERIES, _ROWS = 256, 16_384  # a block of scores that stays in the processor's cache


def lengths(vectors: Floats) -> Floats:
    """Each row's length, with 1 for a row of zeros so that it is safe to divide by."""
    length = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.where(length > 0, length, 1).astype(vectors.dtype)


def normalise(vectors: Floats) -> Floats:
    """The same directions, at length 1."""
    return vectors / lengths(vectors)[..., None]


def zero_rows(vectors: Floats) -> Ints:
    """The rows that hold only zeros. They have no direction, so they are nobody's neighbours."""
    suspects = np.flatnonzero(vectors[:, 0] == 0)
    return suspects[~vectors[suspects].any(axis=1)]


def top_k(scores: Floats, k: int) -> Ints:
    """The positions of the k highest scores along the last axis, best first.

    The k best must lie in the k groups with the highest maxima, and a maximum is far cheaper
    than a partition, so only those groups are sorted.
    """
    *batch, count = scores.shape
    groups = count // _GROUP
    if groups <= 2 * k:
        return np.argsort(-scores, axis=-1, kind="stable")[..., :k]
    best = np.argpartition(_group_maxima(scores), -k, axis=-1)[..., -k:]
    members = (best[..., None] + groups * np.arange(_GROUP)).reshape(*batch, -1)
    rest = np.broadcast_to(np.arange(groups * _GROUP, count), (*batch, count % _GROUP))
    candidates = np.concatenate([members, rest], axis=-1)
    values = np.take_along_axis(scores, candidates, axis=-1)
    kept = np.argpartition(values, -k, axis=-1)[..., -k:]
    candidates, values = (np.take_along_axis(a, kept, axis=-1) for a in (candidates, values))
    return np.take_along_axis(candidates, np.lexsort((candidates, -values)), axis=-1)


def floor_of_top_k(scores: Floats, k: int) -> float:
    """A score that at least k reach: the kth highest, or a little less, for far less work."""
    if len(scores) // _GROUP > 2 * k:
        scores = _group_maxima(scores)
    return float(np.partition(scores, -k)[-k])


def _group_maxima(scores: Floats) -> Floats:
    *batch, count = scores.shape
    groups = count // _GROUP
    return np.asarray(scores[..., : groups * _GROUP].reshape(*batch, _GROUP, groups).max(axis=-2))


def nearest_to_each(
    queries: Floats, vectors: Floats, k: int, norms: Floats | None = None
) -> tuple[Ints, Floats]:
    """For each query, the k rows of `vectors` with the highest cosine, and those cosines."""
    norms = lengths(vectors) if norms is None else norms
    queries = normalise(queries).astype(np.float32)
    rows: Ints = np.empty((len(queries), 0), dtype=np.intp)
    cosines: Floats = np.empty((len(queries), 0), dtype=np.float32)
    for start in range(0, len(vectors), _ROWS):
        block = vectors[start : start + _ROWS].T
        zeros = zero_rows(block.T)
        new_rows, new_cosines = [], []
        for first in range(0, len(queries), _QUERIES):
            done = start + block.shape[1] * first / len(queries)
            report(done / len(vectors), "Finding neighbours")
            scores = queries[first : first + _QUERIES] @ block
            scores /= norms[start : start + _ROWS]
            scores[:, zeros] = -1
            best = top_k(scores, k)
            new_rows.append(best + start)
            new_cosines.append(np.take_along_axis(scores, best, axis=1))
        rows = np.hstack([rows, np.vstack(new_rows)])
        cosines = np.hstack([cosines, np.vstack(new_cosines)])
        best = top_k(cosines, k)
        rows = np.take_along_axis(rows, best, axis=1)
        cosines = np.take_along_axis(cosines, best, axis=1)
    return rows, cosines


def neighbours_within(vectors: Floats, k: int, of: Ints | None = None) -> tuple[Ints, Floats]:
    """The k nearest other rows to each row, or to each of the rows `of`, and their cosines."""
    of = np.arange(len(vectors)) if of is None else of
    rows, cosines = nearest_to_each(vectors[of], vectors, k + 1)
    others = not_itself(rows, of)
    return rows[others].reshape(len(of), -1), cosines[others].reshape(len(of), -1)


def shared_share(first: Ints, second: Ints) -> Floats:
    """For each row, the share of one list of neighbours that is also in the other."""
    return np.asarray((first[:, :, None] == second[:, None, :]).any(axis=2).mean(axis=1))


def not_itself(neighbours: Ints, of: Ints) -> NDArray[np.bool_]:
    """A mask that takes one from each list: the row itself or, if twins crowd it out, the last."""
    others: NDArray[np.bool_] = neighbours != of[:, None]
    others[others.all(axis=1), -1] = False
    return others
