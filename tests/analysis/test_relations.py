from itertools import combinations

import numpy as np
import pytest

from embeddings import data
from embeddings.analysis import relations


def test_relations_are_measured_in_the_full_space(glove, oracle):
    pairs = data.CAPITALS["Twelve countries"]
    offsets = [oracle.get_vector(b, norm=True) - oracle.get_vector(a, norm=True) for a, b in pairs]
    cosines = [u @ v / np.linalg.norm(u) / np.linalg.norm(v) for u, v in combinations(offsets, 2)]
    measures = relations.measure(glove, pairs)
    assert measures.parallel == pytest.approx(np.mean(cosines), abs=1e-5)
    assert measures.shuffled == pytest.approx(0.21, abs=0.04)
    left_out = oracle.get_vector("france", norm=True) + np.mean(offsets[1:], axis=0)
    assert measures.answers[0] == next(
        w for w, _ in oracle.similar_by_vector(left_out) if w != "france"
    )
    assert relations.predict(glove, pairs, "Kenya").answers[0][0] == "nairobi"
    drawn = relations.arrows(glove, pairs)
    assert np.allclose(
        (drawn.heads - drawn.tails).mean(axis=0),
        [np.linalg.norm(np.mean(offsets, axis=0)), 0],
        atol=1e-5,
    )


def test_the_presets_are_in_glove(glove):
    assert len(data.CAPITALS["The world"]) >= 40
    for groups in data.RELATIONS.values():
        assert not [
            lacking
            for pairs in groups.values()
            if (lacking := relations.known_pairs(glove, pairs)[1])
        ]
