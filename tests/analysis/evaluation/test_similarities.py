import numpy as np
import pytest
from scipy.stats import spearmanr

from embeddings.analysis.evaluation import similarities
from embeddings.files.archives import Upload
from embeddings.files.tables import UNKNOWN
from tests.conftest import random_space


def test_pairs_in_two_models_are_what_gensim_and_scipy_give(glove, starter, oracle):
    pairs = [*similarities.examples(starter), ("silberbauer", "tea")]
    found = similarities.of_pairs([glove, starter], pairs)
    assert found.cosines[:, 0] == pytest.approx([oracle.similarity(*p) for p in pairs], abs=1e-6)
    assert np.isnan(found.cosines[:, 1]).tolist() == [False] * (len(pairs) - 1) + [True]
    assert found.agreements[0].score == pytest.approx(spearmanr(*found.cosines[:-1].T).statistic)


def test_chance_is_the_mean_of_every_two_words():
    space = random_space(list("abcdef"))
    unit = space.unit(space.words)
    every_two = (unit @ unit.T)[np.triu_indices(6, 1)]
    found = similarities.of_pairs([space], [("a", "zzqq")])
    assert found.chance == pytest.approx([every_two.mean()], abs=1e-6)


def test_a_files_other_columns_are_passed_over(starter):
    file = Upload("mine.csv", b"id;first;second;rating\n1;cat;dog;7,5\n2;tea;;1\n3;sun;moon;4")
    found = similarities.of_file([starter], file, UNKNOWN)
    assert found.pairs == [("cat", "dog"), ("sun", "moon")]
    assert "left out: “3”" in found.notes[-1]
