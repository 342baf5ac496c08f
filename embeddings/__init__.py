"""See, question and train word embeddings.

>>> import embeddings
>>> embeddings.load("starter").similar("king - man + woman", n=1).word[0]
'queen'

Each name is imported on first use, so that a quick command never waits for pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from embeddings.analysis.axes import axis
    from embeddings.analysis.evaluation.scoring import evaluate
    from embeddings.analysis.maps.projection import project
    from embeddings.analysis.usage.concordance import concordance
    from embeddings.analysis.usage.differences import differences
    from embeddings.core.errors import InputError
    from embeddings.library import load
    from embeddings.space.space import Space
    from embeddings.text.reading import read_corpus
    from embeddings.training import train

__all__ = [
    "InputError",
    "Space",
    "axis",
    "concordance",
    "differences",
    "evaluate",
    "load",
    "project",
    "read_corpus",
    "train",
]

_MODULES = {
    "InputError": "core.errors",
    "Space": "space.space",
    "axis": "analysis.axes",
    "concordance": "analysis.usage.concordance",
    "differences": "analysis.usage.differences",
    "evaluate": "analysis.evaluation.scoring",
    "load": "library",
    "project": "analysis.maps.projection",
    "read_corpus": "text.reading",
    "train": "training",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'embeddings' has no attribute {name!r}")
    return getattr(import_module(f"embeddings.{_MODULES[name]}"), name)
