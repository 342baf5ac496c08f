"""The methods and controls of training. The names are gensim's where it has one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from embeddings.core.arrays import Ints
from embeddings.space.history import Settings
from embeddings.training import costs

KEEP = {"input": "Input vectors", "output": "Output vectors", "mean": "Their mean"}


@dataclass(frozen=True)
class Control:
    label: str
    low: float
    high: float
    help: str


CONTROLS = {
    "dimensions": Control(
        "Dimensions",
        2,
        1000,
        "Numbers in each vector. More can hold finer distinctions, but need more text and time.",
    ),
    "window": Control(
        "Window",
        1,
        30,
        "Words on each side that count as context. Narrow groups words by grammar; wide, by topic.",
    ),
    "min_count": Control(
        "Minimum count",
        1,
        100_000,
        "Rarer words are left out. Lower keeps more words, with less reliable vectors.",
    ),
    "epochs": Control(
        "Epochs",
        1,
        1000,
        "Passes over the text. More learn more, until the model starts to memorise.",
    ),
    "learning_rate": Control(
        "Learning rate",
        0.0001,
        1.0,
        "The size of each step. Larger learns faster, but too large never settles.",
    ),
    "negative": Control(
        "Negative samples",
        0,
        50,
        "Random words pushed away for each true neighbour pulled closer. 0 uses hierarchical "
        "softmax instead.",
    ),
    "sample": Control(
        "Subsampling",
        0.0,
        0.1,
        "Words more frequent than this share of the text are often skipped. Smaller skips more; 0 "
        "skips none.",
    ),
    "seed": Control(
        "Seed",
        0,
        2**31 - 1,
        "Starts the random numbers. The same seed gives the same vectors. With none, a text of "
        "2 million words or more is trained on every idle core, and will not repeat exactly.",
    ),
}


@dataclass(frozen=True)
class Menu:
    label: str
    choices: dict[str, str]
    help: str


MENUS = {
    "keep": Menu("Keep", KEEP, "Each word has one vector as the centre and another as context."),
    "weighting": Menu(
        "Table to compress",
        {"ppmi": "PPMI", "counts": "Raw counts"},
        "Raw counts are ruled by the commonest words. PPMI counts only what is above chance.",
    ),
}


@dataclass(frozen=True)
class Method:
    title: str
    summary: str
    function: str  # in this package; it is imported only when it is used
    cost: Callable[[Ints, Settings], float]
    controls: tuple[str, ...]
    # Where it departs from defaults.suggest, for a text of so many words:
    usual: Callable[[int], dict[str, Any]] = lambda _: {}
    can_inherit: bool = False
    uses_cores: bool = True


_COUNTING = ("dimensions", "window", "min_count", "seed")
_LEARNING = (*_COUNTING, "epochs", "learning_rate")
_PREDICTING = (*_LEARNING, "negative", "sample")
METHODS = {
    "skipgram": Method(
        "Skip-gram",
        "word2vec: each word learns to predict its neighbours.",
        "word2vec:skipgram",
        costs.skipgram,
        (*_PREDICTING, "keep"),
        can_inherit=True,
    ),
    "cbow": Method(
        "CBOW",
        "word2vec: the neighbours together learn to predict the word.",
        "word2vec:cbow",
        costs.cbow,
        (*_PREDICTING, "keep"),
        usual=lambda _: {"learning_rate": 0.1},
        can_inherit=True,
    ),
    "fasttext": Method(
        "fastText",
        "Skip-gram on pieces of words, so it can guess at words that it never saw.",
        "word2vec:fasttext",
        costs.fasttext,
        _PREDICTING,
    ),
    "glove": Method(
        "GloVe",
        "Counts neighbours, then fits dot products to the log counts.",
        "glove:fit",
        costs.glove,
        (*_LEARNING, "keep"),
        usual=lambda words: {
            "window": 10 if words < 3_000_000 else 5,
            "learning_rate": 0.2,
            "keep": "mean",
        },
    ),
    "svd": Method(
        "PPMI + SVD",
        "Counts neighbours, keeps the surprising ones, and compresses the table.",
        "svd:fit",
        costs.svd,
        (*_COUNTING, "weighting"),
        usual=lambda _: {"epochs": 1},
        uses_cores=False,
    ),
}


def used(settings: Settings) -> dict[str, Any]:
    """The settings that their method has. A first model is left out: its name may be a secret."""
    if settings.method not in METHODS:  # a card can come from anywhere
        return {"method": settings.method}
    names = "method", *METHODS[settings.method].controls
    return {name: getattr(settings, name) for name in names}


def label(name: str) -> str:
    """What a setting is called inside a sentence: its control's name, on every page."""
    control = CONTROLS.get(name) or MENUS.get(name)
    return control.label.lower() if control else name.replace("_", " ")


def title(settings: Settings) -> str:
    """The method as it was run."""
    if settings.weighting == "counts":
        return "Counts + SVD"
    return METHODS[settings.method].title
