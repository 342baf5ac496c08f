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
from embeddings.space.space import Space
from embeddings.training.costs import survival
from embeddings.training.settings import CONTROLS, MENUS, METHODS

SMALL_TEXT = 500_000  # words, below which it is worth offering to start from a model

_INHERITED_DIMENSIONS, _INHERITED_EPOCHS = 300, 8  # at most


def suggest(counts: Ints, method: str = "skipgram", first: Space | None = None) -> Settings:
    """Settings for a corpus whose words have these counts, starting from nothing or `first`."""
    check_choice("method", method, METHODS)
    tokens = int(counts.sum())
    min_count = 5 if tokens >= 100_000 else 3 if tokens >= 20_000 else 2 if tokens >= 2_000 else 1
    if np.count_nonzero(counts >= min_count) < 5 * limits.FEWEST_WORDS:
        min_count = 1
    # The strongest subsampling that still leaves over half of the text.
    samples = (
        s for s in (1e-4, 3e-4, 1e-3, 3e-3, 1e-2) if counts @ survival(counts, s) > 0.55 * tokens
    )
    settings = Settings(
        method,
        dimensions=100 if tokens >= 2_000_000 else 50 if tokens >= 10_000 else 20,
        window=5,
        min_count=min_count,
        epochs=int(np.clip(round(12 * (tokens / 1e6) ** -0.3), 3, 100)),
        learning_rate=0.05,
        negative=5,
        sample=next(samples, 0.0),
    )
    settings = replace(settings, **METHODS[method].usual(tokens))
    return settings if first is None else _inheriting(settings, first)


def _inheriting(settings: Settings, first: Space) -> Settings:
    """Fewer and smaller steps, so that what is inherited is adjusted and not overwritten."""
    if not METHODS[settings.method].can_inherit:
        able = " or ".join(each.title for each in METHODS.values() if each.can_inherit)
        raise InputError(
            f"{METHODS[settings.method].title} cannot start from a model. Choose {able}, or start "
            "from nothing."
        )
    return replace(
        settings,
        start_from=first.card.name or first.card.title,
        dimensions=min(first.dimensions, _INHERITED_DIMENSIONS),
        epochs=min(settings.epochs, _INHERITED_EPOCHS),
        learning_rate=settings.learning_rate / 2,
    )


def reasons(counts: Ints, settings: Settings) -> str:
    """Why the suggestion is what it is."""
    if settings.start_from is not None:
        return "The dimensions are the first model's, and a few gentle epochs adjust its vectors."
    sizes = (
        f"{counts.sum():,} words can support about {settings.dimensions} dimensions, and vectors "
        f"for words seen {settings.min_count} or more times."
    )
    if "epochs" not in METHODS[settings.method].controls:
        return sizes
    return f"{sizes} Shorter texts need more epochs, and this one gets {settings.epochs}."


def settle(counts: Ints, method: str, first: Space | None = None, /, **chosen: Any) -> Settings:
    """The suggestion with the user's choices laid over it, checked against every limit."""
    suggested = suggest(counts, method, first)
    chosen = {name: value for name, value in chosen.items() if value is not None}
    if unknown := sorted(chosen.keys() - set(METHODS[method].controls)):
        raise InputError(f"{METHODS[method].title} has no setting {quoted(unknown)}.")
    settings = replace(suggested, **chosen)
    for name, control in CONTROLS.items():
        check_range(control.label, getattr(settings, name), control.low, control.high)
    for name, menu in MENUS.items():
        check_choice(f"choice for {name}", getattr(settings, name), menu.choices)
    if first is not None and settings.dimensions > first.dimensions:
        raise InputError(
            f"{quoted([first.card.title])} has {first.dimensions} dimensions, so a model that "
            f"starts from it cannot have {settings.dimensions:,}. Use as many, or fewer."
        )
    if settings.negative == 0 and settings.keep != "input":
        raise InputError(
            "Hierarchical softmax has no output vector for each word. Keep the input vectors."
        )
    _check_size(counts, settings)
    return settings


def _check_size(counts: Ints, settings: Settings) -> None:
    kept = counts[counts >= settings.min_count]
    if counts.sum() < limits.FEWEST_TOKENS or len(counts) < limits.FEWEST_WORDS:
        raise InputError(
            f"{counts.sum():,} words, {len(counts):,} of them different, is too little text to "
            "train on. Add more: neighbours start to make sense at some tens of thousands."
        )
    if len(kept) < limits.FEWEST_WORDS:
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


def seconds(counts: Ints, settings: Settings) -> float:
    """A rough time for training on one core, from counting the vector operations."""
    operations = METHODS[settings.method].cost(counts[counts >= settings.min_count], settings)
    return 1 + operations * 1e-9 * (55 + 0.2 * settings.dimensions)
