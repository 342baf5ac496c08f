"""Making a model and putting it in the library, as one piece of work for a worker or a command."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from embeddings.analysis import bias
from embeddings.data import Pair
from embeddings.files.archives import Source
from embeddings.library import store
from embeddings.space.card import Card
from embeddings.space.space import Space
from embeddings.text import samples
from embeddings.training import train


def trained(sources: Sequence[Source], card: Card, **options: Any) -> Card:
    return store.save_space(train(sources, **options), card)


def debiased(
    space: Space, pairs: list[Pair], spare: list[str], card: Card, method: str | None = None
) -> Card:
    along = ", ".join("–".join(pair) for pair in pairs)
    card = replace(
        card, source=f"{space.card.title}, debiased along {along}", licence=space.card.licence
    )
    return store.save(bias.debiased(space, bias.plan_debiasing(space, pairs, spare, method)), card)


def sample_model() -> Space:
    """A model that takes seconds to make, so that there is always a second one to compare."""
    model = train([samples.sample("Wikipedia")], "svd")
    return Space(model.words, model.vectors, Card(title="Wikipedia sample"))
