"""Compare: two models of one language, or of two."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from embeddings.jobs import new_models
from embeddings.library import store
from embeddings.space.space import Space
from embeddings.ui import address, frame, layout, waiting
from embeddings.ui.panels import languages, overlaps

SAMPLE = {"(sample)": "A small model of the Wikipedia sample"}


def second_model(first: Space, bar: DeltaGenerator) -> Space | None:
    """Unless the address names one: the newest trained model for a trained one, else any other."""
    titles = frame.model_titles(address.get("other")) | SAMPLE
    others = [name for name in titles if name != first.card.name]
    cards = store.listing().cards
    trained = [name for name in others if name in cards and cards[name].training]
    name = address.get("other") or (trained[-1] if trained and first.card.training else others[0])
    address.write(other=name)
    with bar:
        frame.model_menu("Compare with", "other", name, titles, width=290)
    if name in SAMPLE:
        return waiting.result("Training on the sample.", partial(new_models.sample_model))
    return frame.model_named(name)


model = frame.start(
    "Compare",
    "Two models never share axes, so compare them by who is near whom, or turn one until it fits "
    "the other.",
)
toolbar, view = layout.views(
    {"models": ("Two models", overlaps.panel), "languages": ("Two languages", languages.panel)}
)
if other := second_model(model, toolbar):
    view(model, other)
