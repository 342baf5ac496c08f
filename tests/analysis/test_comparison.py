import numpy as np
import pytest

from embeddings import Space
from embeddings.analysis import comparison
from tests.conftest import random_space


def test_overlap_finds_the_word_that_changed(starter):
    vectors = starter.vectors[:2000].copy()
    vectors[starter.index["war"]] = starter.vector("banana")
    changed = Space(starter.words[:2000], vectors)
    found = comparison.overlap(starter, changed, comparison.shared_words(starter, changed))
    assert comparison.most_changed(found, None)[0] == "war"
    assert found.mean > 0.99


def test_unrelated_models_share_what_chance_gives(starter):
    words = starter.words[:400]
    found = comparison.overlap(starter, random_space(words), words)
    assert found.spread @ np.arange(21) == pytest.approx(20 * found.mean)
    assert found.unrelated == 20 / 399
    assert found.mean == pytest.approx(found.unrelated, abs=0.01)
    assert np.mean(list(found.places.values())) == pytest.approx(200, abs=10)


def test_words_that_share_nothing_are_ordered_by_how_far_their_neighbours_fall(starter):
    vectors = starter.vectors[:2000].copy()
    vectors[starter.index["war"]] = starter.vector("banana")
    vectors[starter.index["water"]] *= -1
    changed = Space(starter.words[:2000], vectors)
    found = comparison.overlap(starter, changed, changed.words)
    assert found.shares["war"] == found.shares["water"] == 0
    assert comparison.most_changed(found, None)[:2] == ["water", "war"]


def test_two_spellings_of_one_word_of_the_other_model_count_once():
    cased, plain = random_space(["the", "The", "Paris", "tea"]), random_space(["the", "paris"])
    assert comparison.shared_words(cased, plain) == ["the", "Paris"]
