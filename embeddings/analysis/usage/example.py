"""A worked example that needs no download: a model of a small text whose changes are known."""

from embeddings.space.card import Card
from embeddings.space.space import Space
from embeddings.text import samples
from embeddings.training import train

WORD = "mouse"


def model() -> Space:
    trained = train([samples.sample(samples.DATED)], "svd", language="en")
    card = Card(title=samples.DATED, training=trained.card.training)
    return Space(trained.words, trained.vectors, card, trained.history)
