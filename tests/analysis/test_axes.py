import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import bootstrap

from embeddings.analysis import axes, relations
from embeddings.core.errors import InputError
from tests.conftest import random_space

WEALTH = [
    *[("poor", "rich"), ("poorer", "richer"), ("poverty", "affluence"), ("cheap", "expensive")],
    *[("impoverished", "affluent"), ("inexpensive", "luxurious"), ("needy", "wealthy")],
]
SPORTS = ["golf", "tennis", "boxing", "soccer"]


def test_scores_are_gensims_cosines_with_the_mean_difference(glove, oracle):
    firsts, seconds = zip(*WEALTH, strict=True)
    mean = oracle.get_mean_vector(seconds) - oracle.get_mean_vector(firsts)
    found = axes.axis(glove, WEALTH, SPORTS)
    assert list(found.columns) == ["word", "score", "low", "high"]
    assert np.allclose(found.score, oracle.cosine_similarities(mean, oracle[SPORTS]), atol=1e-5)


@pytest.mark.parametrize("method", relations.METHODS)
def test_intervals_agree_with_scipys_bootstrap(glove, method):
    golf = glove.unit(["golf"])[0]

    def score(drawn):
        return golf @ axes.direction(glove, [WEALTH[at] for at in drawn], method).vector

    theirs = bootstrap([np.arange(7)], score, n_resamples=1500, method="percentile", rng=0)
    ours = axes.axis(glove, WEALTH, ["golf"], method).iloc[0]
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs.confidence_interval), abs=0.03)


@given(st.integers(1, 8), st.sampled_from(list(relations.METHODS)))
def test_turning_the_pairs_round_turns_the_scores_round(count, method):
    space = random_space([f"w{n}" for n in range(20)])
    pairs = [(f"w{n}", f"w{n + 10}") for n in range(count)]
    forwards = axes.axis(space, pairs, space.words, method)
    backwards = axes.axis(space, [pair[::-1] for pair in pairs], space.words, method)
    assert np.allclose(forwards.score, -backwards.score, atol=1e-5)
    assert np.allclose(forwards.low, -backwards.high, atol=1e-5)
    assert ((forwards.low <= forwards.score) & (forwards.score <= forwards.high)).all()


def test_what_the_model_lacks_is_named_and_the_rest_is_scored(starter):
    with pytest.warns(UserWarning, match="“poor → qqq”, “zzz”"):
        found = axes.axis(starter, [("he", "she"), ("poor", "qqq")], ["aunt", "zzz"])
    assert list(found.word) == ["aunt"]


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([("he", "he")], "must differ"),
        ([("he", "she"), ("she", "he")], "cancel out"),
        ([("he", "qqq")], "qqq"),
        (("he", "she"), "not a pair"),
        ([], "at least one pair"),
    ],
)
def test_pairs_that_make_no_direction_are_refused(starter, pairs, cause):
    with pytest.raises(InputError, match=cause):
        axes.axis(starter, pairs, ["aunt"])


def test_a_repeat_and_one_word_twice_are_named_and_change_nothing(glove):
    pairs = [("poor", "rich"), ("cheap", "expensive")]
    with pytest.warns(UserWarning, match="“Poor → Rich”.*“basic → basic”"):
        found = axes.axis(glove, [*pairs, ("Poor", "Rich"), ("basic", "basic")], ["yacht"])
    assert found.equals(axes.axis(glove, pairs, ["yacht"]))
