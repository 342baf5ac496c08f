"""The methods and controls of training. The names are gensim's where it has one."""

from dataclasses import dataclass
from typing import Any

from embeddings.space.history import Settings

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
        "Seed", 0, 2**31 - 1, "Starts the random numbers. The same seed gives the same vectors."
    ),
}


@dataclass(frozen=True)
class Method:
    title: str
    summary: str
    module: str
    controls: tuple[str, ...]


_COUNTING = ("dimensions", "window", "min_count", "seed")
_LEARNING = (*_COUNTING, "epochs", "learning_rate")
_PREDICTING = (*_LEARNING, "negative", "sample")
METHODS = {
    "skipgram": Method(
        "Skip-gram",
        "word2vec: each word learns to predict its neighbours.",
        "word2vec",
        (*_PREDICTING, "keep"),
    ),
    "cbow": Method(
        "CBOW",
        "word2vec: the neighbours together learn to predict the word.",
        "word2vec",
        (*_PREDICTING, "keep"),
    ),
    "fasttext": Method(
        "fastText",
        "Skip-gram on pieces of words, so it can guess at words that it never saw.",
        "word2vec",
        _PREDICTING,
    ),
    "glove": Method(
        "GloVe",
        "Counts neighbours, then fits dot products to the log counts.",
        "glove",
        (*_LEARNING, "keep"),
    ),
    "svd": Method(
        "PPMI + SVD",
        "Counts neighbours, keeps the surprising ones, and compresses the table.",
        "svd",
        _COUNTING,
    ),
}


def used(settings: Settings) -> dict[str, Any]:
    """The settings that their method has."""
    names = "method", *METHODS[settings.method].controls
    return {name: getattr(settings, name) for name in names}
