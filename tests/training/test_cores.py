import joblib
import numpy as np
import psutil
import pytest

import embeddings
from embeddings.training import cores


@pytest.fixture
def large(monkeypatch, news):
    monkeypatch.setattr(cores, "MANY_WORDS", len(news.tokens))
    monkeypatch.setattr(cores, "idle", lambda: 2)
    return news


@pytest.mark.parametrize("method", ["cbow", "glove"])
def test_a_large_text_shares_the_cores_learns_as_well_and_says_so(large, trained, method):
    space = embeddings.train(large, method)
    assert space.card.training.settings.workers == 2
    assert "will not repeat exactly" in space.card.notes[-1]
    alone = trained[method].history.replay.losses[-1]
    assert space.history.replay.losses[-1] == pytest.approx(alone, rel=0.1)


def test_any_seed_asks_for_one_core_and_repeats(large):
    a, b = (embeddings.train(large, "cbow", epochs=1, seed=0) for _ in range(2))
    assert np.array_equal(a.vectors, b.vectors)
    assert "repeat" not in " ".join(a.card.notes)


@pytest.mark.parametrize(
    ("loads", "allowed", "idle"),
    [([3, 20], 2, 2), ([100, 5], 2, 1), ([100, 100], 2, 1), ([50] * 8, 8, 4), ([0] * 64, 2, 2)],
)
def test_only_idle_cores_that_are_ours_are_taken(monkeypatch, loads, allowed, idle):
    monkeypatch.setattr(psutil, "cpu_percent", lambda *_, **__: loads)
    monkeypatch.setattr(joblib, "cpu_count", lambda: allowed)
    assert cores.idle() == idle
