import random

import numpy as np
import pytest

from embeddings import InputError
from tests.conftest import random_space

# Measured with gensim on GloVe 6B 50d.
REFERENCE = {
    "banana": {"bananas": 0.8152, "coconut": 0.7873, "pineapple": 0.7580, "mango": 0.7556},
    "-banana": {"silberbauer": 0.7262},
    "king - man + woman": {"queen": 0.8524, "throne": 0.7664},
    "doctor - man + woman": {"nurse": 0.8405},
    "rome - italy + france": {"paris": 0.8582},
    "japanese - japan + australia": {"australian": 0.9242},
}


@pytest.mark.parametrize("expression", REFERENCE)
def test_reference_answers(glove, expression):
    table = glove.similar(expression, n=len(REFERENCE[expression]))
    assert list(table.columns) == ["word", "similarity"]
    assert list(table.word) == list(REFERENCE[expression])
    assert list(table.similarity) == pytest.approx(list(REFERENCE[expression].values()), abs=6e-5)


def test_the_same_top_ten_as_gensim(glove, oracle):
    words = [word for word in glove.words if word.isalpha()]
    sample = random.Random(0).sample
    for _ in range(60):
        a, b, c = sample(words[:30_000], 2) + sample(words, 1)
        assert list(glove.similar(c).word) == [word for word, _ in oracle.most_similar(c)]
        theirs = oracle.most_similar([a, c], [b])
        assert list(glove.similar(f"{a} - {b} + {c}").word) == [word for word, _ in theirs]


def test_other_measures_agree_with_plain_numpy(glove):
    banana = glove.vector("banana")
    for metric, order in {
        "dot": -(glove.vectors @ banana),
        "euclidean": np.linalg.norm(glove.vectors - banana, axis=1),
    }.items():
        expected = [
            glove.words[row] for row in np.argsort(order)[:11] if glove.words[row] != "banana"
        ]
        assert list(glove.similar("banana", metric=metric).word) == expected[:10]


def test_the_frequency_filter(glove, oracle):
    theirs = oracle.most_similar("banana", restrict_vocab=3000)
    assert list(glove.similar("banana", within=3000).word) == [word for word, _ in theirs]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Paris", "paris"),
        ("london", "London"),
        ("apple", "apple"),
        ("Apple", "Apple"),
        ("IPHONE", "iPhone"),
        ("new york", "New_York"),
        ("Hong Kong", "hong-kong"),
        ("don’t", "don't"),
        ("cafe\u0301", "café"),
        ("İstanbul", "istanbul"),
        ("rome", None),
    ],
)
def test_finding_a_word(typed, found):
    words = [
        "paris",
        "London",
        "Apple",
        "apple",
        "iPhone",
        "New_York",
        "hong-kong",
        "don't",
        "café",
        "istanbul",
    ]
    assert random_space(words).find(typed) == found


def test_unknown_words_are_named_with_close_spellings(glove):
    with pytest.raises(InputError, match=r"“kign”, “qqqzzzx”.*king"):
        glove.similar("kign - man + qqqzzzx")


@pytest.mark.parametrize(
    "expression", ["king - king", "King - king", "0*king", "0.1*king + 0.2*king - 0.3*king"]
)
def test_an_expression_that_cancels(starter, expression):
    with pytest.raises(InputError, match="zero"):
        starter.similar(expression)


@pytest.mark.parametrize("options", [{"n": 0}, {"n": 2.5}, {"metric": "manhattan"}, {"within": -1}])
def test_bad_options_are_input_errors(starter, options):
    with pytest.raises(InputError):
        starter.similar("king", **options)


def test_a_vector_of_zeros_is_near_nothing():
    space = random_space(["pad", "a", "b"])
    space.vectors[0] = 0
    assert "pad" not in space.similar("a").word.tolist()


def test_a_turkish_word_is_found_from_its_capitals():
    space = random_space(["ışık", "istanbul", "irak"])
    assert [space.find(each) for each in ("Işık", "İstanbul", "Irak")] == space.words


def test_a_phrase_is_not_called_too_rare(trained):
    with pytest.raises(InputError, match="only if it is joined"):
        trained["svd"].query("prime minister")
