from embeddings.analysis import stability


def test_a_frequent_words_neighbours_are_more_stable_than_a_rare_ones(trained):
    model = trained["svd"]
    nearest = stability.reruns(model)
    frequent, rare = (
        stability.stability(model, w, nearest).share for w in ("israeli", model.words[-1])
    )
    assert 1 > frequent > rare
