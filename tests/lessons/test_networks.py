import warnings
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embeddings import InputError, Space
from embeddings.analysis import relations
from embeddings.lessons import descent, drawings, sheet, texts
from embeddings.lessons.descent import Lesson
from embeddings.lessons.networks import NETWORKS, Batch

KINGS = texts.read(texts.PREDICTING["Kings and capitals"])
HAPPY = texts.read("I am happy because I am learning")


@pytest.mark.parametrize("name", NETWORKS)
@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_every_gradient_agrees_with_finite_differences(name, seed):
    random, run = np.random.default_rng(seed), NETWORKS[name].run
    shapes = NETWORKS[name].random_weights(5, 3, random)
    weights = {key: random.normal(size=value.shape) for key, value in shapes.items()}
    targets = random.integers(5, size=4)
    batch = Batch(random.integers(5, size=(4, 2)), targets, (targets[:, None] + [1, 3]) % 5)
    gradients = run(weights, batch).gradients
    for key, value in weights.items():
        nudges = 1e-6 * np.eye(value.size).reshape(-1, *value.shape)
        rises = [
            run(weights | {key: value + n}, batch).loss
            - run(weights | {key: value - n}, batch).loss
            for n in nudges
        ]
        assert np.allclose(gradients[key].ravel(), np.array(rises) / 2e-6, atol=1e-6)


def test_cbow_uses_whole_windows_and_short_sentences_too():
    examples = Lesson("cbow").examples(
        texts.read("I am happy because I am learning\nCats purr\nHi")
    )
    targets = [examples.words[at] for at in examples.targets]
    assert targets == ["happy", "because", "i", "cats", "purr"]
    assert examples.too_short == ["hi"]
    weights = Lesson("cbow").random_weights(examples)
    for number, expected in [(0, {"am": 0.25, "because": 0.25, "i": 0.5}), (3, {"purr": 1})]:
        x = sheet.step_after(examples, Lesson("cbow"), weights, [number]).result.values["x"][0]
        assert {word: n for word, n in zip(examples.words, x, strict=True) if n} == expected


@pytest.mark.parametrize("text", ["a b", "a b c a a a a", texts.PREDICTING["Kings and capitals"]])
def test_the_true_word_is_never_its_own_negative_and_none_comes_twice(text):
    examples = Lesson().examples(texts.read(text))
    batch = Lesson().whole_batch(examples)
    for target, negatives in zip(batch.targets, batch.negatives, strict=True):
        assert len({*negatives} - {target}) == len(negatives) == min(3, len(examples.words) - 1)


def test_negatives_are_drawn_by_count_to_the_power_three_quarters():
    examples = Lesson().examples(texts.read("a b" + " c" * 16))
    rows = np.zeros(20_000, int)  # the true word is b, so a and c are as 1 to 8
    first = descent.batch_of(examples, rows, np.random.default_rng(0)).negatives[:, 0]
    assert np.mean(first == 0) == pytest.approx(1 / 9, abs=0.01)


def test_a_longer_run_is_the_same_run_carried_on():
    short, long = (descent.train(HAPPY, Lesson("negative", steps=n)) for n in (100, 200))
    other = descent.train(HAPPY, Lesson("negative", window=1, batch_size=2, steps=1))
    for name in ("W1", "W2"):
        assert np.array_equal(short.snapshots[100][name], long.snapshots[100][name])
        assert np.array_equal(short.snapshots[0][name], other.snapshots[0][name])


@pytest.mark.parametrize("name", NETWORKS)
def test_kings_and_capitals_appear(name):
    run = descent.train(KINGS, Lesson(name))
    space = Space(run.words, run.embeddings("input"))
    assert run.losses[-1] < 0.7 * run.losses[0]
    assert run.trouble is None
    assert drawings.paths(run, "input", texts.PEOPLE).parallel_as_drawn > 0.9
    for pairs in (texts.PEOPLE, texts.PLACES):
        measures = relations.measure(space, pairs)
        assert measures.parallel > max(0.5, measures.shuffled)


def test_an_untrained_network_does_not_draw_parallel_arrows():
    runs = [descent.train(KINGS, Lesson(steps=0, seed=seed)) for seed in range(30)]
    for pairs in (texts.PEOPLE, texts.PLACES):
        assert (
            np.mean([drawings.paths(run, "input", pairs).parallel_as_drawn for run in runs]) < 0.3
        )


@pytest.mark.parametrize("name", NETWORKS)
@pytest.mark.parametrize("rate", [20, 50])
def test_too_high_a_rate_is_seen_and_said_and_leaves_no_model(name, rate):
    with warnings.catch_warnings(action="error"):
        run = descent.train(KINGS, Lesson(name, learning_rate=rate, steps=200))
    assert np.isfinite(run.losses).all()
    assert len(run.losses) > 4
    assert run.losses[-1] > run.losses[0]
    assert run.trouble
    assert not run.has_learnt


def test_a_loss_that_turns_back_or_a_dead_layer_is_noticed():
    lesson = Lesson("cbow", learning_rate=2, steps=1000)
    run = descent.train(KINGS, lesson)
    assert "and then rose to 2.00" in replace(run, losses=[4, 1, 2]).trouble
    start = lesson.random_weights(lesson.examples(KINGS)) | {"b1": np.full(8, -5.0)}
    dead = descent.train(KINGS, replace(lesson, learning_rate=0.3, steps=200), start)
    assert "has died" in dead.trouble
    assert not dead.has_learnt


def test_steps_by_hand_stop_before_they_overflow():
    lesson = Lesson(learning_rate=50)
    examples = lesson.examples(HAPPY)
    with pytest.raises(InputError, match="diverge"):
        sheet.step_after(examples, lesson, lesson.random_weights(examples), [0, 1] * 100)
