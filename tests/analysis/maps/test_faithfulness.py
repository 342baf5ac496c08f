import numpy as np
import pytest

from embeddings.analysis.maps import projection, selection
from embeddings.analysis.maps.faithfulness import faithfulness
from embeddings.analysis.maps.linear import Projection
from embeddings.analysis.maps.projection import Options


def test_faithfulness_runs_from_all_to_chance(glove):
    chosen = selection.most_frequent(glove, 500)
    exact, noise = glove.unit(chosen.words(glove)), np.random.default_rng(0).normal(size=(500, 2))
    assert faithfulness(glove, chosen, Projection(exact)).kept > 0.999
    assert faithfulness(glove, chosen, Projection(noise)).kept == pytest.approx(10 / 499, abs=0.01)


def test_the_worst_placed_name_a_lost_neighbour_and_a_false_one(starter):
    chosen = selection.most_frequent(starter, 300)
    found = faithfulness(starter, chosen, projection.lay_out(starter, chosen.rows, Options("pca")))
    assert len(found.worst) == 12
    for word, lost, false in found.worst:
        nearest = starter.nearest(starter.vector(word), 10, exclude=[word], within=300)
        assert lost in dict(nearest)
        assert false not in dict(nearest)
