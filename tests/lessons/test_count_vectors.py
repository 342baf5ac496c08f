import math

import numpy as np
import pytest

from embeddings import InputError
from embeddings.lessons import count_vectors, texts

CORPUS = texts.read(texts.COUNTING)
WE, HOT, TEA, COFFEE = map(CORPUS.words.index, ["we", "hot", "tea", "coffee"])


def test_the_window_counts_as_it_slides():
    counts = [count_vectors.counts_so_far(CORPUS, 2, read)[WE, HOT] for read in (2, 3, 6, 7)]
    assert counts == [0, 1, 1, 2]


def test_ppmi_equals_the_formula_beside_it():
    counts, weighed = (count_vectors.table(CORPUS, 2, kind) for kind in ("counts", "ppmi"))
    assert weighed[HOT, TEA] == pytest.approx(math.log(2 * 60 / (9 * 4)))
    joint = counts / counts.sum()
    chance = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    assert np.allclose(weighed, np.log(np.maximum(1, joint / chance)), atol=1e-6)
    working = count_vectors.cell(counts, HOT, TEA).working("hot", "tea")
    assert working.endswith("ln(2 × 60 / (9 × 4)) = 1.20.")
    assert "never meet" in count_vectors.cell(counts, TEA, COFFEE).working("tea", "coffee")


@pytest.mark.parametrize("weighting", ["counts", "ppmi"])
def test_the_vectors_are_scikit_learns(weighting):
    from sklearn.decomposition import TruncatedSVD

    table = count_vectors.table(CORPUS, 2, weighting)
    ours, theirs = count_vectors.compress(table, 3), TruncatedSVD(3, algorithm="arpack").fit(table)
    assert np.allclose(np.abs(ours.vectors), np.abs(theirs.transform(table)), atol=1e-6)
    assert np.allclose(ours.singular_values[:3], theirs.singular_values_)
    lost = table - theirs.inverse_transform(theirs.transform(table))
    assert ours.share == pytest.approx(1 - (lost**2).sum() / (table**2).sum())


@pytest.mark.parametrize("dimensions", range(3, 11))
def test_teas_nearest_word_is_coffee_by_cosine_and_in_the_picture(dimensions):
    vectors = count_vectors.compress(count_vectors.table(CORPUS, 2, "ppmi"), dimensions).vectors
    assert count_vectors.nearest(CORPUS.words, vectors)[TEA] == "coffee"
    assert np.linalg.norm(vectors[:, :2] - vectors[TEA, :2], axis=1).argsort()[1] == COFFEE


def test_a_word_with_no_company_has_no_nearest():
    corpus = texts.read("a b\nc b\nalone")
    vectors = count_vectors.compress(count_vectors.table(corpus, 2, "ppmi"), 3).vectors
    nearest = dict(zip(corpus.words, count_vectors.nearest(corpus.words, vectors), strict=True))
    assert nearest == {"a": "c", "c": "a", "b": "", "alone": ""}


def test_glove_fits_the_log_counts():
    fit = count_vectors.fit_glove(CORPUS, 2)
    assert np.allclose(fit.predictions[max(fit.predictions)], fit.log_counts, atol=0.1)


@pytest.mark.parametrize("text", ["a a a", "a\nb"])
def test_a_text_with_nothing_to_compress_is_refused(text):
    with pytest.raises(InputError, match="nothing to"):
        count_vectors.compress(count_vectors.table(texts.read(text), 2, "ppmi"), 3)
