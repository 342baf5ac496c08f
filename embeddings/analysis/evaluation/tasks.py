"""Do the vectors help with real work? Classifying and tagging, against one-hot words.

Nothing leaks from test to training: folds are split by text or sentence with repeats kept
together, and a word that training never saw gets no one-hot weight.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from embeddings.analysis.evaluation.classifier import (
    FEATURES,
    Example,
    Linear,
    Verdict,
    features_of,
    fit,
    verdict,
    vocabulary_of,
)
from embeddings.core import limits
from embeddings.core.arrays import Floats, Ints
from embeddings.core.errors import InputError, quoted
from embeddings.core.progress import report
from embeddings.space.space import Space
from embeddings.text.labelled import Tagged
from embeddings.text.options import Reading
from embeddings.text.reading import tokenise_each

_FOLDS, _SIZES = 4, 5
_ACCURACY = "Accuracy"
Unit = list[tuple[Example, str]]  # the labelled examples of one text or sentence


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
    blank: int = 0  # rows that were left out for want of a text or a label


def study_texts(space: Space, texts: list[str], labels: list[str]) -> Study:
    """Classify whole texts by the mean of their words' vectors."""
    rows = [
        (text, label.casefold())
        for text, label in zip(texts, labels, strict=True)
        if text and label
    ]
    chosen = [
        rows[at]
        for at in np.random.default_rng(0).permutation(len(rows))[: limits.CLASSIFIED_TEXTS]
    ]
    tokens = tokenise_each([text for text, _ in chosen], Reading())
    units = [[([words], label)] for words, (_, label) in zip(tokens, chosen, strict=True)]
    return replace(_study(space, units, "texts", len(rows)), blank=len(texts) - len(rows))


def study_tags(space: Space, sentences: Tagged) -> Study:
    """Tag each word from its own vector and its two neighbours'."""
    shuffled = [sentences[at] for at in np.random.default_rng(0).permutation(len(sentences))]
    count = 1 + int(np.searchsorted(np.cumsum([len(s) for s in shuffled]), limits.TAGGED_WORDS))
    units = []
    for sentence in shuffled[:count]:
        words, tags = zip(*sentence, strict=True)
        units.append(list(zip(_windows(list(words)), tags, strict=True)))
    return _study(space, units, "sentences", len(sentences))


def _windows(words: list[str]) -> list[Example]:
    return [
        [words[max(0, at - 1) : at], [word], words[at + 1 : at + 2]]
        for at, word in enumerate(words)
    ]


def _measure(counts: Counter[str], unit: str) -> tuple[str, Callable[[Any, Any], float]]:
    """Where nearly all words are outside any name (O), accuracy would flatter."""
    from sklearn.metrics import accuracy_score, f1_score

    if unit == "sentences" and counts["O"] > counts.total() / 2:
        inside = [label for label in counts if label != "O"]
        f1 = partial(f1_score, labels=inside, average="micro", zero_division=0)
        return "F1 on words in names", f1
    return _ACCURACY, accuracy_score


def _study(space: Space, units: list[Unit], unit: str, available: int) -> Study:
    examples = [example for each in units for example, _ in each]
    labels = np.array([label for each in units for _, label in each])
    folds, counts = _folds(units), Counter(labels.tolist())
    if not 2 <= len(counts) <= limits.LABELS:
        raise InputError(
            f"There must be 2 to {limits.LABELS} different labels, not {len(counts):,}. "
            "Choose another column."
        )
    coverage = _coverage(space, examples)
    measure, score = _measure(counts, unit)
    most = min(len(training) for training, _ in folds)
    steps = np.geomspace(min(most, max(8, most // 100)), most, _SIZES)
    sizes = sorted({round(size) for size in steps})
    owner = np.repeat(np.arange(len(units)), [len(each) for each in units])

    vocabulary = vocabulary_of(examples)
    scores: dict[str, Floats] = {}
    classifiers = {}
    for done, kind in enumerate(FEATURES):
        features = features_of(kind, space, examples, vocabulary)
        scores[kind] = np.empty((len(sizes), _FOLDS))
        for fold, (training, testing) in enumerate(folds):
            report((done + fold / (_FOLDS + 1)) / 2, f"{kind}: fold {fold + 1} of {_FOLDS}")
            test = np.flatnonzero(np.isin(owner, testing))
            for at, size in enumerate(sizes):
                train = np.flatnonzero(np.isin(owner, training[:size]))
                guesses = fit(features[train], labels[train]).predict(features[test])
                scores[kind][at, fold] = score(labels[test], guesses)
        classifiers[kind] = fit(features, labels)

    return Study(
        measure=measure,
        unit=unit,
        used=len(units),
        available=available,
        coverage=coverage,
        baseline=max(counts.values()) / len(labels) if measure == _ACCURACY else None,
        sizes=sizes,
        scores=scores,
        vocabulary=vocabulary,
        classifiers=classifiers,
    )


def _coverage(space: Space, examples: list[Example]) -> float:
    words = [word for example in examples for word in example[len(example) // 2]]
    lacking = set(space.resolve(words)[1])
    if lacking.issuperset(words):
        raise InputError(f"{quoted([space.card.title])} has none of these words.")
    return sum(word not in lacking for word in words) / len(words)


def _folds(units: list[Unit]) -> list[tuple[Ints, Ints]]:
    """For each fold, the units to train on and those to test. Repeats stay on the same side."""
    from sklearn.model_selection import GroupKFold

    seen: dict[str, int] = {}
    numbers = [seen.setdefault(repr([e for e, _ in unit]).lower(), len(seen)) for unit in units]
    if len(seen) < 5 * _FOLDS:
        raise InputError(
            f"There are {len(seen)} different examples, and a fair test needs at least "
            f"{5 * _FOLDS}."
        )
    return list(GroupKFold(_FOLDS).split(numbers, groups=numbers))


def classify(space: Space, study: Study, sentence: str) -> dict[str, Verdict]:
    return _verdicts(space, study, [_words(sentence, Reading())])


def tag(space: Space, study: Study, sentence: str) -> list[tuple[str, dict[str, Verdict]]]:
    words = _words(sentence, Reading(lower_case=False, punctuation="keep", numbers=True))
    verdicts = [_verdicts(space, study, window) for window in _windows(words)]
    return list(zip(words, verdicts, strict=True))


def _verdicts(space: Space, study: Study, example: Example) -> dict[str, Verdict]:
    return {
        kind: verdict(kind, space, fitted, study.vocabulary, example)
        for kind, fitted in study.classifiers.items()
    }


def _words(sentence: str, reading: Reading) -> list[str]:
    words = tokenise_each([sentence], reading)[0]
    if not 1 <= len(words) <= limits.TAGGED_SENTENCE_WORDS:
        raise InputError(f"Type a sentence of 1 to {limits.TAGGED_SENTENCE_WORDS} words.")
    return words
