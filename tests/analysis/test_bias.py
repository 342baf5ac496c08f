import numpy as np
import pytest

import embeddings
from embeddings import data
from embeddings.analysis import bias
from embeddings.analysis.evaluation import scoring
from embeddings.jobs import new_models
from embeddings.library import store


@pytest.fixture(scope="module")
def results(glove):
    return scoring.run([glove])[0]


def test_weat_7_has_its_known_effect_and_p_value(glove):
    found = bias.weat(glove, *data.WEATS["7. Maths and arts"].values())
    assert found.effect_size == pytest.approx(1.495, abs=5e-4)
    assert found.p_value == pytest.approx(3 / 12_870)


def test_a_sampled_p_value_agrees_with_scipy(glove):
    from scipy.stats import permutation_test

    x, y = glove.words[1000:1015], glove.words[2000:2015]
    found = bias.weat(glove, x, y, ["he", "man"], ["she", "woman"])
    samples = [list(each.values()) for each in found.associations]
    theirs = permutation_test(
        samples, lambda a, b: np.mean(a) - np.mean(b), alternative="greater", rng=0
    )
    assert not found.is_exact
    assert found.p_value == pytest.approx(theirs.pvalue, abs=0.02)


def test_debiasing_removes_the_direction_at_little_cost_but_not_the_clusters(glove, results):
    pairs = [("he", "she")]
    made = embeddings.load(
        new_models.debiased(glove, pairs, ["tomboy"], store.new_card("fair")).name
    )
    along = made.cosines(bias.direction(glove, pairs))
    assert (
        np.count_nonzero(np.abs(along) > 1e-5)
        <= 2 * len(data.GENDER_PAIRS) + len(data.GENDER_WORDS) + 1
    )
    assert np.abs(along[made.rows(data.OCCUPATIONS)]).max() < 1e-6
    assert np.allclose(
        made.unit(["tomboy", "waitress"]), glove.unit(["tomboy", "waitress"]), atol=1e-6
    )
    king, queen = made.unit(["king", "queen"]) @ made.vector("nurse")
    assert king == pytest.approx(queen, abs=1e-6)
    assert scoring.run([made])[0][0].score().score > results[0].score().score - 0.01
    assert bias.remainder(glove, pairs, []).after > 0.6  # chance is 0.5, give or take 0.02
