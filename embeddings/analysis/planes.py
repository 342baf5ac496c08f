"""Flat views of a handful of vectors, for the small figures that must be instant."""

import numpy as np

from embeddings.search import Floats, normalise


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
