"""Settings worked out from the size of a corpus, and the time that they will take.

docs/training.md says how they were tuned.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from embeddings.core import limits
from embeddings.core.arrays import Ints
from embeddings.core.errors import InputError, check_choice, check_range, quoted
from embeddings.space.history import Settings
from embeddings.training.settings import CONTROLS, KEEP, METHODS

FEWEST_TOKENS, FEWEST_WORDS = 30, 10


def suggest(counts: Ints, method: str = "skipgram") -> Settings:
    """Settings for a corpus whose words have these counts."""
    check_choice("method", method, METHODS)
    tokens = int(counts.sum())
    min_count = 5 if tokens >= 100_000 else 3 if tokens >= 20_000 else 2 if tokens >= 2_000 else 1
    if np.count_nonzero(counts >= min_count) < 5 * FEWEST_WORDS:
        min_count = 1
    # The strongest subsampling that still leaves over half of the text.
    samples = (
        s for s in (1e-4, 3e-4, 1e-3, 3e-3, 1e-2) if counts @ survival(counts, s) > 0.55 * tokens
    )
    settings = Settings(
        method,
        dimensions=100 if tokens >= 2_000_000 else 50 if tokens >= 10_000 else 20,
        window=10 if method == "glove" and tokens < 3_000_000 else 5,
        min_count=min_count,
        epochs=int(np.clip(round(12 * (tokens / 1e6) ** -0.3), 3, 100)),
        learning_rate={"cbow": 0.1, "glove": 0.2}.get(method, 0.05),
        negative=5,
        sample=next(samples, 0.0),
        keep="mean" if method == "glove" else "input",
    )
    return replace(settings, epochs=1) if method == "svd" else settings


def reasons(counts: Ints, settings: Settings) -> str:
    """Why the suggestion is what it is."""
    passes = f" A shorter text needs more passes, so {settings.epochs} epochs."
    return (
        f"{counts.sum():,} words can support about {settings.dimensions} dimensions, and vectors "
        f"for words seen {settings.min_count} or more times."
    ) + ("" if settings.method == "svd" else passes)


def settle(counts: Ints, method: str, **chosen: Any) -> Settings:
    """The suggestion with the user's choices laid over it, checked against every limit."""
    suggested = suggest(counts, method)
    chosen = {name: value for name, value in chosen.items() if value is not None}
    if unknown := sorted(chosen.keys() - set(METHODS[method].controls)):
        raise InputError(f"{METHODS[method].title} has no setting {quoted(unknown)}.")
    settings = replace(suggested, **chosen)
    for name, control in CONTROLS.items():
        check_range(control.label, getattr(settings, name), control.low, control.high)
    check_choice("kind of vector to keep", settings.keep, KEEP)
    if settings.negative == 0 and settings.keep != "input":
        raise InputError(
            "Hierarchical softmax has no output vector for each word. Keep the input vectors."
        )
    _check_size(counts, settings)
    return settings


def _check_size(counts: Ints, settings: Settings) -> None:
    kept = counts[counts >= settings.min_count]
    if counts.sum() < FEWEST_TOKENS or len(counts) < FEWEST_WORDS:
        raise InputError(
            f"{counts.sum():,} words, {len(counts):,} of them different, is too little text to "
            "train on. Add more: neighbours start to make sense at some tens of thousands."
        )
    if len(kept) < FEWEST_WORDS:
        raise InputError(
            f"Only {len(kept)} words occur {settings.min_count} times or more. Lower the minimum "
            "count, or add more text."
        )
    if len(kept) * settings.dimensions > limits.TRAINED_NUMBERS:
        raise InputError(
            f"{len(kept):,} words × {settings.dimensions:,} dimensions is over the limit of "
            f"{limits.TRAINED_NUMBERS:,} numbers. Use fewer dimensions or a higher minimum count."
        )
    if int(kept.sum()) * settings.epochs > limits.TRAINED_WORDS:
        raise InputError(
            f"{kept.sum():,} words × {settings.epochs:,} epochs is over the limit of "
            f"{limits.TRAINED_WORDS:,}. Use fewer epochs."
        )


def survival(counts: Ints, sample: float) -> np.ndarray:
    """The chance that subsampling keeps each word, as word2vec and gensim work it out."""
    if sample == 0:
        return np.ones(len(counts))
    rarity = sample * counts.sum() / counts
    return np.asarray(np.minimum(1, np.sqrt(rarity) + rarity))


def seconds(counts: Ints, settings: Settings) -> float:
    """A rough time for training on one core, from counting the vector operations."""
    kept = counts[counts >= settings.min_count]
    operation = 1e-9 * (55 + 0.2 * settings.dimensions)
    if settings.method in ("svd", "glove"):
        cells = min(len(kept) ** 2, 5 * (int(kept.sum()) * settings.window) ** 0.88)
        return 1 + cells * operation * (3 if settings.method == "svd" else settings.epochs)
    outputs, pairs = settings.negative + 1 if settings.negative else 10, settings.window + 1
    each = {
        "skipgram": pairs * outputs,
        "cbow": pairs + outputs,
        "fasttext": pairs * (outputs + 12),
    }
    trained = float(kept @ survival(kept, settings.sample))
    return 1 + settings.epochs * (
        trained * each[settings.method] * operation + 1e-7 * int(kept.sum())
    )
