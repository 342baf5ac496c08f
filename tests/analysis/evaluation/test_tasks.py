import random

import numpy as np
import pytest

from embeddings import data
from embeddings.analysis.evaluation import tasks
from embeddings.analysis.evaluation.classifier import EMBEDDINGS, ONE_HOT
from embeddings.text import labelled


def test_embeddings_generalise_to_unseen_words_and_one_hot_cannot(glove):
    words = {
        topic: [w for w, _ in glove.nearest(glove.unit(data.TOPICS[topic]).mean(axis=0), 60)]
        for topic in ("Food", "Music")
    }
    study = tasks.study_texts(glove, words["Food"] + words["Music"], ["food"] * 60 + ["Music"] * 60)
    assert study.scores[EMBEDDINGS][-1].mean() > 0.95
    assert study.scores[ONE_HOT][-1].mean() < 0.6
    verdicts = tasks.classify(glove, study, "the didgeridoo")
    assert verdicts[EMBEDDINGS].label == "music"
    assert [pull for _, pull in verdicts[ONE_HOT].pulls] == [0, 0]
    fitted, verdict = study.classifiers[EMBEDDINGS], verdicts[EMBEDDINGS]
    margin = sum(pull for _, pull in verdict.pulls) + fitted.biases[1] - fitted.biases[0]
    assert 1 / (1 + np.exp(-margin)) == pytest.approx(verdict.probability, abs=1e-5)


def test_repeats_cannot_leak_a_random_label(glove):
    table, choose = labelled.polarity_sample(), random.Random(0).choice
    labels = [choose("ab") for _ in table.rows]
    study = tasks.study_texts(glove, table.column("text") * 4, labels * 4)
    assert all(0.35 < folds[-1].mean() < 0.65 for folds in study.scores.values())


def test_tagging(glove):
    sample = labelled.tagging_sample()
    study = tasks.study_tags(glove, sample.tagged(*sample.columns))
    assert study.scores[EMBEDDINGS][-1].mean() > 0.9
    tagged = tasks.tag(glove, study, "the goat ran from kazakhstan")
    assert [each[EMBEDDINGS].label for _, each in tagged] == ["DET", "NOUN", "VERB", "ADP", "PROPN"]
