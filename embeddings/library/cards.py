"""A card as JSON. What is read may have been edited or come from a stranger, so it is checked."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

import msgspec

from embeddings.space.card import Card
from embeddings.space.history import Training

# Looser than training's own ranges: these only keep pages from dividing by 0 or working for ever.
_LARGEST = 2**32
_RANGES = {
    "window": (1, 100),
    "workers": (1, 1024),
    "min_count": (1, _LARGEST),
    "tokens": (1, _LARGEST),
    "sentences": (1, _LARGEST),
}


def from_json(saved: Mapping[str, Any]) -> Card:
    """Raises ValueError, naming the field, unless each holds what Card says that it does."""
    try:
        card = Card(**saved)
        card = replace(
            card, training=_training(saved["training"]), recipe=_training(saved.get("recipe"))
        )
        fields = asdict(card)
        msgspec.convert(fields, Card)
        msgspec.json.encode(fields)  # which refuses half of a UTF-16 pair, as every page would
    except (ValueError, TypeError, KeyError, AttributeError, msgspec.ValidationError) as error:
        raise ValueError(f"its card is malformed ({error})") from error
    if card.words < 1 or card.dimensions < 1:
        raise ValueError("its card gives it no words or no dimensions")
    for training in (card.training, card.recipe):
        if training is not None:
            _check_numbers(training)
    return card


def _training(saved: Any) -> Training | None:
    return None if saved is None else Training.from_json(saved)


def _check_numbers(training: Training) -> None:
    for name, value in (vars(training.settings) | vars(training.corpus)).items():
        lowest, highest = _RANGES.get(name, (0, _LARGEST))
        if isinstance(value, int | float) and not lowest <= value <= highest:
            raise ValueError(f"its card has an impossible number for {name}")
