import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import embeddings
from embeddings import InputError
from embeddings.analysis import relations
from embeddings.core.progress import listening
from embeddings.data import CAPITALS
from embeddings.files.archives import Upload
from embeddings.space.search import normalise
from embeddings.text import samples
from embeddings.text.reading import read_text
from embeddings.training import cooccurrence, defaults, glove, loss, settings, word2vec


@pytest.mark.parametrize("method", settings.METHODS)
def test_the_defaults_give_sensible_vectors(trained, method):
    space = trained[method]
    assert (np.linalg.norm(normalise(space.vectors).mean(axis=0)) ** 2) < 0.1  # not all alike
    assert {"palestinian", "palestinians", "gaza", "israel", "hamas"} & set(
        space.similar("israeli").word
    )
    if method != "svd":
        losses = space.history.replay.losses
        assert losses[-1] < losses[2] < losses[0]


@pytest.mark.parametrize("method", settings.METHODS)
def test_the_same_seed_gives_the_same_vectors(news, method):
    few = {} if method == "svd" else {"epochs": 2}
    a, b, c = (embeddings.train(news, method, seed=seed, **few).vectors for seed in (1, 1, 2))
    assert np.array_equal(a, b)
    assert not np.array_equal(a, c)


def test_skip_gram_is_gensims_own_centred(news):
    from gensim.models import Word2Vec

    shared = {"window": 3, "min_count": 4, "epochs": 2, "negative": 7, "sample": 0.001, "seed": 5}
    ours = embeddings.train(news, dimensions=20, learning_rate=0.03, **shared)
    kept = list(news.at_least(4).sentences)
    theirs = Word2Vec(vector_size=20, alpha=0.03, sg=1, workers=1, **shared)
    theirs.build_vocab_from_freq(dict(zip(news.words, news.counts.tolist(), strict=True)))
    theirs.train(kept, total_words=sum(map(len, kept)), epochs=2)
    assert np.allclose(
        ours.vectors, theirs.wv[ours.words] - theirs.wv.vectors.mean(axis=0), atol=1e-5
    )


@pytest.mark.parametrize(
    ("method", "negative"), [("skipgram", 5), ("cbow", 5), ("skipgram", 0), ("cbow", 0)]
)
def test_the_loss_agrees_with_gensims_where_that_can_be_trusted(news, method, negative):
    chosen = defaults.settle(news.counts, method, negative=negative, sample=0.0)
    corpus = news.at_least(chosen.min_count)
    model = word2vec.untrained(corpus, chosen, sg=int(method == "skipgram"))
    probe = loss.Probe(
        corpus, chosen, model, np.array([model.wv.key_to_index[w] for w in corpus.words])
    )

    def summed(**more):
        model.train(
            corpus.sentences, total_words=len(corpus.tokens), epochs=1, compute_loss=True, **more
        )
        return model.get_latest_training_loss()

    frozen = {"start_alpha": 1e-9, "end_alpha": 1e-9}
    ours, theirs = probe.loss(), summed(**frozen)
    if negative:
        assert ours == pytest.approx(6 * np.log(2), rel=0.02)
    summed(start_alpha=0.02, end_alpha=0.01)
    assert probe.loss() / ours == pytest.approx(summed(**frozen) / theirs, abs=0.04)


def test_which_vectors_to_keep(news):
    inputs, outputs, mean = (
        embeddings.train(news, "cbow", epochs=1, keep=keep).vectors for keep in settings.KEEP
    )
    assert not np.allclose(inputs, outputs)
    assert np.allclose(mean, (inputs + outputs) / 2, atol=1e-5)


@given(
    st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=8), min_size=1, max_size=6),
    st.integers(1, 4),
)
def test_counting_agrees_with_a_plain_loop(monkeypatch, sentences, window):
    monkeypatch.setattr(cooccurrence, "_PAIRS", 12)  # so that chunks end inside sentences
    corpus = read_text("\n".join(map(" ".join, sentences)), lines="separate")
    expected = np.zeros((len(corpus.words),) * 2)
    for words in sentences:
        for i, j in np.ndindex(len(words), len(words)):
            expected[corpus.words.index(words[i]), corpus.words.index(words[j])] += (
                0 < abs(i - j) <= window
            )
    table = cooccurrence.cooccurrence(corpus, window)
    assert np.array_equal(table.toarray(), expected)
    if expected.sum():
        with np.errstate(all="ignore"):
            pmi = np.log(expected * expected.sum() / np.outer(expected.sum(1), expected.sum(0)))
        assert np.allclose(
            cooccurrence.ppmi(table, 1).toarray(), np.nan_to_num(pmi).clip(0), atol=1e-5
        )


def test_gloves_step_follows_the_gradient():
    weights = np.random.default_rng(0).normal(size=(2, 2, 4)).astype(np.float32)

    def half_loss(at):
        w, c = at[0, 0], at[1, 1]
        return 0.4**0.75 * (w[:3] @ c[:3] + w[3] + c[3] - np.log(4)) ** 2 / 2

    nudges = np.eye(16).reshape(16, 2, 2, 4) * 1e-5
    gradient = [
        (half_loss(weights + nudge) - half_loss(weights - nudge)) / 2e-5 for nudge in nudges
    ]
    moved, cell = weights.copy(), (np.int32([0]), np.int32([1]), np.float32([4]))
    reported = glove.run_epoch(*cell, moved, np.ones_like(moved), np.float32(0.1))
    assert reported == pytest.approx(2 * half_loss(weights), rel=1e-4)
    assert np.allclose((weights - moved).ravel() / 0.1, gradient, atol=1e-3)


def test_fasttext_guesses_at_unseen_words_and_says_so(trained):
    with pytest.warns(UserWarning, match="never saw “Palestinianism”"):
        assert "palestinian" in list(trained["fasttext"].similar("Palestinianism", n=3).word)
    with pytest.raises(InputError, match="does not know"):
        trained["skipgram"].similar("palestinianism")


def test_arrows_emerge_from_the_countries_sample():
    space = embeddings.train([samples.sample("Countries (synthetic)")])
    measures = relations.measure(space, CAPITALS["Twelve countries"])
    assert measures.parallel > 0.8
    assert measures.parallel > measures.shuffled + 0.2
    assert sum(measures.right) >= 11


def test_each_epoch_reports_the_loss_and_the_watched_words(news):
    reports = []
    with listening(reports.append):
        space = embeddings.train(news, "cbow", epochs=3, watch=["Police", "fire"])
    assert [report.text for report in reports] == [f"Epoch {n} of 3" for n in range(4)]
    assert reports[-1].detail["neighbours"]["police"] == list(space.similar("police", n=6).word)
    assert space.history.replay.paths.shape[0] == 4


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("Too few words.", {}, "too little text"),
        (
            "\n".join(f"w{n}" for n in range(100)),
            {"lines": "separate"},
            "No sentence has two words",
        ),
        (None, {"min_count": 5000}, "Lower the minimum count"),
        (None, {"dimensions": 0}, "Dimensions"),
        (None, {"epochs": 2.5}, "whole number"),
        (None, {"method": "svd", "epochs": 3}, "no setting “epochs”"),
        (None, {"vector_size": 3}, "no setting"),
        (None, {"negative": 0, "keep": "mean"}, "Hierarchical"),
        (None, {"method": "glove", "learning_rate": 1.0}, "Lower the learning rate"),
    ],
)
def test_refusals(news, text, options, cause):
    with pytest.raises(InputError, match=cause):
        embeddings.train([Upload("a.txt", text.encode())] if text else news, **options)


def test_size_is_checked_before_the_work():
    with pytest.raises(InputError, match="× 1,000 dimensions"):
        defaults.settle(np.full(60_000, 10), "skipgram", dimensions=1000)
    with pytest.raises(InputError, match="× 1,000 epochs"):
        defaults.settle(np.full(2_000, 1000), "skipgram", epochs=1000)


@pytest.mark.parametrize("method", settings.METHODS)
def test_a_paragraph_is_enough_to_try(method):
    text = (
        "The cat sat on the mat and looked at the dog. " * 2
        + "A dog ran to the old house by the river at night."
    )
    assert np.isfinite(
        embeddings.train([Upload("a", text.encode())], method).similar("cat").similarity
    ).all()


def test_an_unknown_word_may_only_be_too_rare(trained):
    with pytest.raises(InputError, match="uses 3 times or more"):
        trained["svd"].similar("penrose")


@pytest.mark.parametrize("weighting", ["counts", "ppmi"])
def test_svd_compresses_the_table_that_was_asked_for(news, weighting):
    space = embeddings.train(news, "svd", weighting=weighting, min_count=40, dimensions=3)
    table = cooccurrence.cooccurrence(news.at_least(40), 5)
    u, sigma, _ = np.linalg.svd(
        (table if weighting == "counts" else cooccurrence.ppmi(table)).toarray()
    )
    exact = u[:, :3] * np.sqrt(sigma[:3])
    exact -= exact.mean(axis=0)
    for ours, theirs in zip(normalise(space.vectors.T), normalise(exact.T), strict=True):
        assert abs(ours @ theirs) > 0.99
