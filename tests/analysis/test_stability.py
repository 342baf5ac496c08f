import embeddings
from embeddings.analysis import comparison, stability
from embeddings.text import samples


def test_a_frequent_words_neighbours_are_more_stable_than_a_rare_ones(trained):
    model = trained["svd"]
    nearest = stability.reruns(model)
    frequent, rare = (
        stability.stability(model, w, nearest).share for w in ("israeli", model.words[-1])
    )
    assert 1 > frequent > rare


def test_two_different_texts_differ_by_more_than_chance(trained):
    news, wikipedia = trained["svd"], embeddings.train([samples.sample("Wikipedia")], "svd")
    words = comparison.shared_words(news, wikipedia, 500)
    assert (
        comparison.overlap(news, wikipedia, words).mean
        < stability.overlap_by_chance(news, wikipedia, words).mean
    )
