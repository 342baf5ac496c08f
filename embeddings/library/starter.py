"""The small model that ships with Wordscope. scripts/build_starter.py makes its file."""

from pathlib import Path

import numpy as np

from embeddings.core.caching import cached
from embeddings.space.card import Card
from embeddings.space.space import Space

PATH = Path(__file__).parents[1] / "data" / "starter.npz"
CARD = Card(
    name="starter",
    title="Starter (from BERT)",
    source="Whole words from the input table of google-bert/bert-base-uncased, centred and "
    "reduced by PCA",
    licence="Apache-2.0",
    words=21_745,
    dimensions=300,
    bytes=PATH.stat().st_size if PATH.exists() else 0,
)


@cached(1)
def load() -> Space:
    with np.load(PATH) as saved:
        words = saved["words"].tobytes().decode().split("\n")
        space = Space(words, saved["codes"] * saved["steps"][:, None], CARD)
        space.ready_map = saved["map"]
    space.vectors.flags.writeable = False  # every visitor shares it
    space.cache_key = CARD.name
    return space
