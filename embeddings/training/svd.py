"""A table of neighbours, raw or as PPMI, reduced by SVD: word vectors from counting alone."""

import numpy as np
from sklearn.utils.extmath import randomized_svd

from embeddings.core.arrays import Floats
from embeddings.core.progress import report
from embeddings.training.cooccurrence import Counts, cooccurrence, ppmi
from embeddings.training.fitting import Fitted, Run, centre


def fit(run: Run) -> Fitted:
    settings = run.settings
    table = cooccurrence(run.corpus, settings.window)
    if settings.weighting == "ppmi":
        table = ppmi(table)
    report(0.5, "Compressing the table")
    return Fitted(centre(reduce(table, settings.dimensions, settings.seed)))


def reduce(table: Counts, dimensions: int, seed: int = 0) -> Floats:
    """U√Σ, from table ≈ UΣVᵀ. A table with too few words is padded out with zeros."""
    u, sigma, _ = randomized_svd(table, dimensions, n_iter=4, random_state=seed)
    return np.pad(u * np.sqrt(sigma), [(0, 0), (0, dimensions - len(sigma))])
