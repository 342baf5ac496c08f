import random

import numpy as np
import pytest

import embeddings
from embeddings import InputError, Space, data, making
from embeddings.analysis import alignment, benchmarks, bias, comparison, scores, suites, tasks
from embeddings.analysis.classifier import EMBEDDINGS, ONE_HOT
from embeddings.files import Upload
from embeddings.library import store
from embeddings.text import labelled
from tests.conftest import random_space
from tests.support.glove import keyed_vectors


@pytest.fixture(scope="module")
def results(glove):
    return benchmarks.run([glove])[0]


def test_glove_gets_its_known_scores(results):
    analogies, wordsim, simlex, _ = results
    assert (analogies.outcomes.sum(), len(analogies.outcomes)) == (9033, 19544)
    assert analogies.score("capital-common-countries").score == pytest.approx(401 / 506)
    assert [analogies.score(family=each).total for each in ("semantic", "syntactic")] == [
        8869,
        10675,
    ]
    assert [wordsim.score().score, simlex.score().score] == pytest.approx(
        [0.5033, 0.2646], abs=6e-5
    )
    assert all(each.score().low < each.score().score < each.score().high for each in results)


def test_a_cased_model_is_scored_as_gensim_scores_it(glove):
    words = [word.title() if at % 3 else word for at, word in enumerate(glove.words[:6000])]
    words += [word.upper() for word in glove.words[:6000] if word.isalpha() and len(word) > 1]
    near = glove.vectors[[glove.index[word.lower()] for word in words]]
    vectors = (near + np.random.default_rng(0).normal(0, 0.1, near.shape)).astype(np.float32)
    words = [word if word[0].isalpha() else f"{word}_" for word in words]
    theirs = keyed_vectors(words, vectors)
    table = embeddings.evaluate(Space(words, vectors)).set_index("test")
    score, sections = theirs.evaluate_word_analogies(data.gensim_file("questions-words.txt"))
    assert table.covered["analogies"] == len(sections[-1]["correct"]) + len(
        sections[-1]["incorrect"]
    )
    # gensim looks at five words only.
    assert table.score["analogies"] == pytest.approx(score, abs=0.004)


def test_the_table_and_no_coverage():
    table = embeddings.evaluate(random_space(["etxe", "mendi"]))
    assert list(table.columns) == ["test", "score", "covered", "total"]
    assert list(table.test[:3]) == ["analogies", "wordsim353", "simlex999"]
    assert table.score.isna().all()
    assert list(table.total[:3]) == [19544, 353, 999]


def test_models_are_compared_on_what_all_cover(glove, starter):
    ours, theirs = benchmarks.run([glove, starter], suites.standard_suites()[1:2])
    assert ours[0].items == theirs[0].items
    assert len(ours[0].items) < 353


def test_misses_are_what_gensim_would_say(glove, oracle, results):
    for item, said in benchmarks.misses(glove, results[0], "family")[:5]:
        a, b, c, expected = item.words
        assert said == oracle.most_similar([b, c], [a])[0][0] != expected


def test_the_interval_is_wilsons():
    from scipy.stats import binomtest

    ours = scores.with_proportion(scores.Score("", 40, 40), 0.75, 40)
    assert (ours.low, ours.high) == pytest.approx(
        binomtest(30, 40).proportion_ci(method="wilson"), abs=1e-4
    )


@pytest.mark.parametrize(
    "text",
    [
        "cat dog 7.5\ncar sun 1",
        "My test\n\nWord 1;Word 2;Score\ncat;dog;7,5\ncar;sun;1",
        '# note\n"cat","dog","7.5"\ncar,sun,1',
        "word1\tword2\tPOS\tSimLex999\ncat\tdog\tN\t7.5\ncar\tsun\tN\t1",
    ],
)
def test_a_similarity_file(text):
    suite = suites.read_suite(Upload("mine", text.encode("utf-16")))
    assert [(*item.words, item.rating) for item in suite.items] == [
        ("cat", "dog", 7.5),
        ("car", "sun", 1),
    ]


def test_an_analogy_file():
    suite = suites.read_suite(Upload("mine", b"a,b,c,d\n: royal\nman,king,woman,queen\n"))
    assert suite.items == [suites.Item(("man", "king", "woman", "queen"), "royal")]
    with pytest.raises(InputError, match="line 2 should have four words"):
        suites.read_suite(Upload("mine", b"man king woman queen\nman king woman\n"))


def test_weat_7_has_its_known_effect_and_p_value(glove):
    found = bias.weat(glove, *data.WEATS["7. Maths and arts"].values())
    assert found.effect_size == pytest.approx(1.495, abs=5e-4)
    assert found.p_value == pytest.approx(3 / 12_870)


def test_a_sampled_p_value_agrees_with_scipy(glove):
    from scipy.stats import permutation_test

    x, y = glove.words[1000:1015], glove.words[2000:2015]
    found = bias.weat(glove, x, y, ["he", "man"], ["she", "woman"])
    samples = [list(each.values()) for each in found.associations]
    theirs = permutation_test(
        samples, lambda a, b: np.mean(a) - np.mean(b), alternative="greater", rng=0
    )
    assert not found.is_exact
    assert found.p_value == pytest.approx(theirs.pvalue, abs=0.02)


def test_debiasing_removes_the_direction_at_little_cost_but_not_the_clusters(glove, results):
    pairs = [("he", "she")]
    made = embeddings.load(making.debiased(glove, pairs, ["tomboy"], store.new_card("fair")).name)
    along = made.cosines(bias.direction(glove, pairs))
    assert (
        np.count_nonzero(np.abs(along) > 1e-5)
        <= 2 * len(data.GENDER_PAIRS) + len(data.GENDER_WORDS) + 1
    )
    assert np.abs(along[made.rows(data.OCCUPATIONS)]).max() < 1e-6
    assert np.allclose(
        made.unit(["tomboy", "waitress"]), glove.unit(["tomboy", "waitress"]), atol=1e-6
    )
    king, queen = made.unit(["king", "queen"]) @ made.vector("nurse")
    assert king == pytest.approx(queen, abs=1e-6)
    assert benchmarks.run([made])[0][0].score().score > results[0].score().score - 0.01
    assert bias.remainder(glove, pairs, []).after > 0.6  # chance is 0.5, give or take 0.02


def test_a_rotated_renamed_wider_copy_of_glove_is_recovered(glove):
    from scipy.stats import ortho_group

    copy = Space(
        [f"x{n}" for n in range(len(glove))],
        glove.vectors @ ortho_group.rvs(64, random_state=0)[:50],
    )
    rows = random.Random(0).sample(range(50_000), 1500)
    found = alignment.align(
        glove, copy, [(glove.words[row], f"x{row}") for row in rows] + [("zzzzq", "x1")]
    )
    assert found.at_1 >= 0.99
    assert (len(found.held_out), found.taught, found.lacking) == (300, 1200, 1)
    assert (
        alignment.translate(glove, copy, found.turn, ["banana"])[0][0][0]
        == f"x{glove.index['banana']}"
    )


def test_unrelated_models_do_not_align_and_too_few_pairs_are_refused(starter):
    noise = random_space(starter.words[:2000], 300)
    assert alignment.align(noise, starter).at_5 < 0.03
    with pytest.raises(InputError, match="at least 25"):
        alignment.align(noise, starter, [("the", "the")])


def test_overlap_finds_the_word_that_changed(starter):
    vectors = starter.vectors[:2000].copy()
    vectors[starter.index["war"]] = starter.vector("banana")
    changed = Space(starter.words[:2000], vectors)
    found = comparison.overlap(starter, changed, comparison.shared_words(starter, changed))
    assert comparison.most_changed(found, None)[0] == "war"
    assert found.mean > 0.99


def test_embeddings_generalise_to_unseen_words_and_one_hot_cannot(glove):
    words = {
        topic: [w for w, _ in glove.nearest(glove.unit(data.TOPICS[topic]).mean(axis=0), 60)]
        for topic in ("Food", "Music")
    }
    study = tasks.study_texts(glove, words["Food"] + words["Music"], ["food"] * 60 + ["Music"] * 60)
    assert study.scores[EMBEDDINGS][-1].mean() > 0.95
    assert study.scores[ONE_HOT][-1].mean() < 0.6
    verdicts = tasks.classify(glove, study, "the didgeridoo")
    assert verdicts[EMBEDDINGS].label == "music"
    assert [pull for _, pull in verdicts[ONE_HOT].pulls] == [0, 0]
    fitted, verdict = study.classifiers[EMBEDDINGS], verdicts[EMBEDDINGS]
    margin = sum(pull for _, pull in verdict.pulls) + fitted.biases[1] - fitted.biases[0]
    assert 1 / (1 + np.exp(-margin)) == pytest.approx(verdict.probability, abs=1e-5)


def test_repeats_cannot_leak_a_random_label(glove):
    table, choose = labelled.polarity_sample(), random.Random(0).choice
    labels = [choose("ab") for _ in table.rows]
    study = tasks.study_texts(glove, table.column("text") * 4, labels * 4)
    assert all(0.35 < folds[-1].mean() < 0.65 for folds in study.scores.values())


def test_tagging(glove):
    sample = labelled.tagging_sample()
    study = tasks.study_tags(glove, sample.tagged(*sample.columns))
    assert study.scores[EMBEDDINGS][-1].mean() > 0.9
    tagged = tasks.tag(glove, study, "the goat ran from kazakhstan")
    assert [each[EMBEDDINGS].label for _, each in tagged] == ["DET", "NOUN", "VERB", "ADP", "PROPN"]
