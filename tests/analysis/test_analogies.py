import numpy as np
import pytest
from scipy.spatial.distance import pdist

from embeddings.analysis import analogies


def test_what_stands_beside_an_answer(glove, oracle):
    king, doctor = (
        analogies.solve(glove, glove.query(f"{word} - man + woman")) for word in ("king", "doctor")
    )
    assert king.first_of_all == ("king", pytest.approx(0.8854, abs=6e-5))
    assert doctor.first_of_all == ("doctor", pytest.approx(0.9047, abs=6e-5))
    assert king.plain_neighbour == oracle.most_similar("woman")[0][0]
    assert [
        analogies.rank_of(glove, king.query, word, "3CosAdd")
        for word in ("queen", "Throne", "king")
    ] == [1, 2, 1]
    drawing = analogies.draw(glove, king)
    a, b, c = (drawing.places[word] for word in ("man", "king", "woman"))
    assert np.allclose(drawing.computed, b - a + c, atol=1e-5)
    assert np.allclose(pdist([a, b, c]), pdist(glove.unit(["man", "king", "woman"])), atol=1e-5)
    assert drawing.miss < king.miss


def test_3cosmul_is_gensims(glove, oracle):
    ours = analogies.solve(glove, glove.query("king - man + woman"), "3CosMul", n=10).answers
    theirs = oracle.most_similar_cosmul(["king", "woman"], ["man"])
    assert dict(ours) == pytest.approx(dict(theirs), abs=1e-5)
