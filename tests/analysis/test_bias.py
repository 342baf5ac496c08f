from itertools import combinations

import numpy as np
import pytest

from embeddings import InputError, Space, data
from embeddings.analysis import axes, bias
from embeddings.analysis.evaluation import scoring, suites

HE_SHE = [("he", "she")]


@pytest.fixture(scope="module")
def fair(glove):
    blocks = bias.debiased(glove, bias.plan_debiasing(glove, HE_SHE, ["tomboy"]))
    return Space(glove.words, np.vstack([vectors for _, vectors in blocks]))


def test_weat_7_has_its_known_effect_and_p_value(glove):
    found = bias.weat(glove, *data.WEATS["7. Maths and arts"].values())
    assert found.effect_size == pytest.approx(1.495, abs=5e-4)
    assert found.p_value == pytest.approx(3 / 12_870)


def test_a_sampled_p_value_is_close_to_the_exact_one(glove):
    x, y = glove.words[1000:1011], glove.words[2000:2010]
    found = bias.weat(glove, x, y, ["he", "man"], ["she", "woman"])
    s = [each for side in found.associations for each in side.values()]
    sums = np.fromiter(map(sum, combinations(s, len(x))), float)
    assert not found.is_exact
    assert found.p_value == pytest.approx(np.mean(sums >= sums[0]), abs=0.005)


def test_no_association_is_left_with_words_that_were_equalised(fair):
    maths, arts, male, female = data.WEATS["7. Maths and arts"].values()
    found = bias.weat(fair, maths, arts, ["he", "man", "boy"], ["she", "woman", "girl"])
    assert (found.effect_size, found.p_value, found.largest) == (0, 1, 0)
    along = axes.direction(fair, HE_SHE)
    assert not bias.leanings(fair, along, fair.unit(data.OCCUPATIONS)).score.any()
    assert bias.has_nothing_to_remove(fair, bias.plan_debiasing(fair, HE_SHE, ["tomboy"]))

    slight = bias.weat(fair, maths, arts, male, female)
    assert slight.effect_size == pytest.approx(-1.22, abs=0.01)
    assert slight.is_faint


def test_a_debiased_model_is_known_only_as_the_outcome_of_its_own_plan(glove, starter, fair):
    def is_outcome(space, pairs, spare):
        return bias.is_outcome(fair, space, bias.plan_debiasing(space, pairs, spare))

    assert is_outcome(glove, HE_SHE, ["tomboy"])
    assert not is_outcome(starter, HE_SHE, ["tomboy"])
    assert not is_outcome(glove, [("poor", "rich")], ["tomboy"])
    assert not is_outcome(glove, HE_SHE, [])
    assert not is_outcome(glove, HE_SHE, ["tomboy", "nurse"])


def test_debiasing_removes_the_direction_at_little_cost_but_not_the_clusters(glove, fair):
    plan = bias.plan_debiasing(glove, HE_SHE, [])
    along = fair.cosines(plan.direction)
    assert (
        np.count_nonzero(np.abs(along) > 1e-5)
        <= 2 * len(data.GENDER_PAIRS) + len(data.GENDER_WORDS) + 1
    )
    assert np.abs(along[fair.rows(data.OCCUPATIONS)]).max() < 1e-6
    assert np.allclose(
        fair.unit(["tomboy", "waitress"]), glove.unit(["tomboy", "waitress"]), atol=1e-6
    )
    king, queen = fair.unit(["king", "queen"]) @ fair.vector("nurse")
    assert king == pytest.approx(queen, abs=1e-6)
    before, after = scoring.run([glove, fair], suites.standard_suites()[1:2])
    assert after[0].score().score > before[0].score().score - 0.01
    assert bias.remainder(glove, plan).after > 0.6  # chance is 0.5, give or take 0.02


def test_gendered_words_are_spared_whichever_gender_pairs_are_used(starter):
    plan = bias.plan_debiasing(starter, [("he", "she"), ("him", "her")], [])
    assert starter.index["queen"] in {*plan.spared, *plan.equalised}
    plan = bias.plan_debiasing(starter, [("poor", "rich")], [])
    assert starter.index["queen"] not in {*plan.spared, *plan.equalised}


def test_a_word_cannot_be_in_both_lists_of_targets(starter):
    with pytest.raises(InputError, match="“poet”"):
        bias.weat(
            starter, ["priest", "poet"], ["soldier", "poet"], ["good", "kind"], ["bad", "war"]
        )
