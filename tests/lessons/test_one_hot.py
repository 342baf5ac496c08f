import numpy as np
import pytest

from embeddings.lessons import one_hot, texts


def tokens(text, **options):
    corpus = texts.read(text, **options)
    return " ".join(corpus.words[token] for token in corpus.tokens)


def test_the_tokenising_example():
    assert tokens(texts.ONE_HOT, punctuation="stop") == "who ♥ word embeddings in 2020 . i do ."
    assert tokens(texts.ONE_HOT, numbers=False) == "who ♥ word embeddings in i do"


def test_a_lesson_keeps_numbers_and_addresses():
    assert tokens("3 cats cost 4.50 at www.example.org") == "3 cats cost 4.50 at www.example.org"


def test_a_long_text_is_refused():
    with pytest.raises(texts.TooLongError):
        texts.read("word " * 601)


def test_one_hot_words_are_unalike_and_pick_out_a_row():
    rows, matrix = one_hot.one_hot(np.arange(4), 4), np.arange(12.0).reshape(4, 3)
    assert np.array_equal(one_hot.cosines(rows), np.eye(4))
    assert list(one_hot.look_up(rows[2], matrix)) == [6, 7, 8]
