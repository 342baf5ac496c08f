import numpy as np

import embeddings
from embeddings.analysis.usage import sentences


def test_the_sentences_behind_a_word_are_as_written(trained):
    found = sentences.sentences_with(trained["svd"], "blaze")
    assert found[0].startswith("A new blaze near Goulburn, south-west of Sydney, has forced")
    assert all("blaze" in sentence for sentence in found)


def test_a_model_can_be_trained_again_on_the_text_that_it_keeps(trained):
    again = embeddings.train([sentences.text_of(trained["svd"])], "svd")
    assert again.words == trained["svd"].words
    assert np.array_equal(again.vectors, trained["svd"].vectors)
