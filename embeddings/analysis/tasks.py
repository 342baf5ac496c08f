"""Do the vectors help with real work? Logistic regression on embeddings, against one-hot words.

Nothing leaks from test to training: folds are split by text or sentence with repeats kept
together, and the one-hot vocabulary comes from the training part alone.
"""

import warnings
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from embeddings.errors import InputError, quoted
from embeddings.progress import report
from embeddings.search import Floats, Ints, normalise
from embeddings.space import Space
from embeddings.text.corpus import tokenise_each
from embeddings.text.labelled import MOST_LABELS, Tagged
from embeddings.text.options import Reading

EMBEDDINGS, ONE_HOT = FEATURES = "Embeddings", "One-hot"
MOST_TEXTS, MOST_TAGGED_WORDS = 20_000, 30_000  # a longer file is sampled
_FOLDS, _SIZES = 4, 5
_COMMON, _LENGTH = 5_000, 2

# An example is the words in each of its slots: one slot for a text, and for a word to tag three,
# which hold the word before, the word itself and the word after.
Example = list[list[str]]


@dataclass(frozen=True)
class Linear:
    """A trained classifier: the scores are features @ weights + biases."""

    labels: list[str]
    weights: Floats
    biases: Floats


@dataclass(frozen=True)
class Study:
    measure: str
    unit: str
    used: int  # texts or sentences
    available: int
    coverage: float  # the share of their words that the model has
    baseline: float | None  # the score for always giving the commonest label
    sizes: list[int]
    scores: dict[str, Floats]  # for each kind of feature, sizes × folds
    vocabulary: dict[str, int]
    classifiers: dict[str, Linear]  # trained on everything


def study_texts(space: Space, texts: list[str], labels: list[str]) -> Study:
    """Classify whole texts by the mean of their words' vectors."""
    rows = [
        (text, label.casefold())
        for text, label in zip(texts, labels, strict=True)
        if text and label
    ]
    chosen = [rows[at] for at in np.random.default_rng(0).permutation(len(rows))[:MOST_TEXTS]]
    tokens = tokenise_each([text for text, _ in chosen], Reading())
    units = [[([words], label)] for words, (_, label) in zip(tokens, chosen, strict=True)]
    return _study(space, units, "texts", len(rows))


def study_tags(space: Space, sentences: Tagged) -> Study:
    """Tag each word from its own vector and its two neighbours'."""
    shuffled = [sentences[at] for at in np.random.default_rng(0).permutation(len(sentences))]
    count = 1 + int(np.searchsorted(np.cumsum([len(s) for s in shuffled]), MOST_TAGGED_WORDS))
    units = [
        list(
            zip(_windows([word for word, _ in sentence]), [tag for _, tag in sentence], strict=True)
        )
        for sentence in shuffled[:count]
    ]
    return _study(space, units, "sentences", len(sentences))


def _windows(words: list[str]) -> list[Example]:
    return [
        [words[max(0, at - 1) : at], [word], words[at + 1 : at + 2]]
        for at, word in enumerate(words)
    ]


def _vocabulary(examples: list[Example]) -> dict[str, int]:
    words = dict.fromkeys(word.lower() for example in examples for slot in example for word in slot)
    return {word: at for at, word in enumerate(words)}


def _bags(examples: list[Example], slot: int, number: dict[str, int], spell: Any) -> Any:
    """Examples × words: 1 for each time that a word with a number is in the slot."""
    found = [
        [number[w] for word in example[slot] if (w := spell(word)) in number]
        for example in examples
    ]
    starts = np.cumsum([0, *map(len, found)])
    cells = (
        np.ones(starts[-1], np.float32),
        np.array([n for row in found for n in row], int),
        starts,
    )
    return sparse.csr_array(cells, shape=(len(examples), max(1, len(number))))


def _features(kind: str, space: Space, examples: list[Example], vocabulary: dict[str, int]) -> Any:
    slots = range(len(examples[0]))
    # Both kinds are told of capitals, which a lower-case model could not otherwise see.
    capitals = np.array(
        [[len(slot) == 1 and slot[0][:1].isupper() for slot in e] for e in examples], np.float32
    )
    if kind == ONE_HOT:
        bags = [_bags(examples, slot, vocabulary, str.lower) for slot in slots]
        return sparse.hstack([*bags, sparse.csr_array(capitals)], format="csr")
    typed = {word for example in examples for slot in example for word in slot}
    known = sorted(word for word in typed if space.find(word) is not None)
    unit = space.unit(known) if known else np.zeros((1, space.dimensions), np.float32)
    # What all words share is taken out, and the rest enlarged, or regularisation would swamp it.
    common = normalise(space.vectors[:_COMMON])
    unit = (unit - common.mean(axis=0)) * (_LENGTH / (np.linalg.norm(common.std(axis=0)) or 1))
    bags = [
        _bags(examples, slot, {word: at for at, word in enumerate(known)}, str) for slot in slots
    ]
    # A sum over √n stays about as long however many words there are.
    sums = [bag @ unit / np.sqrt(np.maximum(1, bag.sum(axis=1)))[:, None] for bag in bags]
    return np.hstack([*sums, capitals]).astype(np.float32)


def _fit(features: Any, labels: Any) -> Linear:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    if len(set(labels)) == 1 or not abs(features).sum():
        return Linear([labels[0]], np.zeros((features.shape[1], 1)), np.zeros(1))
    seen = np.flatnonzero(abs(features).sum(axis=0))  # a word unseen in training gets no weight
    with warnings.catch_warnings(), threadpool_limits(1):  # threads only get in each other's way
        warnings.simplefilter("ignore", ConvergenceWarning)  # the scores have settled long before
        fitted = LogisticRegression(C=3, solver="newton-cg", tol=3e-4).fit(
            features[:, seen], labels
        )
    weights, biases = np.zeros((features.shape[1], len(fitted.coef_))), fitted.intercept_
    weights[seen] = fitted.coef_.T
    if len(fitted.classes_) == 2:
        weights, biases = np.hstack([-weights, weights]) / 2, np.hstack([-biases, biases]) / 2
    return Linear(fitted.classes_.tolist(), weights, biases)


def _accuracy(truth: Any, guess: Any) -> float:
    return float(np.mean(truth == guess))


def _f1_inside(truth: Any, guess: Any) -> float:
    """F1 over the words inside a name: nearly all are outside (O), which would flatter accuracy."""
    hits = np.count_nonzero((truth == guess) & (truth != "O"))
    return float(2 * hits / max(1, int((truth != "O").sum() + (guess != "O").sum())))


def _study(
    space: Space, units: list[list[tuple[Example, str]]], unit: str, available: int
) -> Study:
    examples = [example for each in units for example, _ in each]
    labels = np.array([label for each in units for _, label in each])
    owner = np.repeat(np.arange(len(units)), [len(each) for each in units])
    folds, counts = _folds(units), Counter(labels.tolist())
    if not 2 <= len(counts) <= MOST_LABELS:
        raise InputError(
            f"There must be 2 to {MOST_LABELS} different labels, not {len(counts):,}. Choose "
            "another column."
        )
    words = [word for example in examples for word in example[len(example) // 2]]
    lacking = set(space.resolve(words)[1])
    if not (coverage := sum(word not in lacking for word in words) / max(1, len(words))):
        raise InputError(f"{quoted([space.card.title])} has none of these words.")
    has_outside = unit == "sentences" and counts["O"] > len(labels) / 2
    measure = _f1_inside if has_outside else _accuracy

    most = int(len(units) - np.bincount(folds).max())
    sizes = np.unique(
        np.geomspace(min(most, max(8, most // 100)), most, _SIZES).round().astype(int)
    ).tolist()
    vocabulary = _vocabulary(examples)
    scores: dict[str, Floats] = {}
    classifiers = {}
    for done, kind in enumerate(FEATURES):
        features = _features(kind, space, examples, vocabulary)
        scores[kind] = np.empty((len(sizes), _FOLDS))
        for fold in range(_FOLDS):
            report((done + fold / (_FOLDS + 1)) / 2, f"{kind}: fold {fold + 1} of {_FOLDS}")
            test = np.flatnonzero(folds[owner] == fold)
            for at, size in enumerate(sizes):
                train = np.flatnonzero(np.isin(owner, np.flatnonzero(folds != fold)[:size]))
                fitted = _fit(features[train], labels[train])
                guess = np.array(fitted.labels)[
                    np.argmax(features[test] @ fitted.weights + fitted.biases, axis=1)
                ]
                scores[kind][at, fold] = measure(labels[test], guess)
        classifiers[kind] = _fit(features, labels)
    name, baseline = (
        ("F1 on words in names", None)
        if has_outside
        else ("Accuracy", max(counts.values()) / len(labels))
    )
    return Study(
        name,
        unit,
        len(units),
        available,
        coverage,
        baseline,
        sizes,
        scores,
        vocabulary,
        classifiers,
    )


def _folds(units: list[list[tuple[Example, str]]]) -> Ints:
    """A fold for each text or sentence, the same one for all its repeats."""
    seen: dict[str, int] = {}
    numbers = [seen.setdefault(repr([e for e, _ in unit]).lower(), len(seen)) for unit in units]
    if len(seen) < 5 * _FOLDS:
        raise InputError(
            f"There are {len(seen)} different examples, and a fair test needs at least "
            f"{5 * _FOLDS}."
        )
    return np.array([number % _FOLDS for number in numbers])


@dataclass(frozen=True)
class Verdict:
    label: str
    probability: float
    pulls: list[tuple[str, float]]  # how far each word moved the score from the runner-up's


def _verdict(kind: str, space: Space, study: Study, example: Example) -> Verdict:
    """The classifier is linear, so the words' pulls add up to its margin, less its bias."""
    fitted = study.classifiers[kind]
    scores = (_features(kind, space, [example], study.vocabulary) @ fitted.weights + fitted.biases)[
        0
    ]
    second, first = np.argsort(scores)[-2:]
    margin = fitted.weights[:, first] - fitted.weights[:, second]
    pulls: list[tuple[str, float]] = []
    for at, slot in enumerate(example):
        alone = [[[word] if place == at else [] for place in range(len(example))] for word in slot]
        known = sum(space.find(word) is not None for word in slot)
        scale = np.sqrt(max(1, known)) if kind == EMBEDDINGS else 1
        each = _features(kind, space, alone, study.vocabulary) @ margin / scale if slot else []
        pulls += zip(slot, map(float, each), strict=True)
    return Verdict(fitted.labels[first], float(1 / np.exp(scores - scores[first]).sum()), pulls)


def classify(space: Space, study: Study, sentence: str) -> dict[str, Verdict]:
    return {kind: _verdict(kind, space, study, [_words(sentence, Reading())]) for kind in FEATURES}


def tag(space: Space, study: Study, sentence: str) -> list[tuple[str, dict[str, Verdict]]]:
    words = _words(sentence, Reading(lower_case=False, punctuation="keep", numbers=True))
    verdicts = [
        {kind: _verdict(kind, space, study, window) for kind in FEATURES}
        for window in _windows(words)
    ]
    return list(zip(words, verdicts, strict=True))


def _words(sentence: str, reading: Reading) -> list[str]:
    words = tokenise_each([sentence], reading)[0]
    if not 1 <= len(words) <= 100:
        raise InputError("Type a sentence of 1 to 100 words.")
    return words
