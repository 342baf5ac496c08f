"""Flat views of a handful of vectors, for the small figures that must be instant."""

import numpy as np

from embeddings.core.arrays import Floats
from embeddings.space.search import normalise


def principal_axes(vectors: Floats, count: int = 2) -> Floats:
    """The directions in which the rows vary most, each with its largest number positive."""
    axes = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)[2][:count]
    axes *= np.sign(axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)])[:, None]
    return np.pad(axes, [(0, count - len(axes)), (0, 0)])


def flatten(vectors: Floats) -> Floats:
    """The rows on the plane where they spread most: PCA."""
    points: Floats = (vectors - vectors.mean(axis=0)) @ principal_axes(vectors).T
    return points


def without(vectors: Floats, direction: Floats) -> Floats:
    """What is left of each vector once its part along a unit direction is taken away."""
    rest: Floats = vectors - (vectors @ direction)[..., None] * direction
    return rest


def plane_along(direction: Floats, vectors: Floats) -> Floats:
    """Two axes: a chosen direction, and across it the one in which the vectors vary most."""
    direction = normalise(direction)
    return np.vstack([direction, principal_axes(without(vectors, direction), 1)])


def turned_pca(tails: Floats, heads: Floats) -> Floats:
    """Two axes: the plane of plain PCA, turned within itself so that the mean arrow points right.

    The plane is chosen from the words alone, without knowing which goes with which, and turning
    it changes no angle. So arrows look parallel here only if they are: random pairs make a tangle.
    """
    plane = principal_axes(np.vstack([tails, heads]))
    x, y = plane @ (heads - tails).mean(axis=0)
    angle = np.arctan2(y, x)
    cos, sin = np.cos(angle), np.sin(angle)
    turned: Floats = np.array([[cos, sin], [-sin, cos]]) @ plane
    return turned


def ladder(tails: Floats, heads: Floats, added: int = 0) -> Floats:
    """Two axes: the mean arrow, and across it a direction that spaces the pairs out like rungs.

    The second is a ridge regression from the arrows' middles to their ranks on the principal axis.
    The last `added` pairs go on top, and leave the others in their order.

    This flatters. With more dimensions than pairs, every arrow has a share in their mean, so even
    random pairs make a neat ladder. It is here to be shown up: for evidence, use `turned_pca`.
    """
    middles, first = (tails + heads) / 2, slice(len(tails) - added)
    along, across = plane_along((heads - tails)[first].mean(axis=0), middles[first])
    rest = without(middles - middles.mean(axis=0), along)
    ranks = np.arange(len(rest))
    ranks[first] = np.argsort(np.argsort(rest[first] @ across))
    rungs = ranks - ranks.mean()
    gram = rest @ rest.T
    ridge = (0.1 * gram.trace() / len(rest) or 1) * np.eye(len(rest))
    return np.vstack([along, normalise(np.linalg.solve(gram + ridge, rungs) @ rest)])
