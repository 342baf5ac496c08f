import numpy as np

from embeddings import data
from embeddings.analysis.maps import clusters
from embeddings.core import limits

TOPICS = [word for topic in ("Drinks", "Animals", "Countries") for word in data.TOPICS[topic]]


def test_classes_and_the_tree_recover_the_topics(glove):
    found = clusters.word_classes(glove, glove.rows(TOPICS), 3)
    assert [len(set(part)) for part in np.split(found.labels, 3)] == [1, 1, 1]
    assert set(found.names[found.labels[0]].split(", ")) <= set(data.TOPICS["Drinks"])
    order = [TOPICS.index(word) // 12 for word in clusters.tree(glove, TOPICS).words]
    assert np.count_nonzero(np.diff(order)) == 2


def test_the_most_classes_are_all_used_and_later_words_join_them(glove):
    found = clusters.word_classes(glove, np.arange(30_000), limits.WORD_CLASSES)
    assert len(found.labels) == 30_000
    assert len(set(found.labels)) == len(found.names) == 200
    assert found.labels[glove.index["guitar"]] == found.labels[glove.index["saxophone"]]
