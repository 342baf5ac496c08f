import numpy as np
import pytest

from embeddings import data
from embeddings.analysis import neighbours

TOPICS = [word for topic in ("Drinks", "Animals", "Countries") for word in data.TOPICS[topic]]


def test_two_words_and_the_odd_one_agree_with_gensim(glove, oracle):
    found = neighbours.compare(glove, glove.query("good"), glove.query("bad"))
    assert found.cosine == pytest.approx(oracle.similarity("good", "bad"), abs=1e-5)
    assert found.ranks == (oracle.rank("good", "bad"), oracle.rank("bad", "good"))
    good, bad = oracle[["good", "bad"]]
    assert (found.dot, found.distance) == pytest.approx((good @ bad, np.linalg.norm(good - bad)))
    for words in (["breakfast", "cereal", "dinner", "lunch"], TOPICS[:13]):
        assert neighbours.odd_one_out(glove, words)[0][0] == oracle.doesnt_match(words)


@pytest.mark.parametrize(
    ("model", "word", "one", "other"),
    [
        ("glove", "mouse", "rat", "user"),
        ("glove", "apple", "iphone", "juice"),
        ("starter", "mouse", "rat", "click"),
        ("starter", "bank", "money", "shore"),
    ],
)
def test_a_word_falls_apart_into_its_senses(request, model, word, one, other):
    space = request.getfixturevalue(model)
    groups = [
        space.unit(group).mean(axis=0) for group in neighbours.senses(space, space.query(word), 2)
    ]
    assert {int(np.argmax(groups @ space.vector(each))) for each in (one, other)} == {0, 1}
