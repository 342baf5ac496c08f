from embeddings import Space
from embeddings.analysis import comparison


def test_overlap_finds_the_word_that_changed(starter):
    vectors = starter.vectors[:2000].copy()
    vectors[starter.index["war"]] = starter.vector("banana")
    changed = Space(starter.words[:2000], vectors)
    found = comparison.overlap(starter, changed, comparison.shared_words(starter, changed))
    assert comparison.most_changed(found, None)[0] == "war"
    assert found.mean > 0.99
