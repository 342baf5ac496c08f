import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from embeddings.space.search import (
    floor_of_top_k,
    nearest_to_each,
    neighbours_within,
    normalise,
    top_k,
)
from embeddings.space.sketch import Sketch

seeds = st.integers(0, 10**6)


@given(seeds, st.integers(1, 5000), st.integers(1, 40), st.booleans())
def test_top_k_gives_the_scores_that_sorting_does(seed, count, k, has_ties):
    scores = np.random.default_rng(seed).normal(size=(3, count))
    scores = scores.round() if has_ties else scores
    found = top_k(scores, k)
    assert np.array_equal(np.take_along_axis(scores, found, 1), -np.sort(-scores)[:, :k])
    assert all(len(set(row)) == len(row) for row in found)


@given(seeds, st.integers(40, 5000), st.integers(1, 40))
def test_the_floor_lets_in_the_top_k_and_few_others(seed, count, k):
    scores = np.random.default_rng(seed).normal(size=count)
    assert k <= np.count_nonzero(scores >= floor_of_top_k(scores, k)) <= 3 * k + 5


@given(seeds, st.floats(0, 50))
def test_the_shortlist_always_holds_the_exact_answer(seed, crowding):
    random = np.random.default_rng(seed)
    # The most crowded are nearly parallel.
    vectors = (random.normal(size=(2000 + seed % 4, 48)) + crowding).astype(np.float32)
    query = vectors[0] + random.normal(size=48).astype(np.float32)
    exact = np.argsort(-(normalise(vectors.astype(float)) @ query))[:10]
    assert set(exact) <= set(Sketch.of(vectors).shortlist(query, 10))


@pytest.mark.parametrize("dimensions", [100, 300])
def test_a_matrix_large_enough_for_two_threads(dimensions):
    vectors = (
        np.random.default_rng(0).random((40_000_007 // dimensions + 1, dimensions), np.float32)
        - 0.5
    )
    unit, sketch = normalise(vectors), Sketch.of(vectors)
    for row in (0, len(vectors) // 2, -5, -1):
        exact = top_k(unit @ vectors[row], 10)
        assert set(exact) <= set(shortlist := sketch.shortlist(vectors[row], 10))
        assert len(shortlist) < 1000


def test_blocked_search_agrees_with_scikit_learn():
    from sklearn.neighbors import NearestNeighbors

    vectors = np.random.default_rng(0).normal(size=(40_000, 16)).astype(np.float32)
    distances, rows = NearestNeighbors(metric="cosine").fit(vectors).kneighbors(vectors[:300], 5)
    ours, cosines = nearest_to_each(vectors[:300], vectors, 5)
    assert np.array_equal(ours, rows)
    assert np.allclose(cosines, 1 - distances, atol=1e-5)


def test_a_row_is_not_its_own_neighbour_even_among_twins():
    rows, _ = neighbours_within(np.ones((9, 3), np.float32), 3)
    assert rows.shape == (9, 3)
    assert not (rows == np.arange(9)[:, None]).any()
