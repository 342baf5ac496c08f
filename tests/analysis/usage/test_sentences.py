import numpy as np
import pandas as pd

import embeddings
from embeddings.analysis.usage import kept, sentences
from embeddings.data import gensim_file
from tests.analysis.usage.texts import table_of


def test_the_sentences_behind_a_word_are_as_written(lee):
    found = sentences.examples(lee, "blaze")
    assert found[0].left == "A new "
    assert found[0].right.startswith(" near Goulburn, south-west of Sydney, has forced")
    assert {each.word for each in found} == {"blaze"}


def test_two_neighbours_share_the_contexts_of_their_subject(papers):
    found = sentences.shared_contexts(papers, "hen", "goat", most=5)
    farming = "farmer shepherd cat fed caught chased rat lamb barn stable mouse"
    assert len(found) == 5
    assert set(found.context) <= set(farming.split())
    assert not set(sentences.shared_contexts(papers, "hen", "loan").context) & set(farming.split())


def test_a_model_can_be_trained_again_on_the_text_that_it_keeps(papers):
    stories = gensim_file("lee_background.cor").read_text().splitlines()[:60]
    rows = [
        {
            "day": f"2001-12-{n % 9 + 1:02}",
            "score": n / 4 or None,
            "desk": 'a "b", c',
            "text": story,
        }
        for n, story in enumerate(stories)
    ]
    for first in (embeddings.train([table_of(rows)], "svd"), papers):
        again = embeddings.train([sentences.text_of(first)], "svd")
        assert again.words == first.words
        assert np.array_equal(again.vectors, first.vectors)
        before, after = kept.kept_text(first), kept.kept_text(again)
        pd.testing.assert_frame_equal(after.documents, before.documents, check_like=True)
        assert np.array_equal(after.starts, before.starts)
        assert np.array_equal(after.paragraphs, before.paragraphs)
