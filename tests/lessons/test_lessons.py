import shutil
import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embeddings import InputError, Space
from embeddings.analysis import relations
from embeddings.analysis.maps import clusters
from embeddings.lessons import context, count_vectors, descent, networks, one_hot, texts, thesaurus
from embeddings.lessons.descent import Lesson
from embeddings.library import catalogue

DEBIAN = Path("/usr/share/wordnet")
PRESET = texts.read(texts.PREDICTING["Kings and capitals"])


@pytest.mark.parametrize("name", networks.NETWORKS)
@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_every_gradient_agrees_with_finite_differences(name, seed):
    random, run = np.random.default_rng(seed), networks.NETWORKS[name].run
    weights = {
        key: random.normal(size=value.shape)
        for key, value in networks.initial_weights(5, 3, random).items()
    }
    batch = networks.Batch(
        random.integers(5, size=(4, 2)), random.integers(5, size=4), random.integers(5, size=(4, 3))
    )
    updates = run(weights, batch).updates
    for key, value in weights.items():
        nudges = 1e-6 * np.eye(value.size).reshape(-1, *value.shape)
        rises = [
            run(weights | {key: value + n}, batch).loss
            - run(weights | {key: value - n}, batch).loss
            for n in nudges
        ]
        assert np.allclose(
            np.ravel(updates.get(key, 0 * value)), -np.array(rises) / 2e-6, atol=1e-6
        )


def test_the_tokenising_example():
    corpus = texts.read('Who ♥"word embeddings" in 2020? I do!!!', punctuation="stop")
    assert (
        " ".join(corpus.words[token] for token in corpus.tokens)
        == "who ♥ word embeddings in . i do ."
    )


def test_one_hot_words_are_unalike_and_pick_out_a_row():
    rows, matrix = one_hot.one_hot(np.arange(4), 4), np.arange(12.0).reshape(4, 3)
    assert np.array_equal(one_hot.cosines(rows), np.eye(4))
    assert list(one_hot.look_up(rows[2], matrix)) == [6, 7, 8]


def test_the_cbow_example():
    corpus = texts.read("i am happy because i am learning")
    run = descent.train(corpus, Lesson("cbow", window=2, steps=100))
    batch, first = run.one(0, step=0)
    assert len(run.examples) == 3
    assert corpus.words[batch.targets[0]] == "happy"
    assert {w: x for w, x in zip(corpus.words, first.x[0], strict=True) if x} == {
        "am": 0.25,
        "because": 0.25,
        "i": 0.5,
    }


@pytest.mark.parametrize("name", networks.NETWORKS)
def test_kings_and_capitals_appear(name):
    run = descent.train(PRESET, Lesson(name))
    space = Space(PRESET.words, run.embeddings("input"))
    assert run.losses[-1] < 0.7 * run.losses[0]
    for pairs in (texts.PEOPLE, texts.PLACES):
        measures = relations.measure(space, pairs)
        assert measures.parallel > 0.6
        assert measures.parallel > measures.shuffled


@pytest.mark.parametrize("name", networks.NETWORKS)
def test_divergence_stops_before_any_nan(name):
    with warnings.catch_warnings(action="error"):
        run = descent.train(PRESET, Lesson(name, learning_rate=50))
    assert run.diverged_at is not None
    assert np.isfinite(run.losses).all()


def test_counting_from_window_to_vectors():
    corpus = texts.read(texts.COUNTING)
    we, hot, tea, coffee, cats = map(corpus.words.index, ["we", "hot", "tea", "coffee", "cats"])
    assert [count_vectors.counts_so_far(corpus, 2, read)[we, hot] for read in (2, 3, 6, 7)] == [
        0,
        1,
        1,
        2,
    ]
    cosines = one_hot.cosines(count_vectors.compressed(corpus, 2, 3))
    assert cosines[tea, coffee] > 0.9 > cosines[tea, cats]
    fit = count_vectors.fit_glove(corpus, 2)
    assert np.allclose(fit.predictions[max(fit.predictions)], fit.log_counts, atol=0.1)


def test_a_long_text_is_refused():
    with pytest.raises(texts.TooLongError):
        texts.read("word " * 601)


@pytest.mark.skipif(not DEBIAN.exists(), reason="needs Debian's wordnet-base")
@pytest.mark.parametrize("is_downloaded", [False, True])
def test_wordnet(is_downloaded):
    download = catalogue.EXTRAS["wordnet"][0].kept_path
    if is_downloaded:
        shutil.make_archive(download.with_suffix(""), "zip", DEBIAN.parent, DEBIAN.name)
    assert thesaurus.location() == (download if is_downloaded else DEBIAN)
    assert any(
        "proficient" in sense.synonyms for sense in thesaurus.senses(thesaurus.location(), "good")
    )
    assert "canine" in thesaurus.senses(thesaurus.location(), "dogs")[0].hypernyms


def test_a_transformer_parts_the_senses(transformer, monkeypatch):
    monkeypatch.setenv("WORDSCOPE_TRANSFORMER", str(transformer))
    for word, sentences in context.EXAMPLES.items():
        labels, _ = clusters.kmeans(context.in_context(word, sentences).vectors, 2)
        assert list(labels) in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])
    uses = context.in_context("embeddings", ["Embeddings help.", "We like, naïvely, embeddings!"])
    assert uses.pieces == [["em", "##bed", "##ding", "##s"]] * 2
    with pytest.raises(InputError, match="not in the sentence"):
        context.in_context("bank", ["A banker.", "A bank."])
