import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from embeddings import Space
from embeddings.analysis.evaluation.batch_analogies import are_right
from embeddings.space.search import normalise


@given(st.integers(0, 10**6), st.integers(30, 3000), st.floats(0.05, 1), st.integers(1, 4))
def test_passing_over_words_changes_no_answer(seed, size, noise, sections):
    random = np.random.default_rng(seed)
    vectors = random.normal(size=(size, 12))
    pairs = random.choice(size, (12, 2), replace=False)
    vectors[pairs[:, 1]] = vectors[pairs[:, 0]] + 0.5 + random.normal(0, noise, (12, 12))
    rows = np.array([[*first, *second] for first in pairs for second in pairs])

    unit = normalise(vectors)
    scores = (unit[rows[:, 1]] - unit[rows[:, 0]] + unit[rows[:, 2]]) @ unit.T
    np.put_along_axis(scores, rows[:, :3], -np.inf, axis=1)

    space = Space([f"w{n}" for n in range(size)], vectors)
    found = are_right(space, rows, [str(n % sections) for n in range(len(rows))])
    assert found.tolist() == (scores.argmax(axis=1) == rows[:, 3]).tolist()


def test_questions_that_share_no_pairs_fill_several_grids():
    random = np.random.default_rng(0)
    unit = normalise(random.normal(size=(900, 6)))
    rows = random.integers(0, 900, (400, 4))
    scores = (unit[rows[:, 1]] - unit[rows[:, 0]] + unit[rows[:, 2]]) @ unit.T
    np.put_along_axis(scores, rows[:, :3], -np.inf, axis=1)
    best, second = np.argsort(-scores)[:, :2].T
    rows[:, 3] = np.where(np.arange(400) % 2, second, best)
    found = are_right(Space([f"w{n}" for n in range(900)], unit), rows, ["all"] * 400)
    assert found.tolist() == [True, False] * 200
