import numpy as np
from scipy.spatial.distance import pdist

from embeddings.analysis.usage import meaning
from embeddings.space.planes import flatten


def test_a_path_keeps_distances_better_than_pca_and_heaps_up_fewer_words(starter):
    senses = []
    for part, word in enumerate(["bank", "money", "loan", "river"]):
        (vector,) = starter.unit([word])
        near = starter.nearest(vector, 8, exclude=[word])
        senses.append(meaning.Sense(part, vector, np.empty(0), near, np.empty(0)))
    path = meaning.path(starter, senses)
    vectors = np.vstack([*(sense.vector for sense in senses), starter.unit(path.words)])
    true = pdist(vectors)
    drawn, by_pca = pdist(np.vstack([path.stops, path.points])), pdist(flatten(vectors))
    assert np.linalg.norm(drawn - true) < np.linalg.norm(by_pca - true)
    assert drawn.min() / drawn.max() > 3 * by_pca.min() / by_pca.max()
